import type { Entity, EventData, ReplayedEvent, Snapshot } from '@leyline/kernel';
import { inPages, unplanned, type Sql } from '../database/sql.js';
import { streamEventsSql, searchesAStatement, versionAt } from './bisection.js';
import { restorationsOf } from './restorations.js';
import { spanColumns, snapshotsOf, type VersionSpan } from './snapshots.js';

/** The way to one state of a stream: a snapshot, or nothing, and the events since. */
export interface Tail {
  readonly start: Snapshot;
  /** The version of its last event. */
  readonly end: number;
  /** The positions of both, if there are events between them. */
  readonly after: number;
  readonly upTo: number;
  /** The versions that those events go back to. */
  readonly restored: readonly number[];
}

export type TailEvent = ReplayedEvent & { readonly position: number };

type PackedEvent = [
  version: number,
  position: number,
  time: number,
  type: string,
  schemaVersion: number,
  data: EventData,
];

/** Finds and reads tails. Each answer is in the order of what was asked. Without a state version, they start from nothing. */
export class TailReader {
  constructor(
    private readonly sql: Sql,
    private readonly world: number,
    private readonly stateVersion: number | null,
  ) {}

  toPosition(streams: readonly string[], position: number): Promise<Tail[]> {
    const wanted = `SELECT name, place, last_version AS first_version, last_version FROM (
      SELECT name, place, ${versionAt('$1::integer', 'name', '$4::bigint')} AS last_version
      FROM unnest(${unplanned('$3', 'text[]')}) WITH ORDINALITY AS streams (name, place) OFFSET 0) AS reached`;
    return inPages(streams, searchesAStatement(this.sql), (page) => this.find(wanted, [page, position]));
  }

  /** Each starts no later than its span's `after`. */
  through(spans: readonly VersionSpan[]): Promise<Tail[]> {
    const wanted = `SELECT * FROM unnest(${unplanned('$3', 'text[]')}, $4::bigint[], $5::bigint[])
      WITH ORDINALITY AS spans (name, first_version, last_version, place)`;
    return inPages(spans, searchesAStatement(this.sql), (page) => this.find(wanted, spanColumns(page)));
  }

  /** One document for each stream is read several times faster than a row for each event. */
  async events(spans: readonly VersionSpan[], limit: number): Promise<TailEvent[][]> {
    const rows = await this.sql.rows<{ stream: string; events: PackedEvent[] | null }>(
      `SELECT name AS stream, (
         SELECT '[' || string_agg(concat('[', version, ',', position, ',', time, ',', to_json(type), ',', schema_version, ',', data, ']'), ',') || ']'
         FROM (SELECT version, position, time, type, schema_version, data FROM ${streamEventsSql('$1::integer', 'name')}
           AND version > after AND version <= up_to ORDER BY version LIMIT ${unplanned('$5', 'integer')}) AS tail)::json AS events
       FROM unnest(${unplanned('$2', 'text[]')}, $3::bigint[], $4::bigint[]) WITH ORDINALITY AS wanted (name, after, up_to, place)
       ORDER BY place`,
      [this.world, ...spanColumns(spans), limit],
      'prepared',
    );
    return rows.map(({ stream, events }) =>
      (events ?? []).map(([version, position, time, type, schemaVersion, data]) => ({
        stream,
        version,
        position,
        time,
        type,
        schemaVersion,
        data,
      })),
    );
  }

  private async find(wanted: string, values: readonly unknown[]): Promise<Tail[]> {
    type Row = Omit<Tail, 'start'> & { stream: string; version: number; state: Entity | null };
    const positionOf = (version: string) => `coalesce((
      SELECT position FROM ${streamEventsSql('$1::integer', 'name')} AND version = ${version}
        AND last_version > coalesce(kept.version, 0)), 0)`;
    const rows = await this.sql.rows<Row>(
      `SELECT name AS stream, coalesce(kept.version, 0) AS version, kept.state, last_version AS "end", after, up_to AS "upTo",
         to_json(ARRAY(
           SELECT data -> 'toVersion' FROM ${restorationsOf('$1::integer', 'name')}
             AND position > after AND position <= up_to AND up_to > 0)) AS restored
       FROM (${wanted}) AS wanted
       LEFT JOIN LATERAL (
         SELECT version, state FROM ${snapshotsOf('$1::integer', '$2::integer', 'name')} AND version <= first_version
         ORDER BY version DESC LIMIT 1) AS kept ON true,
       LATERAL (SELECT ${positionOf('kept.version')} AS after, ${positionOf('last_version')} AS up_to OFFSET 0) AS ends
       ORDER BY place`,
      [this.world, this.stateVersion, ...values],
      'prepared',
    );
    return rows.map(({ stream, version, state, ...tail }) => ({
      start: { stream, version, state: state ?? undefined },
      ...tail,
    }));
  }
}
