import type { MigrationInterface, QueryRunner } from 'typeorm';

/*
 * Statistics know nothing of a new world, and the planner then takes any index that starts with `world`
 * to be as good as another. So where a table has two indexes, each query can use only the right one:
 * the other starts with another column, or with `world::bigint`.
 *
 * Documents are `json`, which unlike `jsonb` gives back what it was given, keys in order.
 */
export class EventLog1798200000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE worlds (
        key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        id text COLLATE "C" NOT NULL UNIQUE,
        settings json NOT NULL,
        inherited bigint NOT NULL DEFAULT 0,
        staged_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE seeds (
        world integer NOT NULL REFERENCES worlds,
        first_position bigint NOT NULL,
        seed text NOT NULL,
        salt text NOT NULL,
        PRIMARY KEY (world, first_position)
      );

      CREATE TABLE heads (
        world integer PRIMARY KEY REFERENCES worlds,
        position bigint NOT NULL DEFAULT 0,
        time bigint NOT NULL DEFAULT 0,
        revision bigint NOT NULL DEFAULT 0,
        index_version integer
      ) WITH (fillfactor = 30);

      CREATE TABLE events (
        position bigint NOT NULL,
        time bigint NOT NULL,
        version bigint NOT NULL,
        recorded_at timestamptz NOT NULL,
        command_id uuid NOT NULL,
        world integer NOT NULL,
        checksum integer NOT NULL,
        schema_version smallint NOT NULL,
        last boolean NOT NULL,
        stream text COLLATE "C" NOT NULL,
        type text NOT NULL,
        actor text NOT NULL,
        data json NOT NULL,
        PRIMARY KEY (world, position)
      );
      CREATE UNIQUE INDEX events_by_stream ON events ((world::bigint), stream, version);

      CREATE TABLE receipts (
        command_id uuid NOT NULL,
        first_position bigint NOT NULL,
        position bigint NOT NULL,
        time bigint NOT NULL,
        world integer NOT NULL,
        caller text COLLATE "C" NOT NULL,
        key text COLLATE "C",
        name text NOT NULL,
        body json NOT NULL,
        result json NOT NULL,
        PRIMARY KEY (command_id, world)
      );
      CREATE UNIQUE INDEX receipts_by_key ON receipts (world, caller, key) WHERE key IS NOT NULL;

      CREATE TABLE jobs (
        id uuid NOT NULL,
        world integer NOT NULL,
        running boolean NOT NULL,
        job json NOT NULL,
        touched_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (id, world)
      );
      CREATE UNIQUE INDEX jobs_running ON jobs (world) WHERE running;

      CREATE TABLE timers (
        world integer NOT NULL,
        due bigint,
        stream text COLLATE "C" NOT NULL,
        PRIMARY KEY (stream, world)
      );
      CREATE INDEX timers_by_due ON timers (world, due, stream) WHERE due IS NOT NULL;

      CREATE TABLE tags (
        world integer NOT NULL,
        tag text COLLATE "C" NOT NULL,
        stream text COLLATE "C" NOT NULL,
        PRIMARY KEY (world, tag, stream)
      );
      CREATE INDEX tags_by_stream ON tags (stream, (world::bigint));

      CREATE TABLE snapshots (
        world integer NOT NULL,
        state_version integer NOT NULL,
        version bigint NOT NULL,
        position bigint NOT NULL,
        stream text COLLATE "C" NOT NULL,
        state json NOT NULL,
        PRIMARY KEY (world, stream)
      );

      CREATE TABLE tokens (
        hash text COLLATE "C" PRIMARY KEY,
        id text COLLATE "C" NOT NULL,
        world text COLLATE "C" NOT NULL REFERENCES worlds (id),
        role text NOT NULL,
        name text NOT NULL,
        characters text[] NOT NULL,
        created_at timestamptz NOT NULL,
        revoked_at timestamptz,
        UNIQUE (world, id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE tokens, snapshots, tags, timers, jobs, receipts, events, heads, seeds, worlds',
    );
  }
}
