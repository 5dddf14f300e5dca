import { Abort, refuse, type Entry } from '@leyline/kernel';
import type { Database } from '../database/database.js';
import type { Commit } from './records.js';
import { completeSnapshots } from './snapshot-sweep.js';
import type { WorldLog } from './world-log.js';

export function indexRows(
  entries: readonly Entry[],
  now: number,
): Required<Pick<Commit, 'timers' | 'tagsAdded'>> {
  return {
    // A corrected rule may put a timer in the past. It fires as soon as time moves.
    timers: entries.flatMap(({ stream, due }) => (due === null ? [] : { stream, due: Math.max(due, now) })),
    tagsAdded: entries.flatMap(({ stream, tags }) => [...new Set(tags)].map((tag) => ({ stream, tag }))),
  };
}

/** Derives a world's timers and tags again, unless they are of today's version. It must run in a transaction. */
export async function reindex(log: WorldLog): Promise<void> {
  const { sql, world, ruleset } = log;
  const { stateVersion } = ruleset;
  await log.lock();
  const head = await log.head();
  if (head.indexVersion === stateVersion) return;
  if ((head.indexVersion ?? 0) > stateVersion)
    throw new Abort(
      refuse(
        'unavailable',
        'A newer Leyline has written to this world, so this one records nothing. Try again.',
      ),
    );
  await sql.rows('DELETE FROM timers WHERE world = $1 AND due IS NOT NULL', [world]);
  await sql.rows('DELETE FROM tags WHERE world = $1', [world]);
  let expectedRevision = head.revision;
  for await (const streams of log.streams()) {
    const entries = (await log.load(streams)).map(({ entry }) => entry);
    await log.append({
      expectedRevision: expectedRevision++,
      head,
      stateVersion,
      ...indexRows(entries, head.time),
    });
  }
  await sql.rows('UPDATE heads SET index_version = $2 WHERE world = $1', [world, stateVersion]);
}

/** For a writer's app, which may read the timers or tags before it has written to the world. */
export async function ensureIndexed(database: Database, log: WorldLog): Promise<void> {
  if ((await log.head()).indexVersion === log.ruleset.stateVersion) return;
  // The long part needs no lock, nor the embedded database's one session for more than a statement.
  await completeSnapshots(log);
  await database.transaction((sql) => reindex(log.within(sql)));
}
