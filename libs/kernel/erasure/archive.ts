import type { JournalEntry } from '../journal/journal.js';
import type { WorldEvent } from '../model/event.js';
import type { Archive } from '../retcon/archive.js';

export type PositionRange = Pick<JournalEntry, 'firstPosition' | 'position'>;

/** A world's log and journal up to one head, as an erasure reads them. */
export interface ErasureArchive extends Archive {
  eventsIn(spans: readonly PositionRange[]): Promise<WorldEvent[]>;
  /** Those of some types that come before the journal begins, as after the import of a version 1 export. */
  unjournalledEvents(types: readonly string[]): Promise<WorldEvent[]>;
  /** The commands whose body has this `character`, of those whose readings were not kept. */
  untracedAbout(character: string): Promise<JournalEntry[]>;
  entriesNamed(names: readonly string[], within: PositionRange): Promise<JournalEntry[]>;
  rosterImports(from: number): Promise<JournalEntry[]>;
}
