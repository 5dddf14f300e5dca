import type { Issue } from '@leyline/kernel';

export const MOST_ROWS = 20_000;

/** A value that a new character needs and the file does not give. It must not overrule what a sheet says. */
export interface Guess {
  readonly path: string;
  readonly value: unknown;
  /** The one value on a sheet that says less than the guess. */
  readonly replaces?: unknown;
  readonly warning?: string;
}

/** One character, as a file gives it. */
export interface Row {
  /** Such as "row 3". */
  readonly label: string;
  /** The values that are given, by their paths in a sheet. */
  readonly cells: ReadonlyMap<string, unknown>;
  readonly guesses?: readonly Guess[];
  /** The character's id in the program that wrote the file. */
  readonly externalId?: string;
  /** What the file calls the field at a path of the sheet. */
  sourceOf(path: string): string;
}

export interface Roster {
  readonly rows: readonly Row[];
  readonly faults: readonly Issue[];
  readonly warnings: readonly Issue[];
  /** Whether a spell that the world lacks is left out with a warning, and is no fault. */
  readonly skipsUnknown: boolean;
  /** What to do when a name does not say which character is meant. */
  readonly adviceOnNamesakes: string;
}

export function issueIn(row: Row, path: string, message: string): Issue {
  return { path: path === '' ? row.label : `${row.label}, ${row.sourceOf(path)}`, message };
}
