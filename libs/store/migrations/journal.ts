import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * The receipts become the journal's entries. Their table keeps its name, and the new columns have defaults, so that
 * 0.1.0 can go on writing during a rolling upgrade. As in `event-log.ts`, each index starts in a way of its own.
 */
export class Journal1798200000050 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE receipts ADD plays json, ADD rank text COLLATE "C", ADD traced boolean NOT NULL DEFAULT false;

      -- No token's rights could be changed.
      UPDATE receipts SET plays = to_json(tokens.characters) FROM worlds, tokens
      WHERE worlds.key = receipts.world AND tokens.world = worlds.id AND tokens.id = receipts.caller
        AND tokens.role = 'player';

      UPDATE receipts SET body = (body::jsonb - 'nextSeed')::json WHERE name = 'RevealSeed';

      CREATE INDEX receipts_by_position ON receipts ((world::bigint), position);

      -- A fork takes its parent's entries, and a parent is older than its forks. A key that the fork has used stays its own.
      DO $$
      DECLARE fork record;
      BEGIN
        FOR fork IN
          SELECT child.key, child.inherited, parent.key AS parent FROM worlds AS child
          JOIN events ON events.world = child.key AND events.position = child.inherited + 1 AND type = 'WorldForked'
          JOIN worlds AS parent ON parent.id = events.data ->> 'parent'
          ORDER BY child.key
        LOOP
          INSERT INTO receipts (world, key, command_id, first_position, position, time, caller, name, body, result, plays)
          SELECT fork.key,
            CASE WHEN NOT EXISTS (
              SELECT FROM receipts WHERE world = fork.key AND caller = old.caller AND key = old.key) THEN key END,
            command_id, first_position, position, time, caller, name, body, result, plays
          FROM receipts AS old WHERE world::bigint = fork.parent AND position <= fork.inherited
          ON CONFLICT DO NOTHING;
        END LOOP;
      END $$;

      DROP INDEX receipts_by_key;
      CREATE UNIQUE INDEX receipts_by_key ON receipts (world, key, caller) WHERE key IS NOT NULL;
      CREATE INDEX receipts_untraced ON receipts ((world::numeric), position) WHERE NOT traced;

      CREATE TABLE journal_notes (
        world integer NOT NULL,
        retcon bigint NOT NULL,
        position bigint NOT NULL,
        rank text COLLATE "C" NOT NULL,
        note json NOT NULL,
        PRIMARY KEY (rank, world, retcon)
      );
      CREATE INDEX journal_notes_by_position ON journal_notes ((world::bigint), position);

      CREATE TABLE journal_readings (
        id bigint GENERATED ALWAYS AS IDENTITY,
        last_time bigint NOT NULL,
        world integer NOT NULL,
        key text COLLATE "C" NOT NULL,
        readers json NOT NULL,
        PRIMARY KEY (world, key, last_time, id)
      );

      CREATE INDEX events_correcting ON events ((world::numeric), position)
      WHERE type IN ('CommandUndone', 'PastCorrected');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE journal_readings, journal_notes;
      DROP INDEX events_correcting, receipts_untraced, receipts_by_position, receipts_by_key;
      ALTER TABLE receipts DROP plays, DROP rank, DROP traced;
      CREATE UNIQUE INDEX receipts_by_key ON receipts (world, caller, key) WHERE key IS NOT NULL;
    `);
  }
}
