import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Both tables can be emptied: the projector fills them again. `snapshots`, which has room for only the latest of each
 * stream, stays for 0.1.0 to go on writing during a rolling upgrade.
 */
export class StreamSnapshots1798200000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE stream_snapshots (
        world integer NOT NULL,
        state_version integer NOT NULL,
        version bigint NOT NULL,
        stream text COLLATE "C" NOT NULL,
        state json NOT NULL,
        PRIMARY KEY (world, state_version, stream, version)
      );

      CREATE TABLE snapshot_sweeps (
        world integer PRIMARY KEY REFERENCES heads ON DELETE CASCADE,
        state_version integer NOT NULL,
        position bigint NOT NULL DEFAULT 0,
        id uuid NOT NULL DEFAULT gen_random_uuid()
      ) WITH (fillfactor = 30);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE snapshot_sweeps, stream_snapshots');
  }
}
