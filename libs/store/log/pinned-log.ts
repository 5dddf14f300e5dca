import {
  firesBefore,
  grouped,
  type DueTimer,
  type DueTimers,
  type Entry,
  type Head,
  type StoredWorld,
} from '@leyline/kernel';
import { inPages, pageSize } from '../database/sql.js';
import type { StreamLoader } from './load-streams.js';
import type { StreamTag } from './records.js';
import { WorldLog } from './world-log.js';

const ROWS_A_READ = 2000;

type Indexed = Pick<Entry, 'stream' | 'due' | 'tags'>;

/**
 * A log as it was at one position, read while play goes on and with no transaction held open. The indexes know only
 * the present, so for the streams that have changed since, it goes by their replay.
 */
export class PinnedLog extends WorldLog {
  private readonly changed = new Map<string, Indexed>();
  private seenUpTo: number;

  constructor(
    { sql, world, ruleset }: WorldLog,
    private readonly position: number,
  ) {
    super(sql, world, ruleset);
    this.seenUpTo = position;
  }

  /** For indexes of another version: only a writer may make those again, as it shuts out the writers of that version. */
  async replayAll(): Promise<void> {
    for await (const streams of this.streams()) await this.replay(streams);
  }

  override asOf(position: number | undefined): StreamLoader {
    return super.asOf(position ?? this.position);
  }

  override async taggedWith(tags: readonly string[]): Promise<StreamTag[]> {
    const indexed = await inPages(tags, pageSize(this.sql, ROWS_A_READ), (page) => super.taggedWith(page));
    const [changed, wanted] = [await this.changedSince(), new Set(tags)];
    return [
      ...indexed.filter(({ stream }) => !this.changed.has(stream)),
      ...changed.flatMap(({ stream, tags: its }) =>
        its.flatMap((tag) => (wanted.has(tag) ? { stream, tag } : [])),
      ),
    ];
  }

  /** It may give some that are not due, which a `TimerQueue` passes over. */
  override async dueTimers(from: number, by: number, limit: number, stream = ''): Promise<DueTimers> {
    const indexed: DueTimer[] = [];
    let more = true;
    while (more && indexed.length < limit) {
      const last = indexed.at(-1);
      const size = Math.min(pageSize(this.sql, ROWS_A_READ), limit - indexed.length);
      // No name has a space, so none sorts between a name and this.
      const page = await super.dueTimers(last?.due ?? from, by, size, last ? `${last.stream} ` : stream);
      indexed.push(...page.timers);
      ({ more } = page);
    }
    const horizon = more ? indexed.at(-1) : undefined;
    const replayed = (await this.changedSince())
      .flatMap(({ stream: each, due }) => (due === null || due > by ? [] : { stream: each, due }))
      .filter((each) => !horizon || firesBefore(each, horizon));
    return { timers: [...indexed, ...replayed].sort((a, b) => (firesBefore(a, b) ? -1 : 1)), more };
  }

  /** Asked after an index, so that it knows of every change that the index showed. */
  private async changedSince(): Promise<Indexed[]> {
    const rows = await this.sql.rows<{ stream: string; position: number }>(
      'SELECT stream, max(position) AS position FROM events WHERE world = $1 AND position > $2 GROUP BY stream',
      [this.world, this.seenUpTo],
    );
    const unknown = rows.flatMap(({ stream }) => (this.changed.has(stream) ? [] : stream));
    if (unknown.length > 0) await this.replay(unknown);
    this.seenUpTo = rows.reduce((last, { position }) => Math.max(last, position), this.seenUpTo);
    return [...this.changed.values()];
  }

  private async replay(streams: readonly string[]): Promise<void> {
    for (const { entry } of await this.load(streams)) {
      const { stream, due, tags } = entry;
      this.changed.set(stream, { stream, due, tags });
    }
  }
}

/** What a forecast starts from. */
export async function pinnedWorld(log: WorldLog, head: Head): Promise<StoredWorld> {
  const pinned = new PinnedLog(log, head.position);
  if ((await log.head()).indexVersion !== log.ruleset.stateVersion) await pinned.replayAll();
  return {
    head,
    entries: async (streams) => (await pinned.load(streams)).map(({ entry }) => entry),
    async tagged(tags) {
      const byTag = grouped(await pinned.taggedWith([...new Set(tags)]), ({ tag }) => tag);
      return tags.map((tag) => (byTag.get(tag) ?? []).map(({ stream }) => stream));
    },
    async timed(limit) {
      const { timers } = await pinned.dueTimers(0, Number.MAX_SAFE_INTEGER, limit + 1);
      return [...new Set(timers.map(({ stream }) => stream))];
    },
  };
}
