import { tagOf, TICKING, World, WORLD_STREAM } from '@leyline/kernel';
import type { Sql } from './database/sql.js';

export interface TickingWorld {
  readonly id: string;
  readonly position: number;
  readonly time: number;
  /** When its next timer is due. */
  readonly due: number | null;
}

/** The worlds whose clock follows real time, less those with an advance under way. */
export function tickingWorlds(sql: Sql): Promise<TickingWorld[]> {
  return sql.rows(
    `SELECT id, position, time,
       (SELECT due FROM timers WHERE timers.world = key AND due >= time ORDER BY due LIMIT 1) AS due
     FROM worlds JOIN heads ON heads.world = key,
       LATERAL (SELECT FROM tags WHERE (tags.world, tag, stream) = (key, $1, $2) LIMIT 1) AS ticking
     WHERE key NOT IN (SELECT world FROM jobs WHERE running)`,
    [tagOf(World, TICKING), WORLD_STREAM],
  );
}
