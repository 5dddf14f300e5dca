import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What it takes to rename and delete a world, and to change, rotate and expire a token. */
export class Housekeeping1798200000110 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE worlds ADD name text, ADD incarnation bigint NOT NULL DEFAULT 0;

      CREATE TABLE deleted_worlds (
        id text COLLATE "C" NOT NULL,
        epoch bigint NOT NULL,
        event json NOT NULL,
        published boolean NOT NULL DEFAULT false,
        PRIMARY KEY (id, epoch)
      );
      CREATE INDEX deleted_worlds_unpublished ON deleted_worlds (epoch) WHERE NOT published;

      ALTER TABLE background_jobs ADD FOREIGN KEY (world) REFERENCES heads ON DELETE CASCADE;
      CREATE INDEX keyed_replies_by_subject ON keyed_replies (coalesce(reply ->> 'id', reply -> 'view' ->> 'id'));

      ALTER TABLE tokens
        ADD expires_at timestamptz,
        ADD labels jsonb NOT NULL DEFAULT '{}',
        ADD rotations integer NOT NULL DEFAULT 0,
        ADD rotated_at timestamptz,
        ADD retry_hash text;

      -- Release 0.1.0, which goes on writing during a rolling upgrade, does not journal its caller's rights.
      -- They can now change, so they cannot be looked up later.
      CREATE FUNCTION leyline_note_rights() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        NEW.plays := (SELECT to_json(characters) FROM worlds JOIN tokens ON tokens.world = worlds.id
          WHERE worlds.key = NEW.world AND tokens.id = NEW.caller AND role = 'player');
        RETURN NEW;
      END $$;
      CREATE TRIGGER note_rights BEFORE INSERT ON receipts FOR EACH ROW
        WHEN (NOT NEW.traced AND NEW.plays IS NULL) EXECUTE FUNCTION leyline_note_rights();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION leyline_note_rights CASCADE;
      ALTER TABLE tokens DROP expires_at, DROP labels, DROP rotations, DROP rotated_at, DROP retry_hash;
      DROP INDEX keyed_replies_by_subject;
      ALTER TABLE background_jobs DROP CONSTRAINT background_jobs_world_fkey;
      DROP TABLE deleted_worlds;
      ALTER TABLE worlds DROP name, DROP incarnation;
    `);
  }
}
