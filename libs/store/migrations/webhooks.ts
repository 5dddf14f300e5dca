import type { MigrationInterface, QueryRunner } from 'typeorm';

/** `due_at` is when a webhook may next be tried: a backoff ends, or its `holder`'s lease. One that has stopped has none. */
export class Webhooks1798200000140 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE webhooks (
        id text COLLATE "C" PRIMARY KEY,
        world integer NOT NULL REFERENCES heads ON DELETE CASCADE,
        url text NOT NULL,
        secret text NOT NULL,
        format text NOT NULL,
        types text[],
        reader text NOT NULL,
        owner text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        since bigint NOT NULL,
        position bigint NOT NULL,
        failures integer NOT NULL DEFAULT 0,
        last_failure json,
        holder uuid,
        due_at timestamptz DEFAULT now()
      ) WITH (fillfactor = 30);
      CREATE INDEX webhooks_by_world ON webhooks (world, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE webhooks');
  }
}
