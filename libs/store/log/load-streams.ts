import {
  lineagesOf,
  Replay,
  StateRestored,
  WORLD_STREAM,
  type Entity,
  type Entry,
  type EventData,
  type Lineage,
  type ReplayedEvent,
  type Restoration,
  type RestorePoint,
  type Ruleset,
  type Snapshot,
  type Transition,
  type WorldEvent,
} from '@leyline/kernel';
import { Parameters, type Sql } from '../database/sql.js';
import { EventReader } from './event-reader.js';
import { EVENTS_A_SNAPSHOT } from './records.js';

/** An aggregate, and the version of the snapshot that it was loaded from. */
export interface Loaded {
  readonly entry: Entry;
  readonly snapshotVersion: number;
}

interface Tail {
  readonly stream: string;
  readonly events:
    | [
        version: number,
        position: number,
        time: number,
        type: string,
        schemaVersion: number,
        data: EventData,
      ][]
    | null;
}

type Observer = (event: ReplayedEvent & { readonly position: number }, state: Entity | undefined) => void;

/** The command whose event a row is, even if a retcon recorded it. */
const SENT_WITH = `coalesce(data -> 'retold' ->> 'commandId', command_id::text)`;

const THE_END = Number.MAX_SAFE_INTEGER;
const ROWS_A_ROUND = 20_000;
const FEWEST_A_STREAM = 20;

function pointOf({ stream, toVersion }: Restoration): RestorePoint {
  return { stream, version: toVersion };
}

/** Rebuilds aggregates as of one position, in bounded memory however long their streams. */
export class StreamLoader {
  constructor(
    private readonly sql: Sql,
    private readonly world: number,
    private readonly ruleset: Ruleset,
    private readonly upTo = THE_END,
  ) {}

  /** From their snapshots and the events since. */
  async load(streams: readonly string[]): Promise<Loaded[]> {
    return this.from(await this.snapshots(streams), streams);
  }

  /** From their events alone. */
  async replay(streams: readonly string[]): Promise<Entry[]> {
    return (await this.from([], streams)).map(({ entry }) => entry);
  }

  /** As `replay`, but it also throws if time goes back along the events that stand, or passes `now`. */
  async audit(streams: readonly string[], now: number): Promise<Entry[]> {
    if (this.upTo === THE_END) return (await this.pinned()).audit(streams, now);
    const restorations = await this.restorations(streams);
    const lineages = lineagesOf(restorations);
    const times = new Map<string, number>();
    const replay = new Replay(this.ruleset, [], restorations.map(pointOf));
    const check: Observer = ({ stream, version, time }) => {
      if (stream === WORLD_STREAM || lineages.get(stream)?.stands(version) === false) return;
      if (time < (times.get(stream) ?? 0) || time > now)
        throw new Error(`The event ${version} of ${stream} stands, and its time is out of order.`);
      times.set(stream, time);
    };
    await this.applyTails(replay, streams, () => false, check);
    return streams.map((stream) => replay.entry(stream));
  }

  /** Replays streams from their start, and shows each event with the state that it leaves. */
  async trace(streams: readonly string[], see: Observer): Promise<void> {
    if (this.upTo === THE_END) return (await this.pinned()).trace(streams, see);
    const replay = new Replay(this.ruleset, [], await this.restorePoints(streams));
    await this.applyTails(replay, streams, () => false, see);
  }

  /** Of those that an undo or a retcon has touched. */
  async lineages(streams: readonly string[]): Promise<Map<string, Lineage>> {
    return lineagesOf(await this.restorations(streams));
  }

  /** By stream, the versions of its events whose commands also wrote to the `other`. */
  async versionsAlongside(
    pairs: readonly { readonly stream: string; readonly other: string }[],
  ): Promise<Map<string, Set<number>>> {
    const parameters = new Parameters();
    const wanted = parameters.table('wanted', pairs, {
      stream: ['text', ({ stream }) => stream],
      other: ['text', ({ other }) => other],
    });
    const events = `events WHERE world::bigint = ${parameters.add(this.world, 'bigint')}
      AND position <= ${parameters.add(this.upTo, 'bigint')}`;
    const rows = await this.sql.rows<{ stream: string; versions: number[] }>(
      `SELECT wanted.stream, to_json(ARRAY(
         SELECT version FROM ${events} AND stream = wanted.stream
           AND ${SENT_WITH} = ANY (ARRAY(SELECT ${SENT_WITH} FROM ${events} AND stream = wanted.other)))) AS versions
       FROM ${wanted}`,
      parameters.values,
    );
    return new Map(rows.map(({ stream, versions }) => [stream, new Set(versions)]));
  }

  /** What some events, none later than its position, did to their aggregates. */
  async transitions(events: readonly WorldEvent[]): Promise<Map<WorldEvent, Transition>> {
    const streams = [...new Set(events.map(({ stream }) => stream))];
    const first = events.reduce((least, { position }) => Math.min(least, position), THE_END);
    const points = events.flatMap(({ stream, version }) => [
      { stream, version: version - 1 },
      { stream, version },
    ]);
    const replayOf = await this.replays(await this.snapshots(streams, first - 1), streams, points);
    return new Map(
      events.map((event) => {
        const { stream, version } = event;
        const replay = replayOf(stream);
        return [event, { before: replay.keptAt(stream, version - 1), after: replay.keptAt(stream, version) }];
      }),
    );
  }

  private async restorePoints(streams: readonly string[]): Promise<RestorePoint[]> {
    return (await this.restorations(streams)).map(pointOf);
  }

  private async restorations(streams: readonly string[]): Promise<Restoration[]> {
    type Place = 'stream' | 'position' | 'version';
    // The type is written out, or the planner could not tell that the partial index applies.
    const rows = await this.sql.rows<Pick<Restoration, Place> & { data: Omit<Restoration, Place> }>(
      `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT stream, position, version, data FROM events
         WHERE world::numeric = $1 AND stream = wanted AND type = 'StateRestored' AND position <= $3
         OFFSET 0) AS found`,
      [this.world, streams, this.upTo],
    );
    return rows.map(({ data, ...place }) => ({ ...data, ...place }));
  }

  private async from(snapshots: readonly Snapshot[], streams: readonly string[]): Promise<Loaded[]> {
    const versions = new Map(snapshots.map(({ stream, version }) => [stream, version]));
    const replayOf = await this.replays(snapshots, streams, []);
    return streams.map((stream) => ({
      entry: replayOf(stream).entry(stream),
      snapshotVersion: versions.get(stream) ?? 0,
    }));
  }

  /** A stream that turns out to hold an undo is replayed again from its start. */
  private async replays(
    snapshots: readonly Snapshot[],
    streams: readonly string[],
    kept: readonly RestorePoint[],
  ): Promise<(stream: string) => Replay> {
    const replay = new Replay(this.ruleset, snapshots, kept);
    const others = streams.filter((stream) => stream !== WORLD_STREAM);
    if (others.length < streams.length) await this.applyWorldTail(replay);
    const undone = await this.applyTails(replay, others, ({ type }) => type === StateRestored.type);
    const again = undone.size > 0 ? await this.replayUndone([...undone], kept) : replay;
    return (stream) => (undone.has(stream) ? again : replay);
  }

  /** The world's own stream is never restored, and each of its ticks leaves nothing of the one before. */
  private async applyWorldTail(replay: Replay): Promise<void> {
    const { upTo } = this;
    const events = new EventReader(this.sql, this.world, this.ruleset);
    const tail = await events.following([replay.snapshot(WORLD_STREAM)], upTo, EVENTS_A_SNAPSHOT);
    for (const event of tail) replay.apply(event);
    const after = tail[EVENTS_A_SNAPSHOT - 1]?.position;
    if (after === undefined) return;
    for await (const page of events.pages({ stream: WORLD_STREAM, after, upTo, ticks: 'last' }))
      for (const event of page) replay.skipTo(event);
  }

  private async replayUndone(streams: readonly string[], kept: readonly RestorePoint[]): Promise<Replay> {
    // An undo committed between the two reads below would have no restore point.
    if (this.upTo === THE_END) return (await this.pinned()).replayUndone(streams, kept);
    const replay = new Replay(this.ruleset, [], [...kept, ...(await this.restorePoints(streams))]);
    await this.applyTails(replay, streams, () => false);
    return replay;
  }

  private async pinned(): Promise<StreamLoader> {
    const [last] = await this.sql.rows<{ position: number }>(
      'SELECT position FROM events WHERE world = $1 ORDER BY position DESC LIMIT 1',
      [this.world],
    );
    return new StreamLoader(this.sql, this.world, this.ruleset, last?.position ?? 0);
  }

  async snapshots(streams: readonly string[], upTo = this.upTo): Promise<Snapshot[]> {
    const rows = await this.sql.rows<{ stream: string; version: number; state: Entity | null }>(
      `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT stream, version, state FROM snapshots
         WHERE world = $1 AND stream = wanted AND state_version = $3 AND position <= $4 LIMIT 1) AS found`,
      [this.world, streams, this.ruleset.stateVersion, upTo],
    );
    return rows.map(({ stream, version, state }) => ({ stream, version, state: state ?? undefined }));
  }

  /** Returns the streams that it gave up on, at an event for which `stops`. */
  private async applyTails(
    replay: Replay,
    streams: readonly string[],
    stops: (event: ReplayedEvent) => boolean,
    see?: Observer,
  ): Promise<Set<string>> {
    const stopped = new Set<string>();
    for (let unread = streams.map((stream) => replay.snapshot(stream)); unread.length > 0;) {
      const limit = Math.max(FEWEST_A_STREAM, Math.floor(ROWS_A_ROUND / unread.length));
      for (const { stream, events } of await this.tails(unread, limit)) {
        for (const [version, position, time, type, schemaVersion, data] of events ?? []) {
          const event = { stream, version, position, time, type, schemaVersion, data };
          if (stops(event)) {
            stopped.add(stream);
            break;
          }
          replay.apply(event);
          see?.(event, replay.snapshot(stream).state);
        }
      }
      unread = unread
        .filter(({ stream, version }) => replay.snapshot(stream).version === version + limit)
        .map(({ stream }) => replay.snapshot(stream));
    }
    return stopped;
  }

  /** One document for each stream is read several times faster than a row for each event. */
  private tails(after: readonly Snapshot[], limit: number): Promise<Tail[]> {
    const parameters = new Parameters();
    const wanted = parameters.table('wanted', after, {
      stream: ['text', ({ stream }) => stream],
      version: ['bigint', ({ version }) => version],
    });
    return this.sql.rows(
      `SELECT wanted.stream, (
         SELECT '[' || string_agg(concat('[', version, ',', position, ',', time, ',', to_json(type), ',', schema_version, ',', data, ']'), ',') || ']'
         FROM (SELECT version, position, time, type, schema_version, data FROM events
         WHERE world::bigint = ${parameters.add(this.world, 'bigint')} AND stream = wanted.stream
           AND version > wanted.version AND position <= ${parameters.add(this.upTo, 'bigint')}
         ORDER BY version LIMIT ${parameters.add(limit, 'integer')}) AS tail)::json AS events
       FROM ${wanted}`,
      parameters.values,
      'prepared',
    );
  }
}
