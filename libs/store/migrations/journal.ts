import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * The receipts become the journal's entries. Their table keeps its name, and the new columns have defaults, so that
 * 0.1.0 can go on writing during a rolling upgrade. As in `event-log.ts`, each index starts in a way of its own.
 */
export class Journal1798200000050 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE receipts ADD plays json, ADD rank text COLLATE "C", ADD traced boolean NOT NULL DEFAULT false;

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
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE journal_readings, journal_notes;
      ALTER TABLE receipts DROP plays, DROP rank, DROP traced;
    `);
  }
}
