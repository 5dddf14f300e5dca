import { CORRECTION_TYPES, TextErased, type Caller } from '@leyline/kernel';
import type { AccessControl, KnownWorld, Admission, Worlds } from '@leyline/platform';
import type { Signals } from '@leyline/store';
import { LRUCache } from 'lru-cache';
import { eventsAfter, FeedPage } from './feed-page.js';

const EVENTS_A_PAGE = 250;
const PAGES_KEPT = 64;
const POLL_MS = 1000;
/** A quiet feed gets an empty page this often, so that proxies keep it open and a dead one is noticed. */
const QUIET_POLLS = 15;

export interface Listener {
  readonly admission: Admission;
  /** The latest of the tail's checks that it has had the result of. */
  checked: number;
  /** Its caller is still let in, with these rights. */
  confirm(caller: Caller): void;
  dismiss(): void;
}

/**
 * One world's log, read once for all of a process's listeners. Each asks for the page after its own
 * position: those who keep up ask for the same one, and one who lags holds up no other.
 */
export class FeedTail {
  readonly listeners = new Set<Listener>();
  private readonly awaited = new Map<number, Promise<FeedPage>>();
  /** Briefly, because a page remembers what was hidden, and what stood, when it was read. */
  private readonly recent = new LRUCache<number, FeedPage>({ max: PAGES_KEPT, ttl: 2000 });
  private checks = 0;
  private joinedAt = 0;

  constructor(
    private world: KnownWorld,
    private readonly signals: Signals,
    private readonly accessControl: AccessControl,
    private readonly worlds: Worlds,
  ) {}

  get worldId(): string {
    return this.world.id;
  }

  /** A listener who joins when the log has moved on gets no page from before, which may hold text that is now erased. */
  join(listener: Listener, head: number): void {
    if (head > this.joinedAt) this.recent.clear();
    this.joinedAt = head;
    this.listeners.add(listener);
  }

  pageAfter(position: number): FeedPage | Promise<FeedPage> {
    const known = this.recent.get(position) ?? this.awaited.get(position);
    if (known) return known;
    const page = this.read(position).finally(() => this.awaited.delete(position));
    this.awaited.set(position, page);
    return page;
  }

  /** Gives listeners their present rights, and dismisses those who have none. */
  async checkRights(listeners = [...this.listeners]): Promise<void> {
    const check = ++this.checks;
    const callers = await this.accessControl.presentRights(
      this.world,
      listeners.map(({ admission }) => admission),
    );
    for (const [index, listener] of listeners.entries()) {
      if (listener.checked > check) continue;
      listener.checked = check;
      const caller = callers[index];
      if (caller) listener.confirm(caller);
      else listener.dismiss();
    }
  }

  private async read(after: number): Promise<FeedPage> {
    for (let polls = 1; ; polls++) {
      const appended = this.signals.next('appended', this.world.id, POLL_MS);
      const { start, events } = await eventsAfter(this.world.log, after, EVENTS_A_PAGE);
      // After the read, so that no event goes out by rights, or under a name, that had changed before it.
      [this.world] = await Promise.all([this.worlds.get(this.world.id, this.world.key), this.checkRights()]);
      if (events.length > 0) {
        if (events.some(({ type }) => CORRECTION_TYPES.includes(type) || type === TextErased.type))
          this.recent.clear();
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
