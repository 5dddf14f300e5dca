import { StateRestored, type RestorePoint } from '@leyline/kernel';
import { Parameters, type Sql } from '../database/sql.js';
import { SNAPSHOT_COLUMNS, snapshotRows } from './columns.js';
import { EVENTS_A_SNAPSHOT, isSnapshotDue, snapshotsOf } from './snapshots.js';
import { pastTicks } from './ticks.js';
import type { WorldLog } from './world-log.js';

/** A world is looked at again once it has this many new events. */
const EVENTS_A_SWEEP = 500;
const POSITIONS_A_STEP = 5000;
const SNAPSHOTS_A_STEP = 20;
const ROWS_A_DELETION = 2000;

/** A step of the way through a world's log. */
interface Step {
  /** Changes when snapshots are thrown away. */
  readonly id: string;
  readonly after: number;
  readonly upTo: number;
  /** Of the event at `upTo`. */
  readonly checksum: number;
}

interface Gap extends RestorePoint {
  readonly position: number;
  readonly type: string;
}

/** The worlds that may lack snapshots. `versions` gives today's state version of each ruleset. */
export async function unsweptWorlds(sql: Sql, versions: Readonly<Record<string, number>>): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>(
    `SELECT worlds.id FROM worlds JOIN heads ON heads.world = key LEFT JOIN snapshot_sweeps AS sweep ON sweep.world = key,
       LATERAL (SELECT ($1::text::json ->> (settings ->> 'ruleset'))::integer AS today) AS ruleset
     WHERE coalesce(state_version, 0) <= today
       AND heads.position >= $2 + CASE WHEN state_version = today THEN sweep.position ELSE 0 END`,
    [JSON.stringify(versions), EVENTS_A_SWEEP],
  );
  return rows.map(({ id }) => id);
}

/** Undefined at the end of the log, and in a world that a later state version has taken over. */
async function nextStep({ sql, world, ruleset }: WorldLog): Promise<Step | undefined> {
  await sql.rows(
    `INSERT INTO snapshot_sweeps AS sweep (world, state_version) SELECT world, $2 FROM heads WHERE world = $1
       AND NOT EXISTS (SELECT FROM snapshot_sweeps WHERE world = $1 AND state_version >= $2)
     ON CONFLICT (world) DO UPDATE SET state_version = $2, position = 0, id = excluded.id WHERE sweep.state_version < $2`,
    [world, ruleset.stateVersion],
  );
  const [step] = await sql.rows<Step>(
    `SELECT id, sweep.position AS after, last.position AS "upTo", checksum FROM snapshot_sweeps AS sweep, LATERAL (
       SELECT position, checksum FROM events WHERE world = $1 AND position > sweep.position
         AND position <= sweep.position + $3 ORDER BY position DESC LIMIT 1) AS last
     WHERE world = $1 AND state_version = $2`,
    [world, ruleset.stateVersion, POSITIONS_A_STEP],
  );
  return step;
}

/** Where a block of versions begins, or a restoration goes back to an earlier block, and no snapshot follows within it. */
function gapsIn({ sql, world, ruleset }: WorldLog, { after, upTo }: Step): Promise<Gap[]> {
  return sql.rows(
    `SELECT stream, version, position, type FROM events WHERE ${pastTicks('$1::integer')} AND position > $3 AND position <= $4
       AND CASE WHEN version % $5 = 0 OR CASE type WHEN 'StateRestored' THEN (data ->> 'toVersion')::numeric < version / $5 * $5 END
         THEN (SELECT true FROM ${snapshotsOf('$1::integer', '$2', 'events.stream')}
               AND version >= events.version AND version < (events.version / $5 + 1) * $5 LIMIT 1) IS NULL END
     ORDER BY position LIMIT $6`,
    [world, ruleset.stateVersion, after, upTo, EVENTS_A_SNAPSHOT, SNAPSHOTS_A_STEP],
  );
}

/** Returns how far it came. It writes nothing if meanwhile snapshots were thrown away, or a failover lost the events that it read. */
async function fill(log: WorldLog, step: Step): Promise<number> {
  const { sql, world, ruleset } = log;
  const gaps = await gapsIn(log, step);
  const reached = gaps[SNAPSHOTS_A_STEP - 1]?.position ?? step.upTo;
  const snapshots = (await log.asOf(undefined).statesAt(gaps)).filter(
    (snapshot, index) =>
      gaps[index]?.type === StateRestored.type || isSnapshotDue(snapshot.version - 1, snapshot),
  );
  const rows = snapshotRows(snapshots, ruleset.stateVersion);
  const parameters = new Parameters();
  const key = parameters.add(world, 'integer');
  await sql.rows(
    `WITH swept AS (
       UPDATE snapshot_sweeps SET position = ${parameters.add(reached, 'bigint')}
       WHERE world = ${key} AND id = ${parameters.add(step.id, 'uuid')} AND position = ${parameters.add(step.after, 'bigint')}
         AND ${parameters.add(step.checksum, 'integer')} = (
           SELECT checksum FROM events WHERE world = ${key} AND position = ${parameters.add(step.upTo, 'bigint')})
       RETURNING world)
     INSERT INTO stream_snapshots (world, ${Object.keys(SNAPSHOT_COLUMNS).join(', ')})
     SELECT swept.world, row.* FROM swept, ${parameters.table('row', rows, SNAPSHOT_COLUMNS)} ON CONFLICT DO NOTHING`,
    parameters.values,
  );
  return reached;
}

/** Once an app of this state version has written to the world, no earlier one can. Returns whether there were any. */
async function deleteSomeOutdated({ sql, world, ruleset }: WorldLog): Promise<boolean> {
  const some = (table: string, condition: string) =>
    `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${table} WHERE world = $1 AND ${condition} LIMIT $3))
       AND (SELECT index_version >= $2 FROM heads WHERE world = $1) RETURNING 1`;
  const deleted = await sql.rows(
    `WITH earlier AS (${some('stream_snapshots', 'state_version < $2')}), first_release AS (${some('snapshots', 'true')})
     SELECT FROM earlier UNION ALL SELECT FROM first_release`,
    [world, ruleset.stateVersion, ROWS_A_DELETION],
  );
  return deleted.length > 0;
}

/**
 * Makes some of the snapshots that no writer did: of a history that was copied, written under another state version,
 * or appended in a run too long for one. Any number may sweep at once. Returns whether there may be more to do.
 */
export async function sweepSnapshots(log: WorldLog): Promise<boolean> {
  const step = await nextStep(log);
  if (!step) return deleteSomeOutdated(log);
  const reached = await fill(log, step);
  // It stops at what was the end of the log, or in a busy world it never would.
  return reached < step.upTo || step.upTo === step.after + POSITIONS_A_STEP || deleteSomeOutdated(log);
}

export async function completeSnapshots(log: WorldLog): Promise<void> {
  while (await sweepSnapshots(log));
}
