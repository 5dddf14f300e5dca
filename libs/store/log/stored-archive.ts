import type {
  Corrections,
  ErasureArchive,
  Head,
  JournalEntry,
  Note,
  Outline,
  Reading,
  RestorePoint,
  EventRun,
  PositionRange,
  WorldEvent,
} from '@leyline/kernel';
import { validate as isUuid } from 'uuid';
import { inPages, pageSize } from '../database/sql.js';
import type { WorldLog } from './world-log.js';

/** Nearly every run of events is shorter. Those that are not are found one by one, so that none is scanned twice. */
const SHORT_RUN = 100;

async function gathered<Item>(pages: AsyncIterable<readonly Item[]>): Promise<Item[]> {
  const all: (readonly Item[])[] = [];
  for await (const page of pages) all.push(page);
  return all.flat();
}

/** A world's log and journal up to one head. Only an erasure rewrites them, and that moves the head, so it needs no transaction. */
export class StoredArchive implements ErasureArchive {
  constructor(
    private readonly log: WorldLog,
    readonly head: Head,
    /** The tick that brings the clock to the head's time, if the journal does not have it yet. */
    private readonly unwrittenTick?: JournalEntry,
  ) {}

  pause(): Promise<void> {
    return this.log.pause();
  }

  corrections(): Promise<Corrections> {
    return this.log.events.corrections(this.head.position);
  }

  async entries(commandIds: readonly string[]): Promise<JournalEntry[]> {
    const entries = await this.log.journal.entries(commandIds);
    return entries.filter(({ position }) => position <= this.head.position);
  }

  async entriesFrom(position: number): Promise<JournalEntry[]> {
    const { events, journal } = this.log;
    const untraced = Math.min(await this.untracedUntil(), this.head.position);
    const entries = await gathered(journal.pages(Math.max(position, untraced + 1), this.head.position));
    if (this.unwrittenTick) entries.push(this.unwrittenTick);
    if (untraced < position) return entries;
    return entries.concat(
      await gathered(journal.pages(position, untraced, { ticks: 'none' })),
      await this.entries(await events.leadingTicks(position - 1, untraced)),
    );
  }

  untracedUntil(): Promise<number> {
    return this.log.journal.untracedUntil(this.head.position);
  }

  async firstEventOf(commandId: string): Promise<WorldEvent | undefined> {
    if (!isUuid(commandId)) return undefined;
    return (
      await this.log.events.read({ after: 0, upTo: this.head.position, commandId, ticks: 'none', limit: 1 })
    )[0];
  }

  eventsOf({ firstPosition, position }: PositionRange): Promise<WorldEvent[]> {
    return gathered(this.log.events.pages({ after: firstPosition - 1, upTo: position }));
  }

  notes(ranks: readonly string[]): Promise<Note[]> {
    return this.log.journal.notes(ranks, this.head.position);
  }

  notesCovering(positions: readonly number[]): Promise<Note[]> {
    return this.log.journal.notesCovering(positions);
  }

  async runsCovering(positions: readonly number[]): Promise<EventRun[]> {
    const wanted = positions.filter((position) => position <= this.head.position).sort((a, b) => a - b);
    const found = await inPages(wanted, pageSize(this.log.sql, wanted.length, 4), (page) =>
      this.runsWithin(SHORT_RUN, page),
    );
    const runs = [...new Map(found.map((run) => [run.position, run])).values()];
    const ahead = runs.toSorted((a, b) => b.position - a.position);
    for (const position of wanted) {
      while ((ahead.at(-1)?.position ?? Infinity) < position) ahead.pop();
      if ((ahead.at(-1)?.firstPosition ?? Infinity) <= position) continue;
      const long = await this.runsWithin(this.head.position, [position]);
      for (const list of [runs, ahead]) list.push(...long);
    }
    return runs;
  }

  readings(keys: readonly string[], fromTime: number): Promise<Reading[]> {
    return this.log.journal.readings(keys, fromTime);
  }

  tagged(tag: string): Promise<string[]> {
    return this.log.tagged(tag);
  }

  streams(): AsyncIterable<readonly string[]> {
    return this.log.streams();
  }

  async outlines(streams: readonly string[], time = 0): Promise<Outline[]> {
    const loader = this.log.asOf(this.head.position);
    const outlines = await loader.standingBy(streams, Math.min(time, Number.MAX_SAFE_INTEGER) - 1);
    const states = await loader.statesAt(outlines.filter(({ version }) => version > 0));
    const snapshots = new Map(states.map((snapshot) => [snapshot.stream, snapshot]));
    return outlines.map((outline) => ({ ...outline, snapshot: snapshots.get(outline.stream) }));
  }

  eventsAfter(versions: readonly RestorePoint[], limit: number): Promise<WorldEvent[]> {
    return this.log.events.following(versions, this.head.position, limit);
  }

  eventsIn(spans: readonly PositionRange[]): Promise<WorldEvent[]> {
    const [only, second] = spans;
    return only && !second ? this.eventsOf(only) : this.log.events.within(spans);
  }

  async unjournalledEvents(types: readonly string[]): Promise<WorldEvent[]> {
    const upTo = (await this.log.journal.startsAfter()) ?? this.head.position;
    return gathered(this.log.events.pages({ after: 0, upTo, types, ticks: 'none' }));
  }

  untracedAbout(character: string): Promise<JournalEntry[]> {
    return this.log.journal.untracedAbout(character);
  }

  entriesNamed(
    names: readonly string[],
    { firstPosition, position }: PositionRange,
  ): Promise<JournalEntry[]> {
    return gathered(this.log.journal.pages(firstPosition, position, { names }));
  }

  rosterImports(from: number): Promise<JournalEntry[]> {
    return this.log.journal.rosterImports(from);
  }

  /** Those that begin and end within `reach` of a position. */
  private async runsWithin(reach: number, positions: readonly number[]): Promise<EventRun[]> {
    const ends = 'FROM events WHERE world = $1 AND last AND position';
    const runs = await this.log.sql.rows<EventRun>(
      `SELECT start + 1 AS "firstPosition", ending AS position, time, command_id AS "commandId", to_json(ARRAY(
         SELECT stream FROM events WHERE world = $1 AND position > start AND position <= ending
         ORDER BY position)) AS streams
       FROM (
         SELECT DISTINCT before.position AS start, after.position AS ending, time, command_id
         FROM unnest($2::bigint[]) AS wanted,
           LATERAL (SELECT position ${ends} BETWEEN wanted - $3 AND wanted - 1 ORDER BY position DESC LIMIT 1) AS before,
           LATERAL (SELECT position, time, command_id ${ends} BETWEEN wanted AND wanted + $3
                    ORDER BY position LIMIT 1) AS after) AS runs`,
      [this.log.world, positions, reach],
    );
    return runs.map((run) => ({ ...run, streams: [...new Set(run.streams)] }));
  }
}
