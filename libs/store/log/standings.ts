import { Lineage, type Head, type RestorePoint } from '@leyline/kernel';
import { Parameters, type Sql } from '../database/sql.js';
import { streamEventsSql, lastWhere, versionAt } from './bisection.js';
import { readLineages, type PositionSpan } from './restorations.js';

/** Where a stream's story had come to by a game time. */
export interface Standing extends RestorePoint {
  /** The version of its last event, standing or not. */
  readonly headVersion: number;
  readonly lineage: Lineage;
}

/** The part of a log that it takes to tell how streams stood within some range of time. */
export interface StandingsScope {
  /** All that stood at this position had taken place before the range of time. */
  readonly settled: number;
  /** Where the later restorations lie that bear on it. */
  readonly spans: readonly PositionSpan[];
}

/**
 * As the story was known at a position. Along the events of a stream that stand, time never decreases. Within a scope,
 * a lineage holds only for that range of time, and a version may be that of a restoration, which has the same state.
 */
export async function readStandings(
  sql: Sql,
  key: number,
  streams: readonly string[],
  { position, time }: Head,
  { settled, spans }: StandingsScope = { settled: 0, spans: [{ after: 0, upTo: position }] },
): Promise<Standing[]> {
  const touched = await readLineages(sql, key, streams, { spans });
  const lineageOf = (stream: string) => touched.get(stream) ?? new Lineage();
  const parameters = new Parameters();
  const wanted = parameters.table('wanted', streams, {
    name: ['text', (stream) => stream],
    ranges: ['json', (stream) => lineageOf(stream).standing],
  });
  const world = parameters.add(key, 'integer');
  const lastStanding = (version: string) => `(
      SELECT coalesce(max(least("upTo", ${version})), 0)
      FROM json_to_recordset(ranges) AS standing (after bigint, "upTo" bigint) WHERE after < ${version})`;
  const isPast = (version: string) => `coalesce((
    SELECT position <= ${parameters.add(settled, 'bigint')} OR time <= ${parameters.add(time, 'bigint')}
    FROM ${streamEventsSql(world, 'name')} AND version = ${lastStanding(version)}), true)`;
  const rows = await sql.rows<Omit<Standing, 'lineage'>>(
    `SELECT name AS stream, head AS "headVersion", ${lastStanding('past')} AS version FROM ${wanted},
         LATERAL (SELECT ${versionAt(world, 'name', parameters.add(position, 'bigint'))} AS head OFFSET 0) AS reached,
         LATERAL (SELECT ${lastWhere('0', 'head', isPast)} AS past OFFSET 0) AS found`,
    parameters.values,
    'prepared',
  );
  return rows.map((row) => ({ ...row, lineage: lineageOf(row.stream) }));
}
