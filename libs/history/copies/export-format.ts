import { crc32 } from 'node:zlib';
import { JournalEntry, Note, Reading } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

export const EXPORT_FORMAT = 'leyline-export';
/** Raise it when an older Leyline could misread the file. Every earlier version must go on importing. */
export const EXPORT_VERSION = 2;
/** Version 1 has neither. */
export const CHECKSUMS_SINCE = 2;
export const JOURNAL_SINCE = 2;

const Position = Type.Integer({ minimum: 1 });

/** The first line of an export. A line for each event follows, and then the journal's. All of them end with a `checksum`. */
export const ExportHeader = Type.Object({
  format: Type.Literal(EXPORT_FORMAT),
  version: Type.Integer({ minimum: 1 }),
  world: Type.Object({ id: Type.String(), name: Type.String(), ruleset: Type.String() }),
  events: Position,
  /** How far a running clock had come since the last event, and the real moment that this settles. */
  present: Type.Optional(
    Type.Object({
      time: Type.Integer({ minimum: 0 }),
      keptUntil: Type.Number({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER }),
    }),
  ),
  seeds: Type.Array(
    Type.Object({
      seed: Type.String(),
      salt: Type.String(),
      firstPosition: Position,
      lastPosition: Position,
      chosen: Type.Optional(Type.Boolean()),
      /** A restore has made it unsafe to go on with. */
      spent: Type.Optional(Type.Boolean()),
    }),
  ),
});
export type ExportHeader = Static<typeof ExportHeader>;

const Count = Type.Integer({ minimum: 0 });

/** Each line of the journal has one of these fields. The last counts the others, so that none can go missing unseen. */
export const JournalLine = Type.Partial(
  Type.Object({
    entry: JournalEntry,
    note: Note,
    reading: Reading,
    end: Type.Object({ entries: Count, notes: Count, readings: Count }),
  }),
  { minProperties: 1, maxProperties: 1, additionalProperties: false },
);
export type JournalLine = Static<typeof JournalLine>;

/** Of a line's JSON without its own checksum. An event's is not this, but the one that the database keeps. */
export function lineChecksum(json: string): number {
  return crc32(json) | 0;
}

/** The text of a line that has some fields, and then their checksum. */
export function checkedLine(fields: object): string {
  const json = JSON.stringify(fields);
  return `${json.slice(0, -1)},"checksum":${lineChecksum(json)}}\n`;
}
