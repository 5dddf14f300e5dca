import { OPERATOR, WORLD_STREAM, WorldDeleted, type Head, type WorldEvent } from '@leyline/kernel';
import type { Database } from './database/database.js';
import { currentEpoch } from './database/epoch.js';
import type { Sql } from './database/sql.js';
import { emptyWorld, READ_MODEL_TABLES, WORLD_TABLES } from './world-tables.js';
import { newId } from './ids.js';

/** Begins the id of what remains of a deleted world. It sorts after every other id. */
const REMAINS = '~';
/** How long whoever clears remains away may be silent before another takes over. */
const LEASE = '10 seconds';

/** Of a command that the operator's request adds to a history. */
export function originNow(): Pick<WorldEvent, 'commandId' | 'actor' | 'recordedAt'> {
  return { commandId: newId(), actor: OPERATOR.id, recordedAt: new Date().toISOString() };
}

/** The version that the next event of the world's own stream takes. */
export async function nextWorldVersion(sql: Sql, key: number): Promise<number> {
  const [latest] = await sql.rows<{ version: number }>(
    'SELECT version FROM events WHERE world::bigint = $1 AND stream = $2 ORDER BY version DESC LIMIT 1',
    [key, WORLD_STREAM],
  );
  return (latest?.version ?? 0) + 1;
}

/**
 * Ends a world and frees its id, in a transaction that is short however long its history. Without a head nothing can be
 * appended, and nothing finds it. Returns the key of its remains, or undefined if there is no such world.
 */
export async function deleteWorld(sql: Sql, id: string): Promise<number | undefined> {
  const [head] = await sql.rows<Head & { key: number }>(
    'DELETE FROM heads USING worlds WHERE world = key AND id = $1 RETURNING key, position, time',
    [id],
  );
  if (!head) return undefined;
  const { key, position, time } = head;
  const event: WorldEvent = {
    position: position + 1,
    time,
    stream: WORLD_STREAM,
    version: await nextWorldVersion(sql, key),
    ...WorldDeleted({}),
    ...originNow(),
    last: true,
  };
  // Its epoch and position are past all that was published of the world, even by a database that a restore replaced.
  await sql.rows(
    `INSERT INTO deleted_worlds (id, event, epoch)
     SELECT $1, $2::text::json, greatest(max(epoch), $3) FROM seeds WHERE world = $4`,
    [id, JSON.stringify(event), (await currentEpoch(sql)).current, key],
  );
  await sql.rows('DELETE FROM tokens WHERE world = $1', [id]);
  await sql.rows('DELETE FROM keyed_replies WHERE world = $1', [id]);
  // The reply to the request that made it, which would otherwise be given for a world that is not there.
  await sql.rows(
    `DELETE FROM keyed_replies
     WHERE coalesce(reply ->> 'id', reply -> 'view' ->> 'id') = $1 AND reply -> 'ruleset' IS NOT NULL`,
    [id],
  );
  await sql.rows(`UPDATE worlds SET id = $2 || key, staged_at = '-infinity' WHERE key = $1`, [key, REMAINS]);
  return key;
}

/**
 * Call it in the transaction that gave a world its id. If a deleted world had that id, this one gets an epoch
 * past all of that one's, and none of its seeds may have an earlier one. Otherwise it is 0.
 */
export async function beginIncarnation(sql: Sql, key: number): Promise<number> {
  const [world] = await sql.rows<{ incarnation: number }>(
    `UPDATE worlds SET incarnation = greatest(former.epoch + 1, $2)
     FROM (SELECT epoch FROM deleted_worlds WHERE id = (SELECT id FROM worlds WHERE key = $1)
           ORDER BY epoch DESC LIMIT 1) AS former
     WHERE key = $1 RETURNING incarnation`,
    [key, (await currentEpoch(sql)).next],
  );
  return world?.incarnation ?? 0;
}

/** Leases the remains of a deleted world that no one is clearing away, and returns their key. */
export async function leaseRemains(sql: Sql): Promise<number | undefined> {
  const [remains] = await sql.rows<{ key: number }>(
    `UPDATE worlds SET staged_at = now() WHERE key = (
       SELECT key FROM worlds WHERE id > $1 AND staged_at < now() - $2::interval LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING key`,
    [REMAINS, LEASE],
  );
  return remains?.key;
}

/** Frees the space of leased remains. If it is stopped, or crashes, the lease runs out and another begins again. */
export async function clearRemains(database: Database, key: number, stop: AbortSignal): Promise<void> {
  for (const steps = emptyWorld(database, key); !(await steps.next()).done;) {
    if (stop.aborted) return;
    await database.rows('UPDATE worlds SET staged_at = now() WHERE key = $1', [key]);
  }
  // The embedded database has no autovacuum.
  if (database.isEmbedded)
    for (const table of Object.keys({ ...WORLD_TABLES, ...READ_MODEL_TABLES }))
      await database.rows(`VACUUM ${table}`);
  await database.rows('DELETE FROM worlds WHERE key = $1', [key]);
}

export async function hasRemains(sql: Sql, key: number): Promise<boolean> {
  return (await sql.rows('SELECT FROM worlds WHERE key = $1', [key])).length > 0;
}
