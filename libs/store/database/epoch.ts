import type { Parameters, Sql } from './sql.js';

/**
 * A stretch of the database's life in which it cannot have gone back to an earlier state. An epoch is
 * named by the moment at which it began, in milliseconds since 1970, and the first is 0.
 */
export interface Epoch {
  /** A crash of the server begins one too: from inside, it looks just like a restored disk snapshot. */
  readonly current: number;
  /** The latest that began with a restore for certain. */
  readonly lastRestore: number;
  /** The name for one that would begin now. */
  readonly next: number;
  /** Of the row that says all this. */
  readonly version: string;
}

/**
 * Begins a new epoch if the last has ended. The row's fingerprint names the cluster, timeline, database
 * and transaction that wrote it, so it fits no copy. PostgreSQL empties an unlogged table in recovery.
 */
export async function currentEpoch(sql: Sql): Promise<Epoch> {
  const [row] = await sql.rows<Epoch & { restored: boolean; crashed: boolean }>(
    `SELECT current, last_restore AS "lastRestore", xmin::text AS version,
       greatest(current + 1, (extract(epoch FROM clock_timestamp()) * 1000)::bigint) AS next,
       fingerprint <> leyline_fingerprint(xmin) AS restored, NOT EXISTS (SELECT FROM crash_canary) AS crashed
     FROM epoch`,
  );
  if (!row) throw new Error('The table "epoch" has lost its row.');
  const { restored, crashed, ...epoch } = row;
  if (!restored && !crashed) return epoch;
  await sql.rows(
    `WITH begun AS (
       UPDATE epoch SET current = $1, last_restore = $2, fingerprint = leyline_fingerprint(pg_current_xact_id()::xid)
       WHERE xmin::text = $3 RETURNING 1)
     INSERT INTO crash_canary SELECT true FROM begun ON CONFLICT DO NOTHING`,
    [epoch.next, restored ? epoch.next : epoch.lastRestore, epoch.version],
  );
  return currentEpoch(sql);
}

/** A condition, cheap enough for every commit, that the epoch which was read has not ended since. */
export function stillIn(version: Epoch['version'], parameters: Parameters): string {
  return `EXISTS (SELECT FROM epoch, crash_canary WHERE epoch.xmin::text = ${parameters.add(version, 'text')})`;
}

/** Ends the epoch, on evidence from outside the database, unless a restore has been noticed `since` another. */
export async function declareRestored(sql: Sql, since = Number.MAX_SAFE_INTEGER): Promise<void> {
  await sql.rows(`UPDATE epoch SET fingerprint = '' WHERE last_restore <= $1`, [since]);
}
