import type { MigrationInterface, QueryRunner } from 'typeorm';

/** No other index of `events` starts with `world::numeric`, so a query that does can use only this one. */
export class Restorations1798200000040 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `CREATE INDEX events_restoring ON events ((world::numeric), stream) WHERE type = 'StateRestored'`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX events_restoring');
  }
}
