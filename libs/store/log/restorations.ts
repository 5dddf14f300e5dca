import { lineagesOf, type Lineage, type Restoration } from '@leyline/kernel';
import { inPages, pageSize, unplanned, type Sql } from '../database/sql.js';

// The conditions repeat the indexes' own words, or the planner could not tell that those apply.

/** One stream's StateRestored events, by position. */
export function restorationsOf(world: string, stream: string): string {
  return `events WHERE world::numeric = ${world} AND stream = ${stream} AND type = 'StateRestored'`;
}

const SHUTS_A_PAST = `(
  SELECT true FROM events WHERE world + 0 = $1::integer AND stream = wanted AND type = 'StateRestored'
    AND (data ->> 'toVersion' = '0' OR data ->> 'secretFrom' IS NOT NULL) LIMIT 1)`;

/** Some positions of a log. */
export interface PositionSpan {
  readonly after: number;
  readonly upTo: number;
}

export interface LineageQuery {
  /** Only the restorations that lie in these, which must not overlap. */
  readonly spans?: readonly PositionSpan[];
  readonly onlyShut?: boolean;
}

/** Of those of some streams that an undo or a retcon has touched. */
export async function readLineages(
  sql: Sql,
  world: number,
  streams: readonly string[],
  { spans = [{ after: 0, upTo: Number.MAX_SAFE_INTEGER }], onlyShut = false }: LineageQuery = {},
): Promise<Map<string, Lineage>> {
  type Place = 'stream' | 'position' | 'version';
  const rows = await inPages(streams, pageSize(sql, 5000, spans.length + 1), (page) =>
    sql.rows<Pick<Restoration, Place> & { data: Omit<Restoration, Place> }>(
      `SELECT found.* FROM (
       SELECT wanted FROM unnest(${unplanned('$2', 'text[]')}) AS wanted ${onlyShut ? `WHERE ${SHUTS_A_PAST}` : ''} OFFSET 0) AS streams,
     unnest(${unplanned('$3', 'bigint[]')}, $4::bigint[]) AS spans (after, up_to),
     LATERAL (
       SELECT stream, position, version, data FROM ${restorationsOf('$1::integer', 'wanted')}
         AND position > after AND position <= up_to OFFSET 0) AS found`,
      [world, page, spans.map(({ after }) => after), spans.map(({ upTo }) => upTo)],
      'prepared',
    ),
  );
  return lineagesOf(rows.map(({ data, ...place }) => ({ ...data, ...place })));
}
