import type { Entity, Model, WorldRules } from '@leyline/kernel';
import type { ListQuery } from './list-query.js';

export interface ListedRow {
  readonly state: Entity;
  /** What the list is sorted by. */
  readonly text: string;
}

/** Rows, with the position that they reflect and the rules in force there. */
export interface ListedRows {
  readonly position: number;
  readonly rules: WorldRules;
  readonly rows: readonly ListedRow[];
}

/** What a caller's rights leave of a list. */
export interface ListRights {
  readonly withHidden: boolean;
  readonly only?: readonly string[];
}

/** Where the present states of a world's collections are read from. */
export interface Views {
  position(): Promise<number>;
  /** By the first of `ids` that exists, or else by alias. */
  find(model: Model, ids: readonly string[], alias: string | undefined): Promise<ListedRows>;
  /** In the order asked for, and one past the limit. */
  list(model: Model, query: ListQuery, scope: ListRights): Promise<ListedRows>;
  /** Of these streams, those that are hidden or that it lacks. */
  hiddenAmong(streams: readonly string[]): Promise<Set<string>>;
}
