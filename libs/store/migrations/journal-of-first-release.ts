import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Gives the commands that 0.1.0 stored what a journal's entries have: their caller's rights, no seed, and a place in each fork. */
export class JournalOfFirstRelease1798200000150 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- No token's rights could be changed.
      UPDATE receipts SET plays = to_json(tokens.characters) FROM worlds, tokens
      WHERE worlds.key = receipts.world AND tokens.world = worlds.id AND tokens.id = receipts.caller
        AND tokens.role = 'player';

      UPDATE receipts SET body = (body::jsonb - 'nextSeed')::json WHERE name = 'RevealSeed';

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
    `);
  }

  /** Nothing that it did is in the way of an earlier schema. */
  down(): Promise<void> {
    return Promise.resolve();
  }
}
