import { lineagesOf, type Lineage, type Restoration } from '@leyline/kernel';
import { inPages, pageSize, type Sql } from '../database/sql.js';

// The conditions repeat the indexes' own words, or the planner could not tell that those apply.

/** One stream's StateRestored events, by position. */
export function restorationsOf(world: string, stream: string): string {
  return `events WHERE world::numeric = ${world} AND stream = ${stream} AND type = 'StateRestored'`;
}

const SHUTS_A_PAST = `(
  SELECT true FROM events WHERE world + 0 = $1::integer AND stream = wanted AND type = 'StateRestored'
    AND (data ->> 'toVersion' = '0' OR data ->> 'secretFrom' IS NOT NULL) LIMIT 1)`;

export interface LineageQuery {
  /** It then says nothing of the events up to this position. */
  readonly after?: number;
  readonly upTo?: number;
  readonly onlyShut?: boolean;
}

/** Of those of some streams that an undo or a retcon has touched. */
export async function readLineages(
  sql: Sql,
  world: number,
  streams: readonly string[],
  { after = 0, upTo = Number.MAX_SAFE_INTEGER, onlyShut = false }: LineageQuery = {},
): Promise<Map<string, Lineage>> {
  type Place = 'stream' | 'position' | 'version';
  const rows = await inPages(streams, pageSize(sql, 5000, 2), (page) =>
    sql.rows<Pick<Restoration, Place> & { data: Omit<Restoration, Place> }>(
      `SELECT found.* FROM (
       SELECT wanted FROM unnest($2::text[]) AS wanted ${onlyShut ? `WHERE ${SHUTS_A_PAST}` : ''} OFFSET 0) AS streams,
     LATERAL (
       SELECT stream, position, version, data FROM ${restorationsOf('$1::integer', 'wanted')}
         AND position > $3 AND position <= $4 OFFSET 0) AS found`,
      [world, page, after, upTo],
      'prepared',
    ),
  );
  return lineagesOf(rows.map(({ data, ...place }) => ({ ...data, ...place })));
}
