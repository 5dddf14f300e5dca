import { Type } from '@sinclair/typebox';
import { AnyCharacter } from '../activity/participation.js';
import type { Issue } from '../refusal.js';
import { idOf } from '../schema.js';
import { on, startsWith, type Aggregate } from './aggregate.js';
import { defineEvent, type EventData } from './event.js';
import { kind, type Entity } from './kind.js';
import type { WorldRules } from './world-rules.js';

/** Part of a body for CreateCharacter, read from another program's file. */
export interface ForeignSheet {
  readonly sheet: EventData;
  /** Where a field of the sheet is in the file, by its path in the sheet. */
  readonly sources: Readonly<Record<string, string>>;
  readonly warnings: readonly Issue[];
}

/** A roster's columns are the fields of CreateCharacter. This is what those cannot say. */
export interface RosterRules {
  /** Other headings for a column. */
  readonly headings?: Readonly<Record<string, string>>;
  /** The fields besides the gauges that play records, and that an import never overwrites. */
  readonly recorded?: readonly string[];
  /** For a map that may be written as one number: the list whose every item has it. */
  readonly keyedBy?: Readonly<Record<string, string>>;
  /** Reads an actor exported from Foundry VTT. */
  fromFoundry?(actor: EventData, rules: WorldRules): ForeignSheet;
}

/** What a roster last said of a character. Against it, the next import tells the Judge's edits from what play changed. */
export interface RosterEntry extends Entity {
  readonly cells: EventData;
}

export const RosterEntry = kind<RosterEntry>('roster');

const entryFields = { character: idOf(AnyCharacter), cells: Type.Record(Type.String(), Type.Unknown()) };

export const SheetImported = defineEvent('SheetImported', 'A roster listed the character.', entryFields, {
  tell: ({ character }, words) => `A roster listed ${words.name(AnyCharacter, character)}.`,
});

export const SheetReimported = defineEvent(
  'SheetReimported',
  'A roster said something new of the character.',
  entryFields,
  {
    tell: ({ character }, words) => `A roster listed ${words.name(AnyCharacter, character)} anew.`,
  },
);

export const rosterAggregate: Aggregate<RosterEntry> = {
  kind: RosterEntry,
  audience: { readers: 'judge' },
  reducers: [
    startsWith(SheetImported, (id, { cells }): RosterEntry => ({ id, cells })),
    on(SheetReimported, (entry: RosterEntry, { cells }) => ({
      ...entry,
      cells: { ...entry.cells, ...cells },
    })),
  ],
};
