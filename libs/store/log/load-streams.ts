import { Replay, type Entry, type ReplayedEvent, type Ruleset, type Snapshot } from '@leyline/kernel';
import { Parameters, type Sql } from '../database/sql.js';

/** An aggregate, and the version of the snapshot that it was loaded from. */
export interface Loaded {
  readonly entry: Entry;
  readonly snapshotVersion: number;
}

const ROWS_A_ROUND = 20_000;
const FEWEST_A_STREAM = 20;

/** Rebuilds aggregates from their snapshots and the events since, in bounded memory however long the streams. */
export async function loadStreams(
  sql: Sql,
  world: number,
  ruleset: Ruleset,
  streams: readonly string[],
  upTo = Number.MAX_SAFE_INTEGER,
): Promise<Loaded[]> {
  const snapshots = await sql.rows<Snapshot>(
    `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
       SELECT stream, version, state FROM snapshots
       WHERE world = $1 AND stream = wanted AND state_version = $3 AND position <= $4 LIMIT 1) AS found`,
    [world, streams, ruleset.stateVersion, upTo],
  );
  const replay = new Replay(ruleset, snapshots);
  const versionOf = (stream: string) => replay.snapshot(stream).version;
  const starts = streams.map((stream) => ({ stream, version: versionOf(stream) }));

  for (let unread = starts; unread.length > 0;) {
    const limit = Math.max(FEWEST_A_STREAM, Math.floor(ROWS_A_ROUND / unread.length));
    const parameters = new Parameters();
    const wanted = parameters.table('wanted', unread, {
      stream: ['text', ({ stream }) => stream],
      version: ['bigint', ({ version }) => version],
    });
    const events = await sql.rows<ReplayedEvent>(
      `SELECT tail.* FROM ${wanted}, LATERAL (
         SELECT stream, version, time, type, schema_version AS "schemaVersion", data FROM events
         WHERE world::bigint = ${parameters.add(world, 'bigint')} AND stream = wanted.stream
           AND version > wanted.version AND position <= ${parameters.add(upTo, 'bigint')}
         ORDER BY version LIMIT ${parameters.add(limit, 'integer')}) AS tail`,
      parameters.values,
    );
    for (const event of events) replay.apply(event);
    unread = unread
      .filter(({ stream, version }) => versionOf(stream) === version + limit)
      .map(({ stream }) => ({ stream, version: versionOf(stream) }));
  }
  return starts.map(({ stream, version }) => ({ entry: replay.entry(stream), snapshotVersion: version }));
}
