import type { Columns, Parameters } from '../database/sql.js';
import {
  EVENT_COLUMNS,
  eventRow,
  JOB_COLUMNS,
  SEED_COLUMNS,
  SNAPSHOT_COLUMNS,
  snapshotRows,
  TAG_COLUMNS,
  TIMER_COLUMNS,
} from './columns.js';
import { ENTRY_COLUMNS, entryRow, NOTE_COLUMNS, packed, READINGS_COLUMNS } from './journal-rows.js';
import type { Commit } from './records.js';

/** A commit to the log of the world with a key. */
export interface Append {
  readonly world: number;
  readonly commit: Commit;
}

/** The rows that some commits add to one table. */
export interface Insert {
  readonly table: string;
  readonly count: number;
  readonly text: (parameters: Parameters, start: number, end: number, where?: string) => string;
}

function into<Row>(
  table: string,
  columns: Columns<Row>,
  rowsOf: (commit: Commit) => readonly Row[] | undefined,
  clash = '',
): (appends: readonly Append[]) => Insert {
  const heading = `INSERT INTO ${table} (world, ${Object.keys(columns).join(', ')}) SELECT row.* FROM`;
  return (appends) => {
    const [worlds, rows] = [new Array<number>(), new Array<Row>()];
    for (const { world, commit } of appends) {
      for (const row of rowsOf(commit) ?? []) {
        worlds.push(world);
        rows.push(row);
      }
    }
    const text: Insert['text'] = (parameters, start, end, where = '') => {
      const owned: Columns<Row> = { world: ['integer', (_, index) => worlds[start + index]], ...columns };
      return `${heading} ${parameters.table('row', rows.slice(start, end), owned)} ${where} ${clash}`;
    };
    return { table, count: rows.length, text };
  };
}

const TABLES = [
  into('events', EVENT_COLUMNS, ({ events, serialised }) =>
    events?.map((event) => eventRow(event, serialised?.get(event.data))),
  ),
  into('receipts', ENTRY_COLUMNS, ({ journal, events }) =>
    journal?.entries?.map((entry) => entryRow(entry, events)),
  ),
  into('journal_notes', NOTE_COLUMNS, ({ journal }) => journal?.notes),
  into('journal_readings', READINGS_COLUMNS, ({ journal }) => journal?.readings && packed(journal.readings)),
  into('seeds', SEED_COLUMNS, ({ seeds }) => seeds),
  into('tags', TAG_COLUMNS, ({ tagsAdded }) => tagsAdded, 'ON CONFLICT DO NOTHING'),
  into(
    'jobs',
    JOB_COLUMNS,
    ({ jobs }) => jobs,
    'ON CONFLICT (id, world) DO UPDATE SET running = excluded.running, job = excluded.job, touched_at = now()',
  ),
  into(
    'timers',
    TIMER_COLUMNS,
    ({ timers }) => timers,
    'ON CONFLICT (stream, world) DO UPDATE SET due = excluded.due',
  ),
  into(
    'stream_snapshots',
    SNAPSHOT_COLUMNS,
    ({ snapshots, stateVersion }) => snapshots && snapshotRows(snapshots, stateVersion),
    'ON CONFLICT DO NOTHING',
  ),
];

/** One for each table that gains rows. */
export function insertsOf(appends: readonly Append[]): Insert[] {
  return TABLES.map((insertInto) => insertInto(appends)).filter(({ count }) => count > 0);
}
