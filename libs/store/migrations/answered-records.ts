import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What has been answered of the commands topic, so that no record is decided twice. */
export class AnsweredRecords1798200000030 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE answered_records (
        record_offset bigint NOT NULL,
        id uuid NOT NULL,
        partition integer NOT NULL,
        untold json,
        PRIMARY KEY (partition, record_offset)
      );

      CREATE TABLE command_partitions (
        partition integer PRIMARY KEY,
        first_offset bigint NOT NULL,
        next_offset bigint NOT NULL,
        passed_at_ms bigint NOT NULL
      ) WITH (fillfactor = 30);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE command_partitions, answered_records');
  }
}
