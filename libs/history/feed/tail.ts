import { CORRECTION_TYPES } from '@leyline/kernel';
import type { KnownWorld, Tokens } from '@leyline/platform';
import type { Signals } from '@leyline/store';
import { LRUCache } from 'lru-cache';
import { bookmarkOf } from '../bookmark.js';
import { FeedPage } from './feed-page.js';

const EVENTS_A_PAGE = 250;
const PAGES_KEPT = 64;
const POLL_MS = 1000;
/** A quiet feed gets an empty page this often, so that proxies keep it open and a dead one is noticed. */
const QUIET_POLLS = 15;

export interface Listener {
  /** It is dismissed once any of these is revoked. */
  readonly tokens: readonly string[];
  dismiss(): void;
}

/**
 * One world's log, read once for all of a process's listeners. Each asks for the page after its own
 * position: those who keep up ask for the same one, and one who lags holds up no other.
 */
export class Tail {
  readonly listeners = new Set<Listener>();
  private readonly awaited = new Map<number, Promise<FeedPage>>();
  /** Briefly, because a page remembers what was hidden, and what stood, when it was read. */
  private readonly recent = new LRUCache<number, FeedPage>({ max: PAGES_KEPT, ttl: 2000 });

  constructor(
    private readonly world: KnownWorld,
    private readonly signals: Signals,
    private readonly tokens: Tokens,
  ) {}

  pageAfter(position: number): FeedPage | Promise<FeedPage> {
    const known = this.recent.get(position) ?? this.awaited.get(position);
    if (known) return known;
    const page = this.read(position).finally(() => this.awaited.delete(position));
    this.awaited.set(position, page);
    return page;
  }

  async dismissRevoked(): Promise<void> {
    const ids = new Set([...this.listeners].flatMap(({ tokens }) => tokens));
    if (ids.size === 0) return;
    const revoked = await this.tokens.revokedAmong(this.world.id, [...ids]);
    for (const listener of this.listeners)
      if (listener.tokens.some((id) => revoked.has(id))) listener.dismiss();
  }

  private async read(after: number): Promise<FeedPage> {
    for (let polls = 1; ; polls++) {
      const appended = this.signals.next('appended', this.world.id, POLL_MS);
      const events = await this.world.log.events.read({ after: after - 1, limit: EVENTS_A_PAGE + 1 });
      const start = { position: after, bookmark: after > 0 ? bookmarkOf(events.shift()) : undefined };
      // After the read, so that no event that follows a revocation reaches its token.
      await this.dismissRevoked();
      if (events.length > 0) {
        if (events.some(({ type }) => CORRECTION_TYPES.includes(type))) this.recent.clear();
        const page = new FeedPage(this.world, events, start);
        this.recent.set(after, page);
        return page;
      }
      const isPastEnd = after > 0 && start.bookmark === undefined;
      if (isPastEnd || polls > QUIET_POLLS || this.listeners.size === 0)
        return new FeedPage(this.world, [], start);
      await appended;
    }
  }
}
