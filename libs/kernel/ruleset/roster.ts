import { Type } from '@sinclair/typebox';
import { AnyCharacter } from '../activity/participation.js';
import { kind, type Entity } from '../kind.js';
import { on, startsWith, type Aggregate } from '../model/aggregate.js';
import { defineEvent, type EventData } from '../model/event.js';
import { nameTag, tagOf } from '../model/model.js';
import { idOf } from '../schema.js';

/** A roster's columns are the fields of CreateCharacter. This is what those cannot say. */
export interface RosterRules {
  /** Other headings for a column. */
  readonly headings?: Readonly<Record<string, string>>;
  /** The fields besides the gauges that play records, and that an import never overwrites. */
  readonly recorded?: readonly string[];
  /** For a map that may be written as one number: the list whose every item has it. */
  readonly keyedBy?: Readonly<Record<string, string>>;
}

/** What a roster last said of a character. Against it, the next import tells the Judge's edits from what play changed. */
export interface RosterEntry extends Entity {
  readonly cells: EventData;
  /** Each name that it has been listed under, the latest last. */
  readonly names: readonly string[];
  readonly externalId?: string;
}

export const RosterEntry = kind<RosterEntry>('roster');

/** The one command that records these entries. */
export const IMPORT_ROSTER = 'ImportRoster';

const entryFields = {
  character: idOf(AnyCharacter),
  cells: Type.Record(Type.String(), Type.Unknown()),
  externalId: Type.Optional(
    Type.String({ description: 'The character’s id in the program that wrote the file' }),
  ),
};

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

function listedAnew(
  entry: RosterEntry,
  { cells, externalId }: Pick<RosterEntry, 'cells' | 'externalId'>,
): RosterEntry {
  const { name } = cells;
  return {
    ...entry,
    cells: { ...entry.cells, ...cells },
    ...(typeof name === 'string' && { names: [...entry.names.filter((each) => each !== name), name] }),
    ...(externalId !== undefined && { externalId }),
  };
}

export const rosterAggregate: Aggregate<RosterEntry> = {
  kind: RosterEntry,
  audience: { readers: 'judge' },
  reducers: [
    startsWith(SheetImported, (id, listing) => listedAnew({ id, cells: {}, names: [] }, listing)),
    on(SheetReimported, listedAnew),
  ],
  tags: ({ names, externalId }) => [
    ...new Set(names.map(nameTag)),
    ...(externalId === undefined ? [] : [`id=${externalId}`]),
  ],
};

/** Finds the entries of those whom a roster has ever listed under a name. */
export function listedNameTag(name: string): string {
  return tagOf(RosterEntry, nameTag(name));
}

export function externalIdTag(externalId: string): string {
  return tagOf(RosterEntry, `id=${externalId}`);
}
