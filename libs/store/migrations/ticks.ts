import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What `log/ticks.ts` needs to read past a clock's own advances. As in `event-log.ts`, each index starts in a way of its own. */
export class Ticks1798200000080 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX events_past_ticks ON events ((world::float8), position)
      WHERE NOT (type = 'TimeAdvanced' AND data ->> 'keptUntil' IS NOT NULL);

      CREATE INDEX events_of_world
      ON events ((-world), (type = 'TimeAdvanced' AND data ->> 'keptUntil' IS NOT NULL), position)
      WHERE stream = 'world';

      CREATE INDEX receipts_past_ticks ON receipts ((world::float8), position)
      WHERE NOT (name = 'AdvanceTime' AND body ->> 'keeps' IS NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX receipts_past_ticks, events_of_world, events_past_ticks');
  }
}
