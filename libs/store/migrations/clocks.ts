import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * What `clocks/` needs to derive a world's time, and to wake the timekeeper for it. A commit rings its world's
 * alarm just by moving the revision, and a trigger gives an alarm to a clock that starts, so both hold for what 0.1.0 writes.
 */
export class Clocks1798200000081 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION leyline_clock() RETURNS bigint LANGUAGE sql AS $$
        SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint
      $$;

      CREATE TABLE uptime (seen bigint NOT NULL) WITH (fillfactor = 10);
      INSERT INTO uptime VALUES (0);
      CREATE TABLE outages (began bigint NOT NULL, ended bigint PRIMARY KEY);

      ALTER TABLE heads ADD alarm_at bigint, ADD alarm_revision bigint, ADD alarm bigint GENERATED ALWAYS AS (
        CASE WHEN alarm_revision = revision THEN alarm_at WHEN alarm_at IS NOT NULL THEN 0 END) STORED;
      CREATE INDEX heads_by_alarm ON heads (alarm) WHERE alarm IS NOT NULL;
      UPDATE heads SET alarm_at = 0
      WHERE EXISTS (SELECT FROM tags WHERE (tags.world, tag, stream) = (heads.world, 'world:ticking', 'world'));

      CREATE FUNCTION leyline_ring() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN UPDATE heads SET alarm_at = 0 WHERE world = NEW.world; RETURN NULL; END
      $$;
      CREATE TRIGGER clock_started AFTER INSERT ON tags
      FOR EACH ROW WHEN (NEW.tag = 'world:ticking') EXECUTE FUNCTION leyline_ring();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TRIGGER clock_started ON tags;
      ALTER TABLE heads DROP alarm, DROP alarm_revision, DROP alarm_at;
      DROP TABLE outages, uptime;
      DROP FUNCTION leyline_ring, leyline_clock;
    `);
  }
}
