import type { States } from '../decision/states.js';
import { lostKey } from '../journal/journal.js';
import { WORLD_STREAM } from '../kind.js';
import type { Entry } from '../model/model.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import type { Archive } from './archive.js';
import type { Decisions } from './decisions.js';
import { checkEventsRead } from './limits.js';
import { TrackedStream } from './tracked-stream.js';
import type { DecisionQueue } from './decision-queue.js';
import { Windows } from './windows.js';

const STREAMS_A_READ = 200;

/** The streams that a retcon has needed. It loads of each no more than it must, and queues the decisions that it so finds. */
export class TrackedStreams {
  /** The new story's clock. */
  now: number;
  private readonly trackedStreams = new Map<string, TrackedStream>();
  /** By tag, all that may have it at some moment of either story. */
  private readonly bearers = new Map<string, Set<string>>();
  private readonly searched = new Set<string>();
  /** By stream, the keys by which a decision would have read it while it differs: its name, and its tags in both stories. */
  private readonly keysOf = new Map<string, readonly string[]>();
  private readonly differing = new Map<string, number>();
  private readonly watched = new Set<string>();
  private readonly windows: Windows;
  private eventsRead = 0;
  private hasAll = false;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly archive: Archive,
    private readonly decisions: Decisions,
    private readonly turns: DecisionQueue,
    private readonly since: number,
  ) {
    this.now = since;
    this.windows = new Windows(ruleset, archive);
  }

  get all(): TrackedStream[] {
    return [...this.trackedStreams.values()];
  }

  get anyDiffers(): boolean {
    return this.keysOf.size > 0;
  }

  /** Undefined unless it is loaded up to now. */
  get(stream: string): TrackedStream | undefined {
    const tracked = this.trackedStreams.get(stream) ?? (this.hasAll ? this.unwritten(stream) : undefined);
    return tracked && tracked.horizon > this.now ? tracked : undefined;
  }

  differs(key: string): boolean {
    return this.differing.has(key);
  }

  /** The new story's states, for one decision. No timer is overdue in them: the retcon fires each in its turn. */
  states(read: Set<string>): States {
    const entries = new Map<string, Entry>();
    return {
      entry: (stream) => {
        read.add(stream);
        const tracked = entries.has(stream) ? undefined : this.get(stream);
        if (tracked) entries.set(stream, { ...tracked.entry(), due: null });
        return entries.get(stream);
      },
      tagged: (tag) => {
        read.add(tag);
        const trackedStreams = [...(this.bearers.get(tag) ?? [])].map((stream) => this.get(stream));
        if (!this.searched.has(tag) || !trackedStreams.every((tracked) => tracked !== undefined))
          return undefined;
        return trackedStreams
          .filter((tracked) => tracked.entry().tags.includes(tag))
          .map(({ stream }) => stream);
      },
    };
  }

  async search(tag: string): Promise<void> {
    if (!this.searched.has(tag)) {
      // In this order, a world that moves on during a preview cannot take the tag from a stream unseen.
      const bearers = await this.archive.tagged(tag);
      const lost = await this.archive.readings([lostKey(tag)], this.since);
      for (const stream of [...bearers, ...lost.map(({ by }) => by)]) this.mayBear(tag, stream);
      this.searched.add(tag);
    }
    await this.load([...(this.bearers.get(tag) ?? [])]);
  }

  /** As far as `until`: this second, or the end. */
  async load(streams: readonly string[], until = this.now): Promise<void> {
    const wanted = [...new Set(streams)].filter((stream) => {
      const horizon = this.get(stream)?.horizon ?? -1;
      return horizon <= until && horizon < Infinity;
    });
    for (let start = 0; start < wanted.length; start += STREAMS_A_READ) {
      const windows = await this.windows.of(wanted.slice(start, start + STREAMS_A_READ), this.now, until);
      const unread = windows.map((window) => {
        const horizon = this.get(window.before.stream)?.horizon ?? 0;
        return { ...window, events: window.events.filter(({ time }) => time >= horizon) };
      });
      const events = unread.flatMap((window) => window.events);
      checkEventsRead((this.eventsRead += events.length));
      const decisionOf = await this.decisions.of(events);
      for (const event of events) this.turns.add(decisionOf(event));
      for (const window of unread) {
        const { stream } = window.before;
        const tracked = this.get(stream) ?? new TrackedStream(this.ruleset.modelOf(stream), window);
        this.trackedStreams.set(stream, tracked);
        tracked.extend(window, decisionOf);
        tracked.catchUp();
      }
    }
  }

  /** For a change that any decision may depend on. */
  async loadAll(): Promise<void> {
    if (this.hasAll) return;
    for await (const streams of this.archive.streams())
      await this.load(
        streams.filter((stream) => stream !== WORLD_STREAM),
        Infinity,
      );
    // Where the journal kept no readings, it does not know who lost a tag.
    for (const { stream, model, events, state } of this.trackedStreams.values()) {
      for (const each of [state, ...events.map(({ after }) => after)])
        for (const tag of model.entry(stream, 0, each).tags) this.mayBear(tag, stream);
    }
    this.hasAll = true;
  }

  /** Compares the two stories where they may have changed, and finds what a difference may reach. */
  async compare(trackedStreams: readonly TrackedStream[]): Promise<void> {
    for (const tracked of trackedStreams) {
      const { stream, model } = tracked;
      tracked.compare();
      for (const key of this.keysOf.get(stream) ?? []) this.count(key, -1);
      this.keysOf.delete(stream);
      if (!tracked.differs) continue;
      const { tags } = tracked.entry();
      const keys = [stream, ...tags, ...model.entry(stream, 0, tracked.oldState).tags];
      this.keysOf.set(stream, keys);
      for (const key of keys) this.count(key, 1);
    }
    const parted = trackedStreams.filter(({ hasParted }) => hasParted).map(({ stream }) => stream);
    await this.load(parted, Infinity);
    await this.watch(parted.flatMap((stream) => this.keysOf.get(stream) ?? []));
  }

  mayBear(tag: string, stream: string): void {
    this.bearers.set(tag, (this.bearers.get(tag) ?? new Set<string>()).add(stream));
  }

  private async watch(keys: readonly string[]): Promise<void> {
    const unwatched = [...new Set(keys)].filter((key) => !this.watched.has(key));
    if (unwatched.length === 0) return;
    for (const key of unwatched) this.watched.add(key);
    const readings = await this.archive.readings(unwatched, this.now);
    const readers = await this.decisions.at(readings.map(({ by }) => by));
    for (const { key, by } of readings) readers.get(by)?.reads.add(key);
    for (const reader of readers.values()) this.turns.add(reader);
  }

  private count(key: string, change: number): void {
    const count = (this.differing.get(key) ?? 0) + change;
    if (count > 0) this.differing.set(key, count);
    else this.differing.delete(key);
  }

  private unwritten(stream: string): TrackedStream {
    const before = { stream, version: 0, state: undefined };
    const tracked = new TrackedStream(this.ruleset.modelOf(stream), {
      before,
      events: [],
      nextTime: Infinity,
      headVersion: 0,
    });
    this.trackedStreams.set(stream, tracked);
    return tracked;
  }
}
