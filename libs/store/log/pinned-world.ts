import { setImmediate } from 'node:timers/promises';
import { grouped, type Entry, type Head, type StoredWorld } from '@leyline/kernel';
import type { WorldLog } from './world-log.js';

/** So few that commands are never kept waiting long, by the embedded database either. */
const STREAMS_A_READ = 200;
const TAGS_A_READ = 1000;

type Indexed = Pick<Entry, 'stream' | 'due' | 'tags'>;

async function inPages<T>(
  all: readonly string[],
  size: number,
  read: (page: string[]) => Promise<T[]>,
): Promise<T[]> {
  const found: T[] = [];
  for (let start = 0; start < all.length; start += size) {
    found.push(...(await read(all.slice(start, start + size))));
    await setImmediate();
  }
  return found;
}

/**
 * A world as it was at one head, read while play goes on and with no transaction held open. The indexes know only
 * the present, so for the streams that have changed since, it goes by their replay.
 */
export class PinnedWorld implements StoredWorld {
  private readonly changed = new Map<string, Indexed>();
  private seenUpTo: number;

  constructor(
    private readonly log: WorldLog,
    readonly head: Head,
  ) {
    this.seenUpTo = head.position;
  }

  async entries(streams: readonly string[]): Promise<Entry[]> {
    const loaded = await inPages(streams, STREAMS_A_READ, (page) => this.log.load(page, this.head.position));
    return loaded.map(({ entry }) => entry);
  }

  async tagged(tags: readonly string[]): Promise<string[][]> {
    const indexed = await inPages(tags, TAGS_A_READ, (page) => this.log.taggedWith(page));
    const changed = await this.changedSince();
    const byTag = grouped(
      [
        ...indexed.filter(({ stream }) => !this.changed.has(stream)),
        ...changed.flatMap(({ stream, tags: its }) => its.map((tag) => ({ stream, tag }))),
      ],
      ({ tag }) => tag,
    );
    return tags.map((tag) => (byTag.get(tag) ?? []).map(({ stream }) => stream));
  }

  async timed(limit: number): Promise<string[]> {
    const { appointments } = await this.log.dueTimers(0, Number.MAX_SAFE_INTEGER, limit + 1);
    const changed = await this.changedSince();
    return [
      ...new Set([...appointments, ...changed].flatMap(({ stream, due }) => (due === null ? [] : stream))),
    ];
  }

  /** Asked after an index, so that it knows of every change that the index showed. */
  private async changedSince(): Promise<Indexed[]> {
    const rows = await this.log.sql.rows<{ stream: string; position: number }>(
      'SELECT stream, max(position) AS position FROM events WHERE world = $1 AND position > $2 GROUP BY stream',
      [this.log.world, this.seenUpTo],
    );
    const unknown = rows.flatMap(({ stream }) => (this.changed.has(stream) ? [] : stream));
    for (const { stream, due, tags } of await this.entries(unknown))
      this.changed.set(stream, { stream, due, tags });
    this.seenUpTo = rows.reduce((last, { position }) => Math.max(last, position), this.seenUpTo);
    return [...this.changed.values()];
  }
}
