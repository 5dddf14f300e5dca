import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Which rules are in force at a read model's position. No world was amended before this. */
export class Editions1798200000060 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE read_models ADD COLUMN edition text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE read_models DROP COLUMN edition');
  }
}
