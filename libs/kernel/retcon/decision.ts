import type { JournalEntry, Note } from '../journal/journal.js';
import { compareRanks } from '../journal/rank.js';
import type { Entity } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import { advanceTime } from '../world/advance-time.js';

/** An event of the old story, between the states that it parts. */
export interface PastEvent {
  readonly event: WorldEvent;
  readonly decision: Decision;
  readonly before: Entity | undefined;
  readonly after: Entity;
}

/** What the Judge wants in a decision's place. */
export interface Replacement {
  /** Null for nothing at all. */
  readonly entry: JournalEntry | null;
  /** Where the request asks for it, if it is a new command. */
  readonly path?: string;
}

/** A command, a step of one, or one firing of a timer, as the old story has it, and how far a retcon has got with it. */
export class Decision {
  /** Its events, in the streams that are loaded. */
  readonly past: PastEvent[] = [];
  /** Of the streams and tags that have differed, those that it read. */
  readonly reads = new Set<string>();
  replacement?: Replacement;
  /** Events that it had before it was dropped or replaced, for their dice. */
  formerEvents: readonly WorldEvent[] = [];
  progress: 'unseen' | 'queued' | 'stands' | 'taken back' = 'unseen';

  constructor(
    readonly note: Omit<Note, 'retcon'>,
    /** That of its command. A timer has none, and nor has what a version 1 export brought. */
    readonly entry: JournalEntry | undefined,
    readonly isTraced: boolean,
  ) {}

  get isDone(): boolean {
    return this.progress === 'stands' || this.progress === 'taken back';
  }

  /** The command that is to be in its place, if any. */
  get wanted(): JournalEntry | undefined {
    if (this.replacement) return this.replacement.entry ?? undefined;
    return this.note.dropped ? undefined : this.entry;
  }

  get isAdvance(): boolean {
    return (this.replacement?.entry ?? this.entry)?.name === advanceTime.name;
  }
}

export type DecisionPlace = Pick<Note, 'time' | 'timer' | 'rank'>;

/** The order of the story. Within a second the timers come first, by stream, and then the commands. */
export function comparePlaces(one: DecisionPlace, other: DecisionPlace): number {
  if (one.time !== other.time) return one.time - other.time;
  if (one.timer === other.timer) return compareRanks(one.rank, other.rank);
  return other.timer === undefined || (one.timer !== undefined && one.timer < other.timer) ? -1 : 1;
}
