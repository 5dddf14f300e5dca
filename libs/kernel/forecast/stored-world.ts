import type { Head } from '../decision/simulation.js';
import type { Entry } from '../model/model.js';

/** A world at one position, wherever it is kept. Play may go on, and these answers stay the same. */
export interface StoredWorld {
  readonly head: Head;
  entries(streams: readonly string[]): Promise<Entry[]>;
  /** For each tag, the streams that carry it. */
  tagged(tags: readonly string[]): Promise<string[][]>;
  /** The streams that have a timer: all of them, or more than `limit`. */
  timed(limit: number): Promise<string[]>;
}
