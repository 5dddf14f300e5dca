import type { MigrationInterface, QueryRunner } from 'typeorm';

/** `due_at` is when a row next needs looking at: a running job's lease ends, or an ended one is cleared. */
export class BackgroundJobs1798200000070 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE background_jobs (
        id uuid NOT NULL,
        world integer NOT NULL,
        kind text NOT NULL,
        caller json NOT NULL,
        key text COLLATE "C",
        body json NOT NULL,
        progress float8,
        outcome json,
        holder uuid,
        takeovers integer NOT NULL DEFAULT 0,
        asked_at timestamptz NOT NULL DEFAULT now(),
        due_at timestamptz NOT NULL,
        PRIMARY KEY (id, world)
      );
      CREATE UNIQUE INDEX background_jobs_by_key ON background_jobs (key, (caller ->> 'id'), world)
        WHERE key IS NOT NULL AND outcome IS NULL;
      CREATE INDEX background_jobs_by_due ON background_jobs (due_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE background_jobs');
  }
}
