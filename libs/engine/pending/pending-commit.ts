import { randomInt } from 'node:crypto';
import {
  CORRECTION_TYPES,
  ClockSet,
  digested,
  earliestMomentOf,
  journalled,
  restoredVersion,
  RULES_STREAM,
  seededDice,
  Simulation,
  Unloaded,
  type DueTimer,
  type Conditions,
  type DueTimers,
  type Entry,
  type Erasure,
  type Journal,
  type JournalEntry,
  type Origin,
  type Ruleset,
  type WorldSetup,
} from '@leyline/kernel';
import {
  isSnapshotDue,
  type CallersKey,
  type Commit,
  type Job,
  type Loaded,
  type StoredClock,
  type StoredSeed,
  type StreamTag,
  type WorldLog,
  type WriterState,
} from '@leyline/store';
import type { WriterCache } from './aggregate-cache.js';

/** A chunk of an advance ends once its commit holds this many events. */
export const EVENTS_A_CHUNK = 1000;
/** A chunk of an advance, with the world's own streams. */
const STREAMS_A_LOAD = EVENTS_A_CHUNK + 2;

function tagsOnlyIn(entry: Entry, other: Entry): StreamTag[] {
  return entry.tags.filter((tag) => !other.tags.includes(tag)).map((tag) => ({ stream: entry.stream, tag }));
}

interface Change {
  readonly before: Entry;
  readonly after: Entry;
  readonly snapshotVersion: number;
}

/** What a commit needs of the one before it, while that is still being written. */
interface Unwritten {
  readonly changed: ReadonlyMap<string, Loaded>;
  readonly timersFrom: DueTimer | undefined;
  readonly written: Promise<unknown>;
}

/** The decisions of one transaction: it loads what they ask for, and works out what to write. */
export class PendingCommit {
  readonly simulation: Simulation;
  readonly conditions: Conditions;
  /** What the simulation's traces give is added at the commit. */
  readonly journal: Journal = { entries: [], notes: [], readings: [] };
  /** As they were before the commit. Holding them here keeps the cache from dropping one in mid-decision. */
  private readonly loaded = new Map<string, Loaded>();
  private readonly tags = new Map<string, readonly string[]>();
  private readonly changedJobs = new Map<string, Job>();
  /** The seed of the dice after this commit, if it is a new one. */
  private nextSeed: StoredSeed | undefined;
  /** The world's name after this commit, if it is a new one. */
  name: string | undefined;
  private revision: number;
  /** How far through the timers its chunk of an advance came. */
  reached: DueTimer | undefined;
  /** The clock as the commit found it. It is read only if it runs, or is to be set. */
  clock: StoredClock | undefined;
  /** The tick that has brought the simulation to the present, which a reader of the log will not find there. */
  unwrittenTick: JournalEntry | undefined;
  /** Idempotency keys that were taken for new without a look. The commit counts only if they are. */
  newKeys: readonly CallersKey[] = [];
  /** What it rewrites of the past. */
  erasure: Erasure | undefined;
  private running: Job | null;
  private eventsCounted = 0;
  private sealed: readonly Change[] | undefined;

  constructor(
    readonly setup: WorldSetup<Ruleset>,
    readonly log: WorldLog,
    readonly base: WriterState,
    private readonly writerCache: WriterCache,
    private readonly previous?: Unwritten,
  ) {
    const stored = {
      entry: (stream: string) => this.held(stream)?.entry,
      tagged: (tag: string) => this.tags.get(tag),
    };
    this.conditions = { setup, dice: seededDice(base.seed.seed) };
    this.simulation = new Simulation(this.conditions, stored, base, new Date().toISOString());
    this.running = base.job;
    this.revision = base.revision + 1;
  }

  /** The advance under way, with the events so far of this commit counted in. */
  get job(): Job | null {
    const job = this.running;
    const events = this.simulation.events
      .slice(this.eventsCounted)
      .filter(({ commandId }) => commandId === job?.id);
    this.eventsCounted = this.simulation.events.length;
    const last = events.at(-1);
    if (job && last) {
      const digest = digested(this.setup.ruleset, job.digest, events);
      this.saveJob({
        ...job,
        time: last.time,
        position: last.position,
        eventCount: job.eventCount + events.length,
        digest,
      });
    }
    return this.running;
  }

  get jobOrigin(): Origin | undefined {
    return this.running ? { commandId: this.running.id, actor: this.running.actor } : undefined;
  }

  saveJob(job: Job): void {
    this.changedJobs.set(job.id, job);
    this.running = job.state === 'running' ? job : null;
  }

  /** For an advance that has ended, and of which no one will ask. */
  forgetJob({ id }: Job): void {
    this.changedJobs.delete(id);
  }

  /** Whether it has begun an advance, and left that to be carried on. */
  get leavesAdvance(): boolean {
    return this.running !== null && this.running.id !== this.base.job?.id;
  }

  /** Gives the function that takes back all that is decided from here on. */
  savepoint(): () => void {
    const { simulation, journal, job, reached, unwrittenTick } = this;
    const [mark, entries, jobs] = [simulation.mark(), journal.entries.length, [...this.changedJobs]];
    return () => {
      simulation.takeBack(mark);
      journal.entries.length = entries;
      this.changedJobs.clear();
      for (const [id, changed] of jobs) this.changedJobs.set(id, changed);
      [this.running, this.eventsCounted] = [job, mark.events];
      [this.reached, this.unwrittenTick] = [reached, unwrittenTick];
    };
  }

  /** The earliest timer of the aggregates that it has changed, or Infinity. */
  get soonestDue(): number {
    let soonest = Infinity;
    for (const { due } of this.simulation.states.changed.values())
      soonest = Math.min(soonest, due ?? Infinity);
    return soonest;
  }

  /** The real moment from which a reader could see a later time without this commit than with it. */
  get deadline(): number | undefined {
    const { clock, simulation } = this;
    if (!clock || simulation.events.some(({ type }) => CORRECTION_TYPES.includes(type))) return undefined;
    const stops = this.running !== null || simulation.events.some(({ type }) => type === ClockSet.type);
    const unreached = stops ? simulation.time + 1 : this.soonestDue;
    const moment = unreached < (clock.due ?? Infinity) ? earliestMomentOf(unreached, clock) : Infinity;
    return moment < Infinity ? moment : undefined;
  }

  /** Revisions start afresh with a seed, so that none which a restore took back can come round again. */
  changeSeed(seed: StoredSeed): void {
    this.nextSeed = seed;
    this.revision = randomInt(2 ** 47);
  }

  /** The rules come with whatever is loaded first, since every decision needs them. */
  async load(streams: readonly string[]): Promise<void> {
    const missing = [...new Set([RULES_STREAM, ...streams].filter((stream) => !this.held(stream)))];
    for (let start = 0; start < missing.length; start += STREAMS_A_LOAD) {
      for (const loaded of await this.log.load(missing.slice(start, start + STREAMS_A_LOAD))) {
        this.loaded.set(loaded.entry.stream, loaded);
        this.writerCache.set(loaded);
      }
    }
  }

  /** The first of the timers that were due by a time when the commit began. */
  async dueTimers(by: number, limit: number): Promise<DueTimers> {
    const { due, stream } = this.previous?.timersFrom ?? { due: this.base.time, stream: '' };
    const stored = await this.log.dueTimers(due, by, limit, stream);
    return { ...stored, unindexed: [...(this.previous?.changed.keys() ?? [])] };
  }

  /** Runs a step of the simulation, loading what it turns out to need. */
  async run<T>(step: () => T): Promise<T> {
    for (;;) {
      try {
        return step();
      } catch (thrown) {
        if (!(thrown instanceof Unloaded)) throw thrown;
        await this.load(thrown.streams);
        if (thrown.tags.length > 0) await this.previous?.written;
        for (const tag of thrown.tags) this.tags.set(tag, await this.log.tagged(tag));
      }
    }
  }

  get writes(): boolean {
    return this.simulation.events.length + this.journal.entries.length + this.changedJobs.size > 0;
  }

  commit(): Commit {
    const { simulation, journal, job } = this;
    const { notes, readings } = journalled(simulation.traces);
    const changes = this.changes();
    const ended = [...this.changedJobs.values()].filter(({ state }) => state !== 'running');
    return {
      expectedRevision: this.base.revision,
      revision: this.revision,
      head: simulation,
      stateVersion: this.setup.ruleset.stateVersion,
      events: simulation.events,
      serialised: simulation.serialised,
      journal: {
        ...journal,
        notes: notes.concat(journal.notes),
        readings: readings.concat(journal.readings),
      },
      name: this.name,
      erasure: this.erasure,
      seeds: this.nextSeed && [this.nextSeed],
      // An advance that ends must be written before the next one, as only one may be running.
      jobs: job && this.changedJobs.has(job.id) ? [...ended, job] : ended,
      timers: changes.filter(({ before, after }) => after.due !== before.due).map(({ after }) => after),
      tagsAdded: changes.flatMap(({ before, after }) => tagsOnlyIn(after, before)),
      tagsRemoved: changes.flatMap(({ before, after }) => tagsOnlyIn(before, after)),
      snapshots: changes
        .filter(({ after, snapshotVersion }) => snapshotVersion === after.version)
        .map(({ after }) => after),
    };
  }

  /** Call once the commit is certain. Returns where the world then stands. */
  committed(): WriterState {
    for (const loaded of this.changed().values()) this.writerCache.set(loaded);
    return this.end();
  }

  /** The commit after this one, to be decided while this is `written`. It counts only if this does. */
  successor(written: Promise<unknown>): PendingCommit {
    const unwritten = { changed: this.changed(), timersFrom: this.reached, written };
    return new PendingCommit(this.setup, this.log, this.end(), this.writerCache, unwritten);
  }

  private changed(): Map<string, Loaded> {
    return new Map(
      this.changes().map(({ after, snapshotVersion }) => [after.stream, { entry: after, snapshotVersion }]),
    );
  }

  private end(): WriterState {
    const { position, time } = this.simulation;
    const seed = this.nextSeed ?? this.base.seed;
    const { commandId } = this.simulation.events.at(-1) ?? this.base;
    return { ...this.base, position, time, seed, commandId, revision: this.revision, job: this.job };
  }

  /** Worked out once, when all is decided. */
  private changes(): readonly Change[] {
    if (this.sealed) return this.sealed;
    // Without a snapshot after it, each load would have to follow such a restoration to an earlier one.
    const reachingBack = new Set(
      this.simulation.events
        .filter(
          (event) =>
            (restoredVersion(event) ?? Infinity) < (this.loaded.get(event.stream)?.snapshotVersion ?? 0),
        )
        .map(({ stream }) => stream),
    );
    return (this.sealed = [...this.simulation.states.changed.values()].map((after) => {
      const held = this.loaded.get(after.stream);
      if (!held) throw new Error(`${after.stream} changed without being loaded.`);
      const snapshotIsDue = reachingBack.has(after.stream) || isSnapshotDue(held.snapshotVersion, after);
      return {
        before: held.entry,
        after,
        snapshotVersion: snapshotIsDue ? after.version : held.snapshotVersion,
      };
    }));
  }

  private held(stream: string): Loaded | undefined {
    let loaded = this.loaded.get(stream);
    if (!loaded && (loaded = this.previous?.changed.get(stream) ?? this.writerCache.get(stream)))
      this.loaded.set(stream, loaded);
    return loaded;
  }
}
