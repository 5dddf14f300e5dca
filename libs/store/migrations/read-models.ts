import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Everything here can be emptied: the relay publishes again, and the projector projects again. */
export class ReadModels1798200000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE relay_cursors (
        world integer PRIMARY KEY REFERENCES worlds,
        position bigint NOT NULL DEFAULT 0,
        holder uuid,
        leased_until timestamptz
      ) WITH (fillfactor = 30);

      CREATE TABLE relay_offsets (
        partition integer PRIMARY KEY,
        next_offset bigint NOT NULL
      ) WITH (fillfactor = 30);

      CREATE TABLE read_models (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        world integer NOT NULL REFERENCES worlds,
        stage text NOT NULL CHECK (stage IN ('building', 'live', 'retired')),
        state_version integer NOT NULL,
        position bigint NOT NULL DEFAULT 0,
        parked text
      ) WITH (fillfactor = 30);
      CREATE UNIQUE INDEX read_models_by_stage ON read_models (world, stage) WHERE stage <> 'retired';

      CREATE TABLE views (
        model integer NOT NULL,
        hidden boolean NOT NULL,
        version bigint NOT NULL,
        kind text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        state json NOT NULL,
        facets jsonb NOT NULL,
        PRIMARY KEY (model, kind, id)
      ) WITH (fillfactor = 70);

      CREATE TABLE facets (
        model integer NOT NULL,
        facet text COLLATE "C" NOT NULL,
        value text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        PRIMARY KEY (model, facet, value, id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE facets, views, read_models, relay_offsets, relay_cursors');
  }
}
