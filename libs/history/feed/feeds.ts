import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import { OPERATOR, refuse, type Refusal } from '@leyline/kernel';
import { Config, Tokens, type Admission } from '@leyline/platform';
import { DatabaseUnavailable, Signals } from '@leyline/store';
import { Injectable, Logger, type BeforeApplicationShutdown } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import type { EventFilter } from '../event-filter.js';
import type { Cursor } from './feed-page.js';
import { Tail, type Listener } from './tail.js';

const FEEDS_A_PLAYER = 100;

/** A message without data is no event, but it moves the id that an `EventSource` resumes from. */
function idOnly(position: number): string {
  return `id: ${position}\n\n`;
}

const logger = new Logger('Feed');

/** The feeds that this process has open. A listener whose feed ends, for whatever reason, resumes from its last id. */
@Injectable()
export class Feeds implements BeforeApplicationShutdown {
  private readonly tails = new Map<string, Tail>();
  private count = 0;
  private closing = false;

  constructor(
    private readonly config: Config,
    private readonly signals: Signals,
    private readonly tokens: Tokens,
    registry: Registry,
  ) {
    // If this fails, the tail's next poll checks again.
    signals.listen(
      'revoked',
      (world) =>
        void this.tails
          .get(world)
          ?.dismissRevoked()
          .catch(() => undefined),
    );
    const gauge: Gauge = new Gauge({
      name: 'leyline_open_feeds',
      help: 'Feeds open',
      registers: [registry],
      collect: () => gauge.set(this.count),
    });
  }

  open(admission: Admission, after: Cursor, filter: EventFilter): Readable | Refusal {
    const { world, caller, actingAs } = admission;
    const tail = this.tails.get(world.id) ?? new Tail(world, this.signals, this.tokens);
    const refusal = this.checkRoom(admission, tail);
    if (refusal) return refusal;

    const feed = new PassThrough();
    const listener: Listener = {
      tokens: [caller.id, actingAs ?? []].flat().filter((id) => id !== OPERATOR.id),
      // A feed that is not being read would never finish ending.
      dismiss: () => (feed.writableNeedDrain ? feed.destroy() : feed.end()),
    };
    this.tails.set(world.id, tail);
    tail.listeners.add(listener);
    this.count++;
    feed.once('close', () => {
      this.count--;
      tail.listeners.delete(listener);
      if (tail.listeners.size === 0) this.tails.delete(world.id);
    });
    this.pump(feed, tail, admission, after, filter).catch((error: unknown) => {
      const isExpected = error instanceof DatabaseUnavailable || feed.writableNeedDrain || !feed.writable;
      if (!isExpected) logger.error(error);
      listener.dismiss();
    });
    return feed;
  }

  beforeApplicationShutdown(): void {
    this.closing = true;
    for (const { listeners } of this.tails.values()) for (const listener of listeners) listener.dismiss();
  }

  private checkRoom({ caller }: Admission, { listeners }: Tail): Refusal | undefined {
    if (this.closing) return refuse('unavailable', 'This server is stopping. Try again.');
    if (this.count >= this.config.LEYLINE_FEED_LIMIT) {
      return refuse('too-many-requests', `This server has its ${this.count} feeds open. Try again later.`);
    }
    if (caller.role === 'operator' || caller.role === 'judge') return undefined;
    if ([...listeners].filter(({ tokens }) => tokens[0] === caller.id).length < FEEDS_A_PLAYER)
      return undefined;
    return refuse('too-many-requests', `A token may have ${FEEDS_A_PLAYER} feeds open. Close one.`);
  }

  /** Rejects if the listener takes nothing for as long as counts as a stall. */
  private async pump(
    feed: PassThrough,
    tail: Tail,
    { caller }: Admission,
    after: Cursor,
    filter: EventFilter,
  ): Promise<void> {
    feed.write(idOnly(after.position));
    let lastWrite = Date.now();
    for (let cursor = after; ;) {
      const page = await tail.pageAfter(cursor.position);
      // The database has been restored under the feed.
      if (page.start.bookmark !== cursor.bookmark) return void feed.end();
      const text = await page.for(caller, filter);
      if (!feed.writable) return;
      cursor = page.end;
      if (text.length === 0 && Date.now() - lastWrite < 10_000) continue;
      lastWrite = Date.now();
      if (feed.write(text.length > 0 ? text : idOnly(cursor.position))) continue;
      await once(feed, 'drain', { signal: AbortSignal.timeout(this.config.LEYLINE_STALL_SECONDS * 1000) });
    }
  }
}
