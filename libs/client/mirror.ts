import { isFinal } from './errors.js';
import type { FeedState } from './feed.js';
import { callEach } from './listeners.js';
import type { Page } from './listing.js';
import type { SharedFeed } from './shared-feed.js';
import { EVERYTHING, Stale } from './stale.js';
import type { Abortable } from './transport.js';
import { backoff, pause } from './waiting.js';

const VIEWS_A_PAGE = 1000;
const IDS_A_REQUEST = 100;
const SHORTEST_REST_MS = 50;
const LONGEST_REST_MS = 5000;

export interface MirrorOptions extends Abortable {
  /** Hold only about this many, the first by id. By default, all. */
  readonly most?: number;
}

/** A mirror at one moment. It never changes, and a view that has not changed is the same object in the next. */
export interface MirrorSnapshot<View> {
  readonly views: ReadonlyMap<string, View>;
  /** While `reconnecting`, the views are the last that were known. `failed` and `closed` are for good. */
  readonly status: 'loading' | FeedState | 'failed' | 'closed';
  /** The collection has more than `most`. */
  readonly truncated: boolean;
  /** Why it has failed. */
  readonly error?: unknown;
}

/** `changed` has the ids that came, went or differ. It is empty if only the status has changed. */
export type MirrorListener = (changed: readonly string[]) => void;

interface Waiter {
  resolve(): void;
  reject(error: unknown): void;
}

/** A live local copy of what one caller may read of a collection. */
export class Mirror<View> {
  private current: MirrorSnapshot<View> = { views: new Map(), status: 'loading', truncated: false };
  private readonly listeners = new Set<MirrorListener>();
  private readonly stale = new Stale();
  private readonly closing = new AbortController();
  private readonly waiters = new Set<Waiter>();
  /** Ends the reads, or the rest, that is under way. */
  private interrupt = new AbortController();
  private wake = (): void => undefined;
  private isResting = false;
  private isLoaded = false;
  private isReadFailing = false;
  private connection: FeedState = 'live';
  /** If it is truncated, the last id that it holds. */
  private lastId: string | undefined;
  private readonly most: number;
  private readonly filters: { readonly id?: string | readonly string[] };

  constructor(
    private readonly feed: SharedFeed,
    private readonly path: string,
    { signal, most = Infinity, ...filters }: MirrorOptions & { readonly id?: string | readonly string[] },
  ) {
    const paging = ['sort', 'after', 'limit'].find((name) => name in filters);
    if (paging)
      throw new TypeError(`"${paging}" is not an option of a mirror, which has no order and no pages.`);
    this.most = most;
    this.filters = filters;
    const leave = feed.watch({
      onStart: () => {
        this.stale.addEverything();
        this.isLoaded = false;
        this.interrupt.abort();
        this.wake();
        this.publish();
      },
      onEvent: ({ type, stream, affects = [], position }) => {
        // An erasure rewrites text in views that it does not name.
        const names = type === 'CharacterErased' ? [EVERYTHING] : [stream, ...affects];
        for (const name of names) this.stale.add(name, position);
        this.wake();
      },
      onResume: (position) => {
        this.stale.addReadAfter(position);
        this.wake();
      },
      onState: (state) => {
        this.connection = state;
        this.publish();
      },
      onError: (error) => this.fail(error),
    });
    this.closing.signal.addEventListener('abort', leave);
    const close = () => this.close();
    signal?.addEventListener('abort', close, { signal: this.closing.signal });
    if (signal?.aborted) close();
    void this.keepUp();
  }

  /** By id, in no stated order. */
  get views(): ReadonlyMap<string, View> {
    return this.current.views;
  }

  /** With `subscribe`, what React's `useSyncExternalStore` takes. */
  readonly snapshot = (): MirrorSnapshot<View> => this.current;

  /** Returns what ends the subscription. */
  readonly subscribe = (listener: MirrorListener): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Resolves once it reflects all that was recorded before this call. It throws as a read would. */
  async synced(): Promise<void> {
    const { signal } = this.closing;
    await this.feed.catchUp(signal).finally(() => signal.throwIfAborted());
    await new Promise<void>((resolve, reject) => {
      this.waiters.add({ resolve, reject });
      if (this.isResting) this.interrupt.abort();
      this.wake();
    });
  }

  /** Ends its requests and timers. The views stay as they were. */
  close(): void {
    this.end(new Error('The mirror is closed.'), { ...this.current, status: 'closed' }, []);
  }

  /** A caller who is refused can read nothing, so the copy holds nothing. */
  private fail(error: unknown): void {
    this.end(error, { views: new Map(), status: 'failed', truncated: false, error }, [...this.views.keys()]);
  }

  private end(reason: unknown, last: MirrorSnapshot<View>, changed: readonly string[]): void {
    if (this.closing.signal.aborted) return;
    this.closing.abort(reason);
    this.interrupt.abort();
    this.wake();
    this.settle([...this.waiters], (waiter) => waiter.reject(reason));
    this.current = last;
    callEach(this.listeners, (listener) => listener(changed));
    this.listeners.clear();
  }

  private async keepUp(): Promise<void> {
    for (let failures = 0; !this.closing.signal.aborted;) {
      if (this.feed.position === 0 || (this.stale.isEmpty && this.waiters.size === 0)) {
        await new Promise<void>((resolve) => (this.wake = resolve));
        continue;
      }
      const [names, waiters, began] = [this.stale.take(), [...this.waiters], performance.now()];
      const { signal } = (this.interrupt = new AbortController());
      try {
        if (names.length > 0) await this.read(names, signal);
        failures = 0;
        this.settle(waiters, (waiter) => waiter.resolve());
      } catch (error) {
        for (const name of names) this.stale.add(name);
        if (signal.aborted || this.feed.position === 0) continue;
        if (isFinal(error)) this.fail(error);
        failures++;
        this.isReadFailing = true;
        this.publish();
        this.settle(waiters, (waiter) => waiter.reject(error));
      }
      // Resting for as long as the reads took gathers a burst into few of them, and leaves the server time to play.
      const took = Math.max(SHORTEST_REST_MS, performance.now() - began);
      if (names.length === 0 || this.waiters.size > 0) continue;
      this.isResting = true;
      await pause(failures > 0 ? backoff(failures) : Math.min(LONGEST_REST_MS, took), signal);
      this.isResting = false;
    }
  }

  private async read(names: readonly string[], signal: AbortSignal): Promise<void> {
    const ids = this.stale.idsIn(names);
    const positions: number[] = [];
    const page = async (query: object) => {
      const asked = { ...this.filters, limit: VIEWS_A_PAGE, ...query };
      const { body, headers } = await this.feed.read<Page<View & { id: string }>>(this.path, asked, signal);
      signal.throwIfAborted();
      this.stale.kind = headers.get('Leyline-Kind') ?? undefined;
      positions.push(Number(headers.get('Leyline-Position')));
      return body;
    };

    const found = new Map<string, View>();
    // Past a quarter of the collection, whole pages are the cheaper way. A filter on ids leaves only one page.
    if (ids && ids.length <= Math.max(IDS_A_REQUEST, this.views.size / 4) && this.filters.id === undefined) {
      const wanted = ids.filter((id) => this.lastId === undefined || id <= this.lastId);
      for (let from = 0; from < wanted.length; from += IDS_A_REQUEST) {
        const { items } = await page({ id: wanted.slice(from, from + IDS_A_REQUEST) });
        for (const view of items) found.set(view.id, view);
      }
      this.stale.noteRead(names, positions, this.feed.position);
      this.isReadFailing = false;
      this.publish(found, wanted);
      return;
    }

    const showsProgress = !this.isLoaded && this.views.size === 0;
    let next: string | null = null;
    do {
      if (showsProgress) this.publish(found);
      const read = await page({
        after: next ?? undefined,
        limit: Math.min(VIEWS_A_PAGE, this.most - found.size),
      });
      for (const view of read.items) found.set(view.id, view);
      next = read.next;
    } while (next !== null && found.size < this.most);
    this.stale.noteRead([EVERYTHING], positions, this.feed.position);
    this.lastId = next ?? undefined;
    this.isLoaded = true;
    this.isReadFailing = false;
    this.publish(found, this.views.keys());
  }

  /** Takes in what was `found`, and drops what was `sought` in vain. */
  private publish(found: ReadonlyMap<string, View> = new Map(), sought: Iterable<string> = []): void {
    if (this.closing.signal.aborted) return;
    const before = this.current;
    const differs = (id: string) => !isSame(found.get(id), before.views.get(id));
    const changed = [...new Set([...found.keys(), ...sought])].filter(differs);
    const isCut = this.isReadFailing || this.connection === 'reconnecting';
    const status = !this.isLoaded ? 'loading' : isCut ? 'reconnecting' : 'live';
    const truncated = this.lastId !== undefined;
    if (changed.length === 0 && status === before.status && truncated === before.truncated) return;
    this.current = { views: revised(before.views, changed, found), status, truncated };
    callEach(this.listeners, (listener) => listener(changed));
  }

  private settle(waiters: readonly Waiter[], how: (waiter: Waiter) => void): void {
    for (const waiter of waiters) if (this.waiters.delete(waiter)) how(waiter);
  }
}

function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

function revised<View>(
  views: ReadonlyMap<string, View>,
  changed: readonly string[],
  found: ReadonlyMap<string, View>,
): ReadonlyMap<string, View> {
  if (changed.length === 0) return views;
  const copy = new Map(views);
  for (const id of changed) {
    const view = found.get(id);
    if (view === undefined) copy.delete(id);
    else copy.set(id, view);
  }
  return copy;
}
