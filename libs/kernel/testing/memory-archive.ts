import { Value } from '@sinclair/typebox/value';
import type { Head } from '../decision/simulation.js';
import { grouped } from '../grouped.js';
import { CORRECTION_TYPES, Corrections } from '../journal/corrections.js';
import type { Journal, JournalEntry, Note, Reading } from '../journal/journal.js';
import { positionIn } from '../journal/rank.js';
import type { WorldEvent } from '../model/event.js';
import { Lineage } from '../model/lineage.js';
import { Restored, StateRestored } from '../model/restoration.js';
import type { ErasureArchive, PositionRange } from '../erasure/archive.js';
import { IMPORT_ROSTER } from '../ruleset/roster.js';
import { isRecord } from '../records.js';
import type { Outline, EventRun } from '../retcon/archive.js';
import type { RestorePoint } from '../ruleset/replay.js';

/** Of one stream's events. */
export function lineageIn(events: readonly WorldEvent[]): Lineage {
  return new Lineage(
    events.flatMap((event) => {
      const { type, data, stream, position, version } = event;
      return type === StateRestored.type && Value.Check(Restored, data)
        ? { ...data, stream, position, version }
        : [];
    }),
  );
}

/** A log and a journal that are all in memory. */
export class MemoryArchive implements ErasureArchive {
  readonly head: Head;
  private readonly byStream: ReadonlyMap<string, readonly WorldEvent[]>;

  constructor(
    private readonly log: readonly WorldEvent[],
    private readonly journal: Journal,
    private readonly index: (tag: string) => readonly string[] | undefined,
  ) {
    this.head = { position: log.length, time: log.at(-1)?.time ?? 0 };
    this.byStream = grouped(log, ({ stream }) => stream);
  }

  corrections(): Promise<Corrections> {
    return Promise.resolve(new Corrections(this.log.filter(({ type }) => CORRECTION_TYPES.includes(type))));
  }

  entries(commandIds: readonly string[]): Promise<JournalEntry[]> {
    return Promise.resolve(this.journal.entries.filter(({ commandId }) => commandIds.includes(commandId)));
  }

  entriesFrom(from: number): Promise<JournalEntry[]> {
    return Promise.resolve(this.journal.entries.filter(({ position }) => position >= from));
  }

  untracedUntil(): Promise<number> {
    const last = this.journal.entries.findLast(({ traced }) => !traced);
    return Promise.resolve(last ? last.position + 1 : 0);
  }

  firstEventOf(id: string): Promise<WorldEvent | undefined> {
    return Promise.resolve(this.log.find(({ commandId }) => commandId === id));
  }

  eventsOf({ firstPosition, position }: JournalEntry): Promise<WorldEvent[]> {
    return Promise.resolve(this.log.slice(firstPosition - 1, position));
  }

  notes(ranks: readonly string[]): Promise<Note[]> {
    return Promise.resolve(this.journal.notes.filter(({ rank }) => ranks.includes(rank)));
  }

  notesCovering(positions: readonly number[]): Promise<Note[]> {
    const covers = ({ retcon, rank, firstPosition = 0 }: Note) =>
      retcon === 0 && positions.some((position) => firstPosition <= position && position <= positionIn(rank));
    return Promise.resolve(this.journal.notes.filter(covers));
  }

  runsCovering(positions: readonly number[]): Promise<EventRun[]> {
    const runs = positions.flatMap((within) => {
      let [start, end] = [within - 1, within];
      while (this.log[start - 1]?.last === false) start--;
      while (this.log[end - 1]?.last === false) end++;
      const events = this.log.slice(start, end);
      const streams = [...new Set(events.map(({ stream }) => stream))];
      return events.slice(-1).map(({ position, time, commandId }) => ({
        firstPosition: start + 1,
        position,
        time,
        commandId,
        streams,
      }));
    });
    return Promise.resolve(runs);
  }

  readings(keys: readonly string[], fromTime: number): Promise<Reading[]> {
    return Promise.resolve(
      this.journal.readings.filter(({ key, time }) => keys.includes(key) && time >= fromTime),
    );
  }

  tagged(tag: string): Promise<string[]> {
    return Promise.resolve([...(this.index(tag) ?? [])]);
  }

  streams(): string[][] {
    return [[...this.byStream.keys()]];
  }

  outlines(streams: readonly string[]): Promise<Outline[]> {
    const outlines = streams.map((stream) => {
      const events = this.byStream.get(stream) ?? [];
      return { stream, headVersion: events.length, lineage: lineageIn(events) };
    });
    return Promise.resolve(outlines);
  }

  eventsAfter(versions: readonly RestorePoint[], limit: number): Promise<WorldEvent[]> {
    return Promise.resolve(
      versions.flatMap(
        ({ stream, version }) => this.byStream.get(stream)?.slice(version, version + limit) ?? [],
      ),
    );
  }

  eventsIn(spans: readonly PositionRange[]): Promise<WorldEvent[]> {
    return Promise.resolve(
      spans.flatMap(({ firstPosition, position }) => this.log.slice(firstPosition - 1, position)),
    );
  }

  unjournalledEvents(types: readonly string[]): Promise<WorldEvent[]> {
    const start = this.journal.entries[0]?.firstPosition ?? Infinity;
    return Promise.resolve(this.log.filter(({ position, type }) => position < start && types.includes(type)));
  }

  untracedAbout(character: string): Promise<JournalEntry[]> {
    return Promise.resolve(
      this.journal.entries.filter(
        ({ traced, body }) => !traced && isRecord(body) && body.character === character,
      ),
    );
  }

  async entriesNamed(
    names: readonly string[],
    { firstPosition, position }: PositionRange,
  ): Promise<JournalEntry[]> {
    const later = await this.entriesFrom(firstPosition);
    return later.filter((entry) => entry.position <= position && names.includes(entry.name));
  }

  rosterImports(from: number): Promise<JournalEntry[]> {
    return this.entriesNamed([IMPORT_ROSTER], { firstPosition: from, position: Infinity });
  }

  pause(): Promise<void> {
    return Promise.resolve();
  }

  standing(stream: string): WorldEvent[] {
    const events = this.byStream.get(stream) ?? [];
    const lineage = lineageIn(events);
    return events.filter(({ version }) => lineage.stands(version));
  }
}
