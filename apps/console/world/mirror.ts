import {
  bookmarkOf,
  isPassing,
  isRefusal,
  type AnyView,
  type ClockView,
  type CollectionDescription,
  type FeedState,
  type Rules,
  type World,
  type WorldEvent,
} from '@leyline/client';
import { eventsUpTo, latest, type Passage } from './events-before.js';
import { newsOf } from './news.js';

const MOST_HELD = 50_000;
const EVENTS_SHOWN = 60;
/** Past this many changes, whole pages are the cheaper way to catch up. */
const MOST_READ_SINGLY = 40;
const CORRECTIONS = ['CommandUndone', 'PastCorrected'];

export interface Shelf {
  readonly views: ReadonlyMap<string, AnyView>;
  readonly state: 'loading' | 'whole' | 'cut-short';
}

export interface Reflection {
  readonly connection: FeedState | 'connecting';
  /** What ended it for good, such as a revoked token. */
  readonly failure?: unknown;
  readonly position: number;
  readonly clock: ClockView;
  readonly rules: Rules;
  /** By kind. */
  readonly shelves: ReadonlyMap<string, Shelf>;
  readonly recent?: Passage;
  /** The position of the last undo or retcon that was heard, which may have changed any of the past. */
  readonly correctedAt?: number;
}

/** The world as one caller sees it, kept up to date by its events. Searching and sorting need no request. */
export class Mirror {
  private readonly listeners = new Set<() => void>();
  /** By kind, the ids to read again. */
  private readonly stale = new Map<string, Set<string> | 'all'>();
  private arrived: WorldEvent[] = [];
  private correctedAt: number | undefined;
  private wake = (): void => undefined;

  constructor(
    private readonly world: World,
    private readonly collections: readonly CollectionDescription[],
    private reflection: Reflection,
  ) {}

  readonly current = (): Reflection => this.reflection;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  run(signal: AbortSignal): void {
    const fail = (failure: unknown) => signal.aborted || this.publish({ failure });
    for (const { kind } of this.collections) this.stale.set(kind, 'all');
    signal.addEventListener('abort', () => this.wake());
    this.keepUp(signal).catch(fail);
    this.listen(signal).catch(fail);
  }

  private async listen(signal: AbortSignal): Promise<void> {
    const onState = (connection: FeedState) => this.publish({ connection });
    const bookmark = () => {
      const last = this.arrived.at(-1) ?? this.reflection.recent?.events.at(-1);
      return last && bookmarkOf(last);
    };
    const after = this.reflection.position;
    this.world.observe(after);
    for await (const event of newsOf(this.world, { after, bookmark, onState, signal })) {
      this.arrived.push(event);
      if (CORRECTIONS.includes(event.type)) this.correctedAt = event.position;
      if (this.arrived.length > 2 * EVENTS_SHOWN) this.arrived = this.arrived.slice(-EVENTS_SHOWN - 1);
      for (const named of [event.stream, ...(event.affects ?? [])]) this.markStale(named);
      this.wake();
    }
  }

  /** Takes a stream, or the name of a whole kind. */
  private markStale(named: string): void {
    const [kind = '', id] = named.split('/');
    const ids = this.stale.get(kind) ?? new Set();
    if (ids !== 'all') this.stale.set(kind, id && ids.size < MOST_READ_SINGLY ? ids.add(id) : 'all');
  }

  private async keepUp(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      const began = performance.now();
      const stale = new Map(this.stale);
      this.stale.clear();
      try {
        await Promise.all([
          this.readNews(signal),
          stale.has('rules') && this.world.rules({ signal }).then((rules) => this.publish({ rules })),
          ...this.collections.map(async (collection) => {
            const ids = stale.get(collection.kind);
            if (ids)
              await (ids === 'all'
                ? this.readAll(collection, signal)
                : this.readSome(collection, ids, signal));
          }),
        ]);
        // Resting for as long as the work took leaves a busy world's server, and this tab, time for the rest.
        const rest = Math.min(5000, performance.now() - began);
        await Promise.all([woken, new Promise((resolve) => setTimeout(resolve, rest))]);
      } catch (error) {
        if (!isPassing(error)) throw error;
        for (const kind of stale.keys()) this.stale.set(kind, 'all');
      }
    }
  }

  private async readNews(signal: AbortSignal): Promise<void> {
    const { world, reflection, correctedAt } = this;
    // What was heard before a correction does not say that it has been withdrawn.
    const upTo = Math.max(reflection.position, correctedAt ?? 0);
    const heard = correctedAt === reflection.correctedAt ? reflection.recent : undefined;
    const known = heard ?? (await eventsUpTo(world, upTo, EVENTS_SHOWN, signal));
    const clock = await world.clock({ signal });
    const news = this.arrived.splice(0).filter(({ position }) => position > upTo);
    const recent = latest({ after: known.after, events: [...known.events, ...news] }, EVENTS_SHOWN);
    this.publish({ clock, recent, correctedAt, position: news.at(-1)?.position ?? upTo });
  }

  private async readAll({ kind, path }: CollectionDescription, signal: AbortSignal): Promise<void> {
    const isFirst = (this.reflection.shelves.get(kind)?.state ?? 'loading') === 'loading';
    const views = new Map<string, AnyView>();
    for await (const { items, next } of this.world.list(path, { limit: 1000, signal }).pages()) {
      for (const view of items) views.set(view.id, view);
      if (next === null || views.size >= MOST_HELD) {
        this.shelve(kind, { views, state: next === null ? 'whole' : 'cut-short' });
        return;
      }
      if (isFirst) this.shelve(kind, { views: new Map(views), state: 'loading' });
    }
  }

  private async readSome(
    { kind, path }: CollectionDescription,
    ids: Set<string>,
    signal: AbortSignal,
  ): Promise<void> {
    const shelf = this.reflection.shelves.get(kind);
    const views = new Map(shelf?.views);
    const read = async (id: string) => {
      try {
        views.set(id, await this.world.get(path, id, { signal }));
      } catch (error) {
        if (!isRefusal(error, 'not-found')) throw error;
        views.delete(id);
      }
    };
    await Promise.all([...ids].map(read));
    this.shelve(kind, { views, state: shelf?.state ?? 'whole' });
  }

  private shelve(kind: string, shelf: Shelf): void {
    this.publish({ shelves: new Map(this.reflection.shelves).set(kind, shelf) });
  }

  private publish(change: Partial<Reflection>): void {
    this.reflection = { ...this.reflection, ...change };
    for (const listener of this.listeners) listener();
  }
}
