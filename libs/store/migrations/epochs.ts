import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What `database/epoch.ts` needs to notice a restore, and what a seed needs to be kept from the wrong eyes. */
export class Epochs1798200000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION leyline_fingerprint(written_by xid) RETURNS text LANGUAGE sql AS $$
        SELECT concat_ws(' ',
          (pg_control_system()).system_identifier,
          (pg_control_checkpoint()).timeline_id,
          (SELECT oid FROM pg_database WHERE datname = current_database()),
          written_by)
      $$;

      CREATE TABLE epoch (current bigint NOT NULL, last_restore bigint NOT NULL, fingerprint text NOT NULL);
      CREATE TABLE data_files (mark text);
      CREATE UNLOGGED TABLE crash_canary (alive boolean PRIMARY KEY);
      INSERT INTO data_files VALUES (NULL);
      INSERT INTO crash_canary VALUES (true);

      -- A world and its first seed are written by one transaction, which is not the one that made their
      -- tables. Where that does not hold, the database came from a dump.
      INSERT INTO epoch
      SELECT 0, 0, CASE WHEN EXISTS (
        SELECT FROM worlds JOIN seeds ON seeds.world = worlds.key AND seeds.first_position = 1
        WHERE NOT seeds.xmin = worlds.xmin
           OR seeds.xmin = (SELECT xmin FROM pg_type WHERE typrelid = 'seeds'::regclass)
      ) THEN '' ELSE leyline_fingerprint(pg_current_xact_id()::xid) END;

      ALTER TABLE seeds
        ADD epoch bigint NOT NULL DEFAULT 0,
        ADD chosen boolean NOT NULL DEFAULT false,
        ADD borrowed boolean NOT NULL DEFAULT false;

      -- A random seed is 32 bytes in Base64.
      UPDATE seeds SET chosen = true WHERE seed !~ '^[A-Za-z0-9_-]{43}$';
      UPDATE seeds SET borrowed = true FROM worlds
      WHERE worlds.key = seeds.world AND seeds.first_position <= worlds.inherited AND NOT EXISTS (
        SELECT FROM seeds AS later
        JOIN events ON events.world = later.world AND events.position = later.first_position
        WHERE later.world = seeds.world AND events.type = 'SeedRevealed'
          AND events.data ->> 'firstPosition' = seeds.first_position::text);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE seeds DROP epoch, DROP chosen, DROP borrowed;
      DROP TABLE crash_canary, data_files, epoch;
      DROP FUNCTION leyline_fingerprint;
    `);
  }
}
