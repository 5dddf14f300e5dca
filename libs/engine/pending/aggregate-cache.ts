import type { Loaded } from '@leyline/store';
import { LRUCache } from 'lru-cache';

/** One writer's part of the cache. It holds only what is committed. */
export interface WriterCache {
  get(stream: string): Loaded | undefined;
  set(loaded: Loaded): void;
  delete(stream: string): void;
}

export const NO_CACHE: WriterCache = { get: () => undefined, set: () => undefined, delete: () => undefined };

/** The aggregates most lately used, across all worlds, so that one bound holds however many are active. */
export class AggregateCache {
  private readonly entries: LRUCache<string, Loaded>;
  private writers = 0;

  constructor(size: number) {
    this.entries = new LRUCache({ max: size });
  }

  /** An empty part. What was in one that is no longer used ages out. */
  forWriter(): WriterCache {
    const prefix = `${++this.writers} `;
    return {
      get: (stream) => this.entries.get(prefix + stream),
      set: (loaded) => void this.entries.set(prefix + loaded.entry.stream, loaded),
      delete: (stream) => void this.entries.delete(prefix + stream),
    };
  }
}
