import type { MigrationInterface, QueryRunner } from 'typeorm';

/** How an erasure finds the commands that no reading leads to. No command of today's play enters either index. */
export class Erasures1798200000120 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX receipts_untraced_by_character ON receipts ((body ->> 'character'), (-world))
      WHERE NOT traced AND body ->> 'character' IS NOT NULL;

      CREATE INDEX receipts_of_rosters ON receipts ((-world), position) WHERE name = 'ImportRoster';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX receipts_of_rosters, receipts_untraced_by_character');
  }
}
