import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What `receipts` is to commands, for the requests that are not in a world's log. `world` is '' outside any. */
export class KeyedReplies1798200000020 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keyed_replies (
        world text COLLATE "C" NOT NULL,
        caller text COLLATE "C" NOT NULL,
        key_hash text COLLATE "C" NOT NULL,
        request json NOT NULL,
        reply json NOT NULL,
        PRIMARY KEY (world, caller, key_hash)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keyed_replies');
  }
}
