import { Lineage, type Head, type RestorePoint } from '@leyline/kernel';
import { Parameters, type Sql } from '../database/sql.js';
import { eventsOf, lastWhere, versionAt } from './bisection.js';
import { readLineages } from './restorations.js';

/** Where a stream's story had come to by a game time. */
export interface Standing extends RestorePoint {
  /** The version of its last event, standing or not. */
  readonly headVersion: number;
  readonly lineage: Lineage;
}

/** As the story was known at a position. Along the events of a stream that stand, time never decreases. */
export async function readStandings(
  sql: Sql,
  key: number,
  streams: readonly string[],
  { position, time }: Head,
): Promise<Standing[]> {
  const touched = await readLineages(sql, key, streams, { upTo: position });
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
  const by = parameters.add(time, 'bigint');
  const isPast = (version: string) =>
    `coalesce((SELECT time FROM ${eventsOf(world, 'name')} AND version = ${lastStanding(version)}) <= ${by}, true)`;
  const rows = await sql.rows<Omit<Standing, 'lineage'>>(
    `SELECT name AS stream, head AS "headVersion", ${lastStanding('past')} AS version FROM ${wanted},
         LATERAL (SELECT ${versionAt(world, 'name', parameters.add(position, 'bigint'))} AS head OFFSET 0) AS reached,
         LATERAL (SELECT ${lastWhere('0', 'head', isPast)} AS past OFFSET 0) AS found`,
    parameters.values,
    'prepared',
  );
  return rows.map((row) => ({ ...row, lineage: lineageOf(row.stream) }));
}
