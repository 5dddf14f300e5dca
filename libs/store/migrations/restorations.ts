import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What `log/restorations.ts` reads by. As in `event-log.ts`, each index starts in a way of its own. */
export class Restorations1798200000040 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX events_restoring ON events ((world::numeric), stream, position) WHERE type = 'StateRestored';

      CREATE INDEX events_shutting ON events ((world + 0), stream)
      WHERE type = 'StateRestored' AND (data ->> 'toVersion' = '0' OR data ->> 'secretFrom' IS NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX events_shutting, events_restoring');
  }
}
