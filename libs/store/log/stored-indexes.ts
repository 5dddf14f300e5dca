import type { Entry } from '@leyline/kernel';
import type { WorldLog } from './world-log.js';

export interface StoredIndexes {
  /** The head that they were read at. */
  readonly position: number;
  /** Whether they hold an entry's timer and tags. Indexes of another version are made anew before use, so they pass. */
  hold(entry: Entry): boolean;
}

/** The timers and tags of a run of streams, in order, as of one moment. */
export async function storedIndexes(
  { sql, world, ruleset }: WorldLog,
  streams: readonly string[],
): Promise<StoredIndexes> {
  const [row] = await sql.rows<{
    position: number;
    time: number;
    isCurrent: boolean | null;
    timers: Record<string, number | null> | null;
    tags: Record<string, string[]> | null;
  }>(
    `SELECT position, time, index_version = $3 AS "isCurrent",
       (SELECT json_object_agg(wanted, (SELECT due FROM timers WHERE stream = wanted AND world = $1))
        FROM unnest($2::text[]) AS wanted) AS timers,
       (SELECT json_object_agg(wanted, ARRAY(SELECT tag FROM tags WHERE stream = wanted AND world::bigint = $1))
        FROM unnest($2::text[]) AS wanted) AS tags
     FROM heads WHERE world = $1`,
    [world, streams, ruleset.stateVersion],
  );
  if (!row) throw new Error(`The world with the key ${world} has no head.`);
  return {
    position: row.position,
    hold({ stream, due, tags }) {
      const [storedDue, storedTags] = [row.timers?.[stream] ?? null, row.tags?.[stream] ?? []];
      // A timer that a corrected rule put in the past is indexed at the time of the correction.
      const timerHolds =
        storedDue === due || (due !== null && storedDue !== null && due < storedDue && storedDue <= row.time);
      return (
        !row.isCurrent ||
        (timerHolds &&
          storedTags.length === new Set(tags).size &&
          tags.every((tag) => storedTags.includes(tag)))
      );
    },
  };
}
