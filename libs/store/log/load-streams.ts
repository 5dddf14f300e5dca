import { isDeepStrictEqual } from 'node:util';
import {
  grouped,
  type Lineage,
  Replay,
  WORLD_STREAM,
  type Entity,
  type Entry,
  type RestorePoint,
  type Ruleset,
  type Snapshot,
  type Transition,
  type WorldEvent,
} from '@leyline/kernel';
import { inPages, pageSize, Parameters, type Sql } from '../database/sql.js';
import { searchesAStatement } from './bisection.js';
import { EventReader } from './event-reader.js';
import { readLineages } from './restorations.js';
import { EVENTS_A_SNAPSHOT, Snapshots, type VersionSpan } from './snapshots.js';
import { readStandings, type StandingsScope, type Standing } from './standings.js';
import { TailReader, type Tail, type TailEvent } from './tails.js';

/** An aggregate, and the version of the snapshot that it was loaded from. */
export interface Loaded {
  readonly entry: Entry;
  readonly snapshotVersion: number;
}

interface Watcher {
  /** Hears of the events that are about to be shown. */
  expect?(spans: readonly VersionSpan[]): Promise<void>;
  see(event: TailEvent, state: Entity | undefined): void;
}

/** A tail, and how far it has been replayed. */
interface Replaying {
  readonly stream: string;
  readonly tail: Tail;
  readonly replay: Replay;
}

/** The command whose event a row is, even if a retcon recorded it. */
const SENT_WITH = `coalesce(data -> 'retold' ->> 'commandId', command_id::text)`;

const ROWS_A_ROUND = 20_000;
const FEWEST_A_STREAM = 20;

function keyOf({ stream, version }: RestorePoint): string {
  return `${stream} ${version}`;
}

function asStored(state: Entity | undefined): unknown {
  return JSON.parse(JSON.stringify(state ?? null));
}

/** Rebuilds aggregates as of one position, in bounded memory however long their streams. */
export class StreamLoader {
  private readonly fromSnapshots: TailReader;
  private readonly fromStart: TailReader;

  constructor(
    private readonly sql: Sql,
    private readonly world: number,
    private readonly ruleset: Ruleset,
    private readonly upTo = Number.MAX_SAFE_INTEGER,
  ) {
    this.fromSnapshots = new TailReader(sql, world, ruleset.stateVersion);
    this.fromStart = new TailReader(sql, world, null);
  }

  /** From their snapshots and the events since. */
  async load(streams: readonly string[]): Promise<Loaded[]> {
    const replayed = await this.replayed(await this.fromSnapshots.toPosition(streams, this.upTo));
    return replayed.map(({ stream, tail, replay }) => ({
      entry: replay.entry(stream),
      snapshotVersion: tail.start.version,
    }));
  }

  /** From their events alone, which a `watcher` is shown one by one, each with the state that it leaves. */
  async replay(streams: readonly string[], watcher?: Watcher): Promise<Entry[]> {
    const replayed = await this.replayed(await this.fromStart.toPosition(streams, this.upTo), [], watcher);
    return replayed.map(({ stream, replay }) => replay.entry(stream));
  }

  /**
   * As `replay`, but it throws if time goes back along the events that stand, or passes `now`. It also names the streams
   * that have a snapshot, however old, of another state than their events give.
   */
  async audit(
    streams: readonly string[],
    now: number,
  ): Promise<{ entries: Entry[]; misstated: Set<string> }> {
    const lineages = await this.lineages(streams);
    const snapshots = new Snapshots(this.sql, this.world, this.ruleset.stateVersion);
    const [times, misstated] = [new Map<string, number>(), new Set<string>()];
    let expected = new Map<string, Snapshot>();
    const entries = await this.replay(streams, {
      async expect(spans) {
        expected = new Map((await snapshots.within(spans)).map((each) => [keyOf(each), each]));
      },
      see(event, state) {
        const { stream, version, time } = event;
        const snapshot = expected.get(keyOf(event));
        if (snapshot && !isDeepStrictEqual(snapshot.state ?? null, asStored(state))) misstated.add(stream);
        if (stream === WORLD_STREAM || lineages.get(stream)?.stands(version) === false) return;
        if (time < (times.get(stream) ?? 0) || time > now)
          throw new Error(`The event ${version} of ${stream} stands, and its time is out of order.`);
        times.set(stream, time);
      },
    });
    return { entries, misstated };
  }

  /** Each from the last snapshot before it, in the order of `points`. */
  async statesAt(points: readonly RestorePoint[]): Promise<Snapshot[]> {
    if (points.length === 0) return [];
    const blockOf = ({ stream, version }: RestorePoint) =>
      keyOf({ stream, version: Math.floor(version / EVENTS_A_SNAPSHOT) });
    const spans = [...grouped(points, blockOf).values()].flatMap((near) => {
      const versions = near.map(({ version }) => version);
      const [after, upTo] = [Math.min(...versions), Math.max(...versions)];
      return near.slice(0, 1).map(({ stream }) => ({ stream, after, upTo }));
    });
    const tails = await this.fromSnapshots.through(spans);
    // Of those that start together, the longest passes through the others.
    const longest = new Map(tails.toSorted((a, b) => a.end - b.end).map((tail) => [keyOf(tail.start), tail]));
    const replayed = await this.replayed([...longest.values()], points);
    const byStart = new Map(replayed.map(({ tail, replay }) => [keyOf(tail.start), replay]));
    const byBlock = new Map(
      tails.map(({ start, end }) => [blockOf({ ...start, version: end }), byStart.get(keyOf(start))]),
    );
    return points.map(({ stream, version }) => ({
      stream,
      version,
      state: byBlock.get(blockOf({ stream, version }))?.keptAt(stream, version),
    }));
  }

  /** What some events did to their aggregates. */
  async transitions(events: readonly WorldEvent[]): Promise<Map<WorldEvent, Transition>> {
    const states = await this.statesAt(
      events.flatMap(({ stream, version }) =>
        [version - 1, version].map((each) => ({ stream, version: each })),
      ),
    );
    return new Map(
      events.map((event, index) => [
        event,
        { before: states[2 * index]?.state, after: states[2 * index + 1]?.state },
      ]),
    );
  }

  /** Of those that an undo or a retcon has touched. */
  lineages(streams: readonly string[]): Promise<Map<string, Lineage>> {
    return readLineages(this.sql, this.world, streams, { spans: [{ after: 0, upTo: this.upTo }] });
  }

  /** Of each stream in turn, the last event that stands and took place by a time. Not for the world's own. */
  standingBy(streams: readonly string[], time: number, scope?: StandingsScope): Promise<Standing[]> {
    return inPages(streams, searchesAStatement(this.sql), (page) =>
      readStandings(this.sql, this.world, page, { position: this.upTo, time }, scope),
    );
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

  /** Each replay keeps the states at those of the `points` that it passes. */
  private async replayed(
    tails: readonly Tail[],
    points: readonly RestorePoint[] = [],
    watcher?: Watcher,
  ): Promise<Replaying[]> {
    const restoredBy = ({ start: { stream }, restored }: Tail) =>
      restored.map((version) => ({ stream, version }));
    const behind = tails.flatMap((tail) =>
      restoredBy(tail).filter(({ version }) => version < tail.start.version),
    );
    const earlier = grouped(await this.statesAt(behind), ({ stream }) => stream);
    const kept = grouped(points, ({ stream }) => stream);
    const all = tails.map((tail) => {
      const { stream } = tail.start;
      const starts = [...(earlier.get(stream) ?? []), tail.start];
      const replay = new Replay(this.ruleset, starts, [...(kept.get(stream) ?? []), ...restoredBy(tail)]);
      return { stream, tail, replay };
    });
    if (!watcher)
      for (const own of all.filter(({ stream }) => stream === WORLD_STREAM)) await this.skipTicks(own);
    await this.applyTails(all, watcher);
    return all;
  }

  /** The world's own stream is never restored, and each of its ticks leaves nothing of the one before. */
  private async skipTicks({ stream, tail: { start, end, after, upTo }, replay }: Replaying): Promise<void> {
    if (end - start.version <= EVENTS_A_SNAPSHOT) return;
    const events = new EventReader(this.sql, this.world, this.ruleset);
    for await (const page of events.pages({ stream, after, upTo, ticks: 'last' }))
      for (const event of page) replay.skipTo(event);
  }

  private async applyTails(all: readonly Replaying[], watcher?: Watcher): Promise<void> {
    const restOf = ({ stream, tail, replay }: Replaying) => ({
      stream,
      after: replay.snapshot(stream).version,
      upTo: tail.end,
    });
    const isUnfinished = ({ stream, tail, replay }: Replaying) => replay.snapshot(stream).version < tail.end;
    const rows = pageSize(this.sql, ROWS_A_ROUND);
    for (let rest = all.filter(isUnfinished); rest.length > 0; rest = rest.filter(isUnfinished)) {
      const unread = rest.slice(0, Math.ceil(rows / FEWEST_A_STREAM));
      const limit = Math.ceil(rows / unread.length);
      const spans = unread.map(restOf);
      await watcher?.expect?.(spans.map((span) => ({ ...span, upTo: span.after + limit })));
      const pages = await this.fromStart.events(spans, limit);
      unread.forEach(({ stream, tail, replay }, index) => {
        const events = pages[index] ?? [];
        if (events.length === 0) throw new Error(`The stream ${stream} lacks its event ${tail.end}.`);
        for (const event of events) {
          replay.apply(event);
          watcher?.see(event, replay.snapshot(stream).state);
        }
      });
    }
  }
}
