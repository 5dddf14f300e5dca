import {
  grouped,
  positionOfNote,
  type Journal,
  type JournalEntry,
  type Note,
  type Reading,
} from '@leyline/kernel';
import type { Columns } from '../database/sql.js';

const READERS_A_ROW = 1000;

export const ENTRY_COLUMNS: Columns<JournalEntry> = {
  command_id: ['uuid', (entry) => entry.commandId],
  caller: ['text', (entry) => entry.caller],
  plays: ['json', (entry) => entry.plays],
  key: ['text', (entry) => entry.key],
  name: ['text', (entry) => entry.name],
  body: ['json', (entry) => entry.body],
  result: ['json', (entry) => entry.result],
  first_position: ['bigint', (entry) => entry.firstPosition],
  position: ['bigint', (entry) => entry.position],
  time: ['bigint', (entry) => entry.time],
  rank: ['text', (entry) => entry.rank],
  traced: ['boolean', (entry) => entry.traced],
};

export const NOTE_COLUMNS: Columns<Note> = {
  rank: ['text', (note) => note.rank],
  retcon: ['bigint', (note) => note.retcon],
  position: ['bigint', positionOfNote],
  note: ['json', (note) => note],
};

/** The readings of one key share a row: in a season, every resident reads the same place. */
export interface ReadingsRow {
  readonly key: string;
  readonly readers: readonly (readonly [time: number, by: string, position: number])[];
}

const READINGS_COLUMNS: Columns<ReadingsRow> = {
  key: ['text', ({ key }) => key],
  last_time: ['bigint', ({ readers }) => Math.max(...readers.map(([time]) => time))],
  readers: ['json', ({ readers }) => readers],
};

function packed(readings: readonly Reading[]): ReadingsRow[] {
  const rows: ReadingsRow[] = [];
  for (const [key, all] of grouped(readings, (reading) => reading.key)) {
    for (let start = 0; start < all.length; start += READERS_A_ROW) {
      const some = all.slice(start, start + READERS_A_ROW);
      rows.push({ key, readers: some.map(({ time, by, position }) => [time, by, position]) });
    }
  }
  return rows;
}

export function unpacked(rows: readonly ReadingsRow[]): Reading[] {
  return rows.flatMap(({ key, readers }) =>
    readers.map(([time, by, position]) => ({ key, time, by, position })),
  );
}

/** Hands `insert` the rows of each of the journal's tables. */
export function insertJournal<Done>(
  { entries = [], notes = [], readings = [] }: Partial<Journal>,
  insert: <Row>(table: string, rows: readonly Row[], columns: Columns<Row>) => Done,
): Done[] {
  return [
    insert('receipts', entries, ENTRY_COLUMNS),
    insert('journal_notes', notes, NOTE_COLUMNS),
    insert('journal_readings', packed(readings), READINGS_COLUMNS),
  ];
}
