import { clamp } from '../clamp.js';
import { grouped } from '../grouped.js';
import { idIn } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import type { Model } from '../model/model.js';
import type { Snapshot } from '../ruleset/replay.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import type { Archive, Outline } from './archive.js';
import { checkEventsRead } from './limits.js';

const EVENTS_A_READ = 5000;
const [FEWEST_A_STREAM, MOST_A_STREAM] = [20, 500];

/** The events of a stream that stand, within a span of game time. */
export interface Window {
  /** At version 0 if none stands before the span. */
  readonly before: Snapshot;
  readonly events: readonly WorldEvent[];
  /** The time of the first that stands after the span, or Infinity. */
  readonly nextTime: number;
  /** The version of the stream's last event, standing or not. */
  readonly headVersion: number;
}

/** Moves forwards along the events of a stream that stand. */
class Cursor {
  before: Snapshot;
  /** Those that have been read, and are not in `before`. */
  ahead: WorldEvent[] = [];
  private readTo: number;

  constructor(
    private readonly model: Model,
    readonly outline: Outline,
  ) {
    this.before = outline.snapshot ?? { stream: outline.stream, version: 0, state: undefined };
    this.readTo = this.before.version;
  }

  /** The version after which to read on, unless it has read past the time. */
  unreadBy(time: number): number | undefined {
    const { lineage, headVersion } = this.outline;
    const range = lineage.standing.find(({ upTo }) => upTo > this.readTo);
    const version = Math.max(this.readTo, range?.after ?? Infinity);
    return version < headVersion && (this.ahead.at(-1)?.time ?? 0) <= time ? version : undefined;
  }

  add(events: readonly WorldEvent[]): void {
    const last = events.at(-1);
    if (!last) throw new Error(`The stream ${this.outline.stream} lacks an event after ${this.readTo}.`);
    this.readTo = last.version;
    this.ahead.push(...events.filter(({ version }) => this.outline.lineage.stands(version)));
  }

  moveTo(time: number): void {
    const reached = this.ahead.findIndex((event) => event.time >= time);
    for (const event of this.ahead.splice(0, reached < 0 ? Infinity : reached)) {
      const { stream, version } = event;
      const state = this.model.evolve(this.before.state, idIn(stream), event, event.time);
      this.before = { stream, version, state };
    }
  }
}

/** Looks at streams of the old story, each at ever later times, and so reads each event once. */
export class Windows {
  private readonly cursors = new Map<string, Cursor>();

  constructor(
    private readonly ruleset: Ruleset,
    private readonly archive: Archive,
  ) {}

  /** In the order of `streams`. Both ends of the span are part of it. */
  async of(streams: readonly string[], fromTime: number, toTime: number): Promise<Window[]> {
    const unknown = streams.filter((stream) => !this.cursors.has(stream));
    for (const outline of unknown.length > 0 ? await this.archive.outlines(unknown, fromTime) : [])
      this.cursors.set(outline.stream, new Cursor(this.ruleset.modelOf(outline.stream), outline));
    const cursors = streams.flatMap((stream) => this.cursors.get(stream) ?? []);
    do for (const cursor of cursors) cursor.moveTo(fromTime);
    while (await this.readOn(cursors, toTime));
    return cursors.map(({ before, ahead, outline: { headVersion } }) => ({
      before,
      events: ahead.filter(({ time }) => time <= toTime),
      nextTime: ahead.find(({ time }) => time > toTime)?.time ?? Infinity,
      headVersion,
    }));
  }

  /** Says whether there was anything to read. */
  private async readOn(cursors: readonly Cursor[], toTime: number): Promise<boolean> {
    checkEventsRead(cursors.reduce((count, { ahead }) => count + ahead.length, 0));
    const unread = cursors.flatMap((cursor) => {
      const version = cursor.unreadBy(toTime);
      return version === undefined ? [] : { cursor, stream: cursor.outline.stream, version };
    });
    if (unread.length === 0) return false;
    const limit = clamp(Math.floor(EVENTS_A_READ / unread.length), FEWEST_A_STREAM, MOST_A_STREAM);
    const read = grouped(await this.archive.eventsAfter(unread, limit), ({ stream }) => stream);
    for (const { cursor, stream } of unread) cursor.add(read.get(stream) ?? []);
    await this.archive.pause();
    return true;
  }
}
