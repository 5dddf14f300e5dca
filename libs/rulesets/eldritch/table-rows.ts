import { Type } from '@sinclair/typebox';

export const CHAPTER = 'Heroic Fantasy Handbook, chapter 5';
export const HANDBOOK_SRD = 'Heroic Fantasy Handbook SRD (github.com/Brennall/HFH-SRD@6330ee1, Chapter05.md)';

export const between = (minimum: number, maximum: number) => Type.Integer({ minimum, maximum });

/** A cell that commands name, so it is spelt as their words are read. */
export const Word = Type.String({ pattern: '^[a-z0-9]+(-[a-z0-9]+)*$', maxLength: 64 });

export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The fault of a table that lacks a row for one of `wanted`, or has two. */
export function oneRowEach(
  what: string,
  wanted: readonly (string | number)[],
  found: readonly (string | number)[],
): string | undefined {
  const amiss = wanted.find((key) => found.filter((each) => each === key).length !== 1);
  return amiss === undefined ? undefined : `must have exactly one row for ${what} ${amiss}`;
}

/** A row that the table's `fault` vouches for. */
export function rowWhere<Row>(rows: readonly Row[], matches: (row: Row) => boolean): Row {
  const row = rows.find(matches);
  if (!row) throw new Error('A table lacks a row that it was checked for.');
  return row;
}
