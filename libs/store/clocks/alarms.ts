import { Parameters, type Sql } from '../database/sql.js';
import { NOW } from './real-time.js';

/** When the timekeeper is to look at a world again. Any commit after `revision` has it look at once. */
export interface Alarm {
  readonly world: number;
  readonly revision: number;
  /** A real moment, which may be Infinity. Null for a paused clock, whose commits ring nothing. */
  readonly at: number | null;
}

/** The keys of the worlds whose alarms have rung. It visits no other. */
export async function ringing(sql: Sql): Promise<number[]> {
  const rows = await sql.rows<{ world: number }>(
    `SELECT world FROM heads WHERE alarm <= (SELECT ${NOW} FROM uptime) ORDER BY alarm`,
  );
  return rows.map(({ world }) => world);
}

/** It waits for no commit: one that is under way leaves its world's alarm ringing anyway. */
export async function setAlarms(sql: Sql, alarms: readonly Alarm[]): Promise<void> {
  if (alarms.length === 0) return;
  const parameters = new Parameters();
  const wanted = parameters.table('wanted', alarms, {
    world: ['integer', ({ world }) => world],
    revision: ['bigint', ({ revision }) => revision],
    at: ['bigint', ({ at }) => at && Math.min(Math.ceil(at), Number.MAX_SAFE_INTEGER)],
  });
  await sql.rows(
    `UPDATE heads SET alarm_at = at, alarm_revision = revision
     FROM (SELECT free.ctid, at FROM ${wanted}, LATERAL (
       SELECT ctid FROM heads WHERE (world, revision) = (wanted.world, wanted.revision)
       FOR NO KEY UPDATE SKIP LOCKED) AS free) AS chosen
     WHERE heads.ctid = chosen.ctid`,
    parameters.values,
  );
}

/** Another version of Leyline may have set them, by other rules. */
export async function ringAll(sql: Sql): Promise<void> {
  await sql.rows(
    `UPDATE heads SET alarm_at = 0
     WHERE world = ANY (ARRAY(SELECT world FROM heads WHERE alarm > 0 FOR NO KEY UPDATE SKIP LOCKED))`,
  );
}
