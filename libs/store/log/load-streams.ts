import {
  Replay,
  StateRestored,
  type Entity,
  type Entry,
  type ReplayedEvent,
  type RestorePoint,
  type Ruleset,
  type Snapshot,
} from '@leyline/kernel';
import { Parameters, type Sql } from '../database/sql.js';

/** An aggregate, and the version of the snapshot that it was loaded from. */
export interface Loaded {
  readonly entry: Entry;
  readonly snapshotVersion: number;
}

const THE_END = Number.MAX_SAFE_INTEGER;
const ROWS_A_ROUND = 20_000;
const FEWEST_A_STREAM = 20;

/** Rebuilds aggregates as of one position, in bounded memory however long their streams. */
export class StreamLoader {
  constructor(
    private readonly sql: Sql,
    private readonly world: number,
    private readonly ruleset: Ruleset,
    private readonly upTo = THE_END,
  ) {}

  /** From their snapshots and the events since. One with an undo among those is replayed from its start. */
  async load(streams: readonly string[]): Promise<Loaded[]> {
    const replay = new Replay(this.ruleset, await this.snapshots(streams));
    const starts = streams.map((stream) => replay.snapshot(stream));
    const undone = await this.applyTails(replay, streams, ({ type }) => type === StateRestored.type);
    const replayed = new Map((await this.replay([...undone])).map((entry) => [entry.stream, entry]));
    return starts.map(({ stream, version }) => ({
      entry: replayed.get(stream) ?? replay.entry(stream),
      snapshotVersion: version,
    }));
  }

  /** From their events alone. */
  async replay(streams: readonly string[]): Promise<Entry[]> {
    if (streams.length === 0) return [];
    // An undo committed between the two reads below would have no restore point.
    if (this.upTo === THE_END) return (await this.pinned()).replay(streams);
    const replay = new Replay(this.ruleset, [], await this.restorePoints(streams));
    await this.applyTails(replay, streams, () => false);
    return streams.map((stream) => replay.entry(stream));
  }

  restorePoints(streams: readonly string[]): Promise<RestorePoint[]> {
    return this.sql.rows(
      `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT stream, data -> 'toVersion' AS version FROM events
         WHERE world::bigint = $1 AND stream = wanted AND type = $3 AND position <= $4 OFFSET 0) AS found`,
      [this.world, streams, StateRestored.type, this.upTo],
    );
  }

  private async pinned(): Promise<StreamLoader> {
    const [last] = await this.sql.rows<{ position: number }>(
      'SELECT position FROM events WHERE world = $1 ORDER BY position DESC LIMIT 1',
      [this.world],
    );
    return new StreamLoader(this.sql, this.world, this.ruleset, last?.position ?? 0);
  }

  private async snapshots(streams: readonly string[]): Promise<Snapshot[]> {
    const rows = await this.sql.rows<{ stream: string; version: number; state: Entity | null }>(
      `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT stream, version, state FROM snapshots
         WHERE world = $1 AND stream = wanted AND state_version = $3 AND position <= $4 LIMIT 1) AS found`,
      [this.world, streams, this.ruleset.stateVersion, this.upTo],
    );
    return rows.map(({ stream, version, state }) => ({ stream, version, state: state ?? undefined }));
  }

  /** Returns the streams that it gave up on, at an event for which `stops`. */
  private async applyTails(
    replay: Replay,
    streams: readonly string[],
    stops: (event: ReplayedEvent) => boolean,
  ): Promise<Set<string>> {
    const stopped = new Set<string>();
    for (let unread = streams.map((stream) => replay.snapshot(stream)); unread.length > 0;) {
      const limit = Math.max(FEWEST_A_STREAM, Math.floor(ROWS_A_ROUND / unread.length));
      for (const event of await this.tails(unread, limit)) {
        if (stops(event)) stopped.add(event.stream);
        if (!stopped.has(event.stream)) replay.apply(event);
      }
      unread = unread
        .filter(({ stream, version }) => replay.snapshot(stream).version === version + limit)
        .map(({ stream }) => replay.snapshot(stream));
    }
    return stopped;
  }

  private tails(after: readonly Snapshot[], limit: number): Promise<ReplayedEvent[]> {
    const parameters = new Parameters();
    const wanted = parameters.table('wanted', after, {
      stream: ['text', ({ stream }) => stream],
      version: ['bigint', ({ version }) => version],
    });
    return this.sql.rows(
      `SELECT tail.* FROM ${wanted}, LATERAL (
         SELECT stream, version, time, type, schema_version AS "schemaVersion", data FROM events
         WHERE world::bigint = ${parameters.add(this.world, 'bigint')} AND stream = wanted.stream
           AND version > wanted.version AND position <= ${parameters.add(this.upTo, 'bigint')}
         ORDER BY version LIMIT ${parameters.add(limit, 'integer')}) AS tail`,
      parameters.values,
    );
  }
}
