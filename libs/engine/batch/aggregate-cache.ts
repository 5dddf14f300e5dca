import type { Loaded } from '@leyline/store';
import { LRUCache } from 'lru-cache';

/** One writer's part of the cache. It holds only what is committed. */
export interface Shelf {
  get(stream: string): Loaded | undefined;
  set(loaded: Loaded): void;
}

export const NO_CACHE: Shelf = { get: () => undefined, set: () => undefined };

/** The aggregates most lately used, across all worlds, so that one bound holds however many are active. */
export class AggregateCache {
  private readonly entries: LRUCache<string, Loaded>;
  private shelves = 0;

  constructor(size: number) {
    this.entries = new LRUCache({ max: size });
  }

  /** An empty shelf. What was on one that is no longer used ages out. */
  newShelf(): Shelf {
    const prefix = `${++this.shelves} `;
    return {
      get: (stream) => this.entries.get(prefix + stream),
      set: (loaded) => void this.entries.set(prefix + loaded.entry.stream, loaded),
    };
  }
}
