import { Type } from '@sinclair/typebox';

export const integerBetween = (minimum: number, maximum: number) => Type.Integer({ minimum, maximum });

/** A cell that commands name, so it is spelt as their words are read. */
export const Word = Type.String({ pattern: '^[a-z0-9]+(-[a-z0-9]+)*$', maxLength: 64 });

export function range(first: number, last: number): number[] {
  const numbers = [];
  for (let number = first; number <= last; number++) numbers.push(number);
  return numbers;
}

/** The `fault` of a table whose `column` must hold each of `wanted` once. */
export function oneRowEach<Column extends string>(
  column: Column,
  wanted: readonly (string | number)[],
  what = `the ${column}`,
): (rows: readonly Record<Column, string | number>[]) => string | undefined {
  return (rows) =>
    oneKeyEach(
      what,
      wanted,
      rows.map((row) => row[column]),
    );
}

/** The same check, for rows whose keys have to be worked out. */
export function oneKeyEach(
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

/** A row that holds for a run of results. */
export interface Band {
  readonly from: number;
  readonly to: number;
}

/** The fault of a table whose bands leave out a result from `first` to `last`, or hold it twice. */
export function oneBandEach(first: number, last: number, bands: readonly Band[]): string | undefined {
  const amiss = range(first, last).find((result) => bands.filter((band) => holds(band, result)).length !== 1);
  return amiss === undefined ? undefined : `must have exactly one row for a result of ${amiss}`;
}

export function bandFor<Row extends Band>(rows: readonly Row[], result: number): Row {
  return rowWhere(rows, (band) => holds(band, result));
}

function holds({ from, to }: Band, result: number): boolean {
  return from <= result && result <= to;
}
