import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Abort, isJudge, Refusal, refuse, type Caller } from '@leyline/kernel';
import {
  accepted,
  Config,
  AccessControl,
  Tasks,
  whenClosed,
  Worlds,
  type KnownWorld,
  type Admission,
} from '@leyline/platform';
import { DatabaseUnavailable, Signals, WorldGone } from '@leyline/store';
import { Injectable, Logger, type BeforeApplicationShutdown } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import type { EventFilter } from '../event-filter.js';
import { BACKLOG, readBacklog, type ListenerPage } from './backlog.js';
import { eventIdAt } from './event-id.js';
import type { FeedCursor } from './feed-page.js';
import { FeedTail, type Listener } from './tail.js';

const FEEDS_A_PLAYER = 100;
/** Before a feed asks again for a place in its caller's queue of long work. */
const RETRY_MS = 1000;

/** A message without data is no event, but it moves the id that an `EventSource` resumes from. */
function idOnly(world: KnownWorld, position: number): string {
  return `id: ${eventIdAt(world, position)}\n\n`;
}

/** A comment, which only a listener that keeps a copy has to notice: it may now read other views. */
const RIGHTS_CHANGED = ': rights changed\n\n';

class Feed extends PassThrough implements Listener {
  caller: Caller;
  checked = 0;
  readonly left = whenClosed(this);

  constructor(readonly admission: Admission) {
    super();
    this.caller = admission.caller;
  }

  confirm(caller: Caller): void {
    if (this.writable && String(caller.characters) !== String(this.caller.characters))
      this.write(RIGHTS_CHANGED);
    this.caller = caller;
  }

  /** A feed that is not being read would never finish ending. */
  dismiss(): void {
    if (this.writableNeedDrain) this.destroy();
    else this.end();
  }
}

const logger = new Logger('Feed');

/** The feeds that this process has open. A listener whose feed ends, for whatever reason, resumes from its last id. */
@Injectable()
export class Feeds implements BeforeApplicationShutdown {
  /** By the key of their world. */
  private readonly tails = new Map<number, FeedTail>();
  private count = 0;
  private closing = false;

  constructor(
    private readonly config: Config,
    private readonly signals: Signals,
    private readonly accessControl: AccessControl,
    private readonly worlds: Worlds,
    private readonly tasks: Tasks,
    registry: Registry,
  ) {
    // If this fails, the tail's next poll checks again.
    signals.listen('revoked', (id) => {
      for (const tail of this.tails.values())
        if (tail.worldId === id) tail.checkRights().catch(() => undefined);
    });
    const gauge: Gauge = new Gauge({
      name: 'leyline_open_feeds',
      help: 'Feeds open',
      registers: [registry],
      collect: () => gauge.set(this.count),
    });
  }

  open(admission: Admission, after: FeedCursor, filter: EventFilter, head: number): Readable | Refusal {
    const { world } = admission;
    const tail =
      this.tails.get(world.key) ?? new FeedTail(world, this.signals, this.accessControl, this.worlds);
    const refusal = this.checkRoom(admission, tail);
    if (refusal) return refusal;

    const feed = new Feed(admission);
    this.tails.set(world.key, tail);
    tail.join(feed, head);
    this.count++;
    feed.once('close', () => {
      this.count--;
      tail.listeners.delete(feed);
      if (tail.listeners.size === 0) this.tails.delete(world.key);
    });
    this.pump(feed, tail, after, filter, head).catch((error: unknown) => {
      const isExpected = [DatabaseUnavailable, WorldGone, Abort].some((kind) => error instanceof kind);
      if (!isExpected && feed.writable && !feed.writableNeedDrain) logger.error(error);
      feed.dismiss();
    });
    return feed;
  }

  beforeApplicationShutdown(): void {
    this.closing = true;
    for (const { listeners } of this.tails.values()) for (const listener of listeners) listener.dismiss();
  }

  private checkRoom({ caller }: Admission, { listeners }: FeedTail): Refusal | undefined {
    if (this.closing) return refuse('unavailable', 'This server is stopping. Try again.');
    if (this.count >= this.config.LEYLINE_FEED_LIMIT) {
      return refuse('too-many-requests', `This server has its ${this.count} feeds open. Try again later.`);
    }
    if (isJudge(caller)) return undefined;
    if ([...listeners].filter(({ admission }) => admission.caller.id === caller.id).length < FEEDS_A_PLAYER)
      return undefined;
    return refuse('too-many-requests', `A token may have ${FEEDS_A_PLAYER} feeds open. Close one.`);
  }

  /** Rejects if the listener takes nothing for as long as counts as a stall. */
  private async pump(
    feed: Feed,
    tail: FeedTail,
    after: FeedCursor,
    filter: EventFilter,
    head: number,
  ): Promise<void> {
    const { world } = feed.admission;
    feed.write(idOnly(world, after.position));
    // The tail may have pages from between this listener's admission and its joining.
    await tail.checkRights([feed]);
    let lastWrite = Date.now();
    for (let cursor = after; ;) {
      const isBehind = head - cursor.position > BACKLOG;
      const passage = await (isBehind
        ? this.fromBacklog(feed, tail, cursor, filter)
        : this.fromTail(feed, tail, cursor, filter));
      if (!feed.writable) return;
      if (!passage) continue;
      // The database has been restored under the feed.
      if (passage.start.bookmark !== cursor.bookmark) return void feed.end();
      const { text } = passage;
      cursor = passage.end;
      if (text.length === 0 && Date.now() - lastWrite < 10_000) continue;
      lastWrite = Date.now();
      if (feed.write(text.length > 0 ? text : idOnly(world, cursor.position))) continue;
      await once(feed, 'drain', { signal: AbortSignal.timeout(this.config.LEYLINE_STALL_SECONDS * 1000) });
    }
  }

  private async fromTail(
    feed: Feed,
    tail: FeedTail,
    { position }: FeedCursor,
    filter: EventFilter,
  ): Promise<ListenerPage> {
    const page = await tail.pageAfter(position);
    return { start: page.start, end: page.end, text: await page.for(feed.caller, filter) };
  }

  /** Undefined if it must be asked for again. */
  private async fromBacklog(
    feed: Feed,
    tail: FeedTail,
    { position }: FeedCursor,
    filter: EventFilter,
  ): Promise<ListenerPage | undefined> {
    const { caller, admission, left } = feed;
    const world = await this.worlds.get(admission.world.id, admission.world.key);
    const passage = await this.tasks.run(
      readBacklog,
      { world, caller },
      { after: position, filter },
      { signal: left },
    );
    if (passage instanceof Refusal && passage.code === 'too-many-requests') return sleep(RETRY_MS, undefined);
    // After the read, so that no event goes out by rights that had changed before it.
    await tail.checkRights([feed]);
    return String(feed.caller.characters) === String(caller.characters) ? accepted(passage) : undefined;
  }
}
