import type { Head } from '../decision/simulation.js';
import type { Corrections } from '../journal/corrections.js';
import type { JournalEntry, Note, Reading } from '../journal/journal.js';
import type { WorldEvent } from '../model/event.js';
import type { Lineage } from '../model/lineage.js';
import type { RestorePoint, Snapshot } from '../ruleset/replay.js';

/** The events from just after one that is `last` to the next that is. */
export interface EventRun {
  readonly firstPosition: number;
  readonly position: number;
  readonly time: number;
  readonly commandId: string;
  /** That of its first event comes first. */
  readonly streams: readonly string[];
}

/** What is known of a stream before its events are read. */
export interface Outline {
  readonly stream: string;
  /** The version of its last event, standing or not. */
  readonly headVersion: number;
  readonly lineage: Lineage;
  /** As events that stand had left it before the time asked about. Reading can go on from there. */
  readonly snapshot?: Snapshot;
}

/** A world's log and journal up to one head, as a retcon reads them. */
export interface Archive {
  readonly head: Head;
  corrections(): Promise<Corrections>;
  entries(commandIds: readonly string[]): Promise<JournalEntry[]>;
  /** Those whose `position` is at least this. It may leave out untraced ticks that only lengthen the tick before. */
  entriesFrom(position: number): Promise<JournalEntry[]>;
  /** Up to this position, the journal does not say what decisions read. */
  untracedUntil(): Promise<number>;
  firstEventOf(commandId: string): Promise<WorldEvent | undefined>;
  eventsOf(entry: JournalEntry): Promise<WorldEvent[]>;
  notes(ranks: readonly string[]): Promise<Note[]>;
  /** Of the notes that came with their decisions, those whose events include one of the positions. */
  notesCovering(positions: readonly number[]): Promise<Note[]>;
  runsCovering(positions: readonly number[]): Promise<EventRun[]>;
  readings(keys: readonly string[], fromTime: number): Promise<Reading[]>;
  /** Those that have a tag at the head, or at some position since. */
  tagged(tag: string): Promise<string[]>;
  streams(): AsyncIterable<readonly string[]> | Iterable<readonly string[]>;
  /** In the order of `streams`. */
  outlines(streams: readonly string[], time?: number): Promise<Outline[]>;
  /** Of each stream in turn, up to `limit` of the events that follow a version. */
  eventsAfter(versions: readonly RestorePoint[], limit: number): Promise<WorldEvent[]>;
  /** Lets other work run. It rejects if no one waits for the answer any more. */
  pause(): Promise<void>;
}
