import {
  grouped,
  positionOfNote,
  type JournalEntry,
  type Note,
  type Reading,
  type WorldEvent,
} from '@leyline/kernel';
import type { Columns } from '../database/sql.js';
import { abridgedResult } from './abridged-results.js';

const READERS_A_ROW = 1000;

interface EntryRow {
  readonly entry: JournalEntry;
  readonly result: object;
}

/** Its result is stored whole unless it comes with the events of its commit. */
export function entryRow(entry: JournalEntry, events: readonly WorldEvent[] = []): EntryRow {
  return { entry, result: abridgedResult(entry, events) };
}

export const ENTRY_COLUMNS: Columns<EntryRow> = {
  command_id: ['uuid', ({ entry }) => entry.commandId],
  caller: ['text', ({ entry }) => entry.caller],
  plays: ['json', ({ entry }) => entry.plays],
  key: ['text', ({ entry }) => entry.key],
  name: ['text', ({ entry }) => entry.name],
  body: ['json', ({ entry }) => entry.body],
  result: ['json', ({ result }) => result],
  first_position: ['bigint', ({ entry }) => entry.firstPosition],
  position: ['bigint', ({ entry }) => entry.position],
  time: ['bigint', ({ entry }) => entry.time],
  rank: ['text', ({ entry }) => entry.rank],
  traced: ['boolean', ({ entry }) => entry.traced],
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

export const READINGS_COLUMNS: Columns<ReadingsRow> = {
  key: ['text', ({ key }) => key],
  last_time: ['bigint', ({ readers }) => Math.max(...readers.map(([time]) => time))],
  readers: ['json', ({ readers }) => readers],
};

export function packed(readings: readonly Reading[]): ReadingsRow[] {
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
