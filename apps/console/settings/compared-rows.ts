import type { Json } from '@leyline/client';
import { at } from '../schema/json.js';
import { canonical } from '../schema/same.js';

export interface Comparison {
  /** Each with the row of the book that it stands for, unless it is new. */
  readonly rows: readonly { readonly row: Json; readonly was?: Json }[];
  /** The book's rows that none stands for. */
  readonly dropped: readonly Json[];
}

/** Rows have no ids. One stands for the row of the book that it equals, or else for the one that it is most like. */
export function compared(
  book: readonly Json[],
  rows: readonly Json[],
  columns: readonly string[],
): Comparison {
  const cellsOf = (row: Json) => columns.map((column) => canonical(at(row, column)));
  const left = new Map(book.map((row) => [row, cellsOf(row)]));
  const cells = rows.map(cellsOf);
  const matches = new Map<number, Json>();
  // The first column usually names the row, so it is worth half of all.
  const likeness = (one: readonly string[], other: readonly string[]) =>
    one.reduce(
      (sum, cell, index) => (cell !== other[index] ? sum : sum + (index === 0 ? columns.length : 1)),
      0,
    );
  const whole = 2 * columns.length - 1;
  for (let least = whole; least >= Math.max(1, (columns.length - 1) / 2); least--) {
    for (const [index, own] of cells.entries()) {
      const [was] =
        (!matches.has(index) && [...left].find(([, other]) => likeness(own, other) >= least)) || [];
      if (!was) continue;
      matches.set(index, was);
      left.delete(was);
    }
  }
  return { rows: rows.map((row, index) => ({ row, was: matches.get(index) })), dropped: [...left.keys()] };
}
