import type { Static, TObject } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import type { Issue } from '../refusal.js';
import { isList } from '../records.js';

/** `printed` in the rule text, `derived` from it, from another `public` source, or a `house` default. */
export const PROVENANCES = ['printed', 'derived', 'public', 'house'] as const;
type Provenance = (typeof PROVENANCES)[number];

export interface Table<Row extends TObject = TObject> {
  readonly id: string;
  readonly provenance: Provenance;
  readonly source: string;
  readonly row: Row;
  readonly rows: readonly Static<Row>[];
  /** What the rules need of the table as a whole, such as a row for every score: the fault, if any. */
  fault?(rows: readonly Static<Row>[]): string | undefined;
}

export function defineTable<Row extends TObject>(table: Table<Row>): Table<Row> {
  return table;
}

const MOST_ROWS = 1000;

/** What is wrong with the rows that a world would put in a table's place. */
export function replacementIssues(table: Table, rows: unknown, path: string): Issue[] {
  if (!isList(rows) || rows.length === 0 || rows.length > MOST_ROWS) {
    return [{ path, message: `must be a list of 1 to ${MOST_ROWS} rows` }];
  }
  if (rows.every((row) => Value.Check(table.row, row))) {
    const fault = table.fault?.(rows);
    return fault === undefined ? [] : [{ path, message: fault }];
  }
  return rows.flatMap((row, index) => {
    const error = Value.Errors(table.row, row).First();
    if (!error) return [];
    const cell = error.path.replaceAll('/', '.');
    return [{ path: `${path}.${index}${cell}`, message: `is wrong in row ${index + 1}: ${error.message}` }];
  });
}
