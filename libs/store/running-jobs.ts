import type { Sql } from './database/sql.js';
import type { Job } from './log/records.js';

export interface RunningJob extends Pick<Job, 'from' | 'to' | 'time'> {
  readonly world: string;
  readonly ruleset: string;
  /** How long ago its last chunk was committed. */
  readonly idleMs: number;
}

/** The advances under way, in all worlds. */
export function runningJobs(sql: Sql): Promise<RunningJob[]> {
  return sql.rows(
    `SELECT worlds.id AS world, settings ->> 'ruleset' AS ruleset,
       job -> 'from' AS "from", job -> 'to' AS "to", job -> 'time' AS time,
       (extract(epoch FROM now() - touched_at) * 1000)::float8 AS "idleMs"
     FROM jobs JOIN heads USING (world) JOIN worlds ON key = jobs.world WHERE running`,
  );
}
