import {
  isPassing,
  pause,
  type AnyView,
  type ClockView,
  type CollectionDescription,
  type FeedState,
  type MirrorSnapshot,
  type Rules,
  type World,
  type WorldEvent,
} from '@leyline/client';
import { extended, eventsUpTo, type Passage } from './events-before.js';

const MOST_HELD = 50_000;
const EVENTS_SHOWN = 60;
const CORRECTIONS = ['CommandUndone', 'PastCorrected', 'TextErased', 'CharacterErased'];
const SHOW_TIME_EVERY_MS = 1000;
const ASK_TIME_EVERY_MS = 15_000;

export interface LiveState {
  readonly connection: FeedState | 'connecting';
  /** What ended it for good, such as a revoked token. */
  readonly failure?: unknown;
  readonly position: number;
  readonly clock: ClockView;
  /** The time that the server last gave. A running `clock` goes on from it. */
  readonly toldTime: number;
  readonly rules: Rules;
  /** By kind. */
  readonly mirrors: ReadonlyMap<string, MirrorSnapshot<AnyView>>;
  readonly recent?: Passage;
  /** The position of the last undo, retcon or erasure that was heard, which may have changed any of the past. */
  readonly correctedAt?: number;
}

/** Whether the world, or its months and days, may now go by other names. An undo does not say which rule it restores. */
function renames({ type, stream, data }: WorldEvent): boolean {
  return (
    type === 'WorldRenamed' ||
    (stream.startsWith('rules/') && (type === 'StateRestored' || 'calendar' in data))
  );
}

/** All that the screens keep up to date of one world: a mirror of each collection, the clock, the rules and the news. */
export class Live {
  private readonly listeners = new Set<() => void>();
  private heard: Pick<LiveState, 'position' | 'correctedAt'>;
  private amendedAt = 0;
  /** The time that the server last gave, and when. */
  private told: { readonly time: number; readonly at: number };
  private wake = (): void => undefined;

  constructor(
    private readonly world: World,
    private readonly collections: readonly CollectionDescription[],
    private state: LiveState,
  ) {
    this.heard = { position: state.position };
    this.told = { time: state.clock.time, at: performance.now() };
  }

  readonly current = (): LiveState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** `onOutdated` hears that nothing read so far can be trusted, as after a restore, a change of rights or a renaming. */
  run(signal: AbortSignal, onOutdated: () => void): void {
    const fail = (failure: unknown) => signal.aborted || this.publish({ failure });
    let starts = 0;
    const leave = this.world.watch({
      onStart: (position) => {
        if (starts++ > 0) onOutdated();
        else if (position > this.state.position)
          this.wasRenamedSince(this.state.position, signal).then(
            (was) => was && onOutdated(),
            () => signal.aborted || onOutdated(),
          );
        this.amendedAt = position;
        this.hear({ position });
      },
      onEvent: (event) => {
        const { type, stream, position } = event;
        if (renames(event)) onOutdated();
        if (stream.startsWith('rules/')) this.amendedAt = position;
        this.hear({ position, ...(CORRECTIONS.includes(type) && { correctedAt: position }) });
      },
      onState: (connection) => this.publish({ connection }),
      onError: fail,
    });
    const running = setInterval(() => this.runClock(), SHOW_TIME_EVERY_MS);
    signal.addEventListener('abort', () => {
      clearInterval(running);
      leave();
      this.wake();
    });
    for (const { kind, path } of this.collections) {
      const mirror = this.world.mirror(path, { most: MOST_HELD, signal });
      mirror.subscribe(() => {
        const snapshot = mirror.snapshot();
        if (snapshot.status === 'failed') fail(snapshot.error);
        else this.publish({ mirrors: new Map(this.state.mirrors).set(kind, snapshot) });
      });
    }
    this.keepUp(signal).catch(fail);
  }

  /** The feed begins a moment after the world's names were read. */
  private async wasRenamedSince(after: number, signal: AbortSignal): Promise<boolean> {
    const type = ['WorldRenamed', 'RulesAmended', 'StateRestored'];
    const { items, next } = await this.world.history.events({ after, type, signal }).page();
    return next !== null || items.some(renames);
  }

  private hear(news: typeof this.heard): void {
    this.heard = { ...this.heard, ...news };
    this.wake();
  }

  /** No event says that time has passed. The server is asked now and then, as only it knows of downtime. */
  private runClock(): void {
    const { clock: view, connection } = this.state;
    if (view.clock.mode !== 'running' || view.advancing || connection !== 'live' || document.hidden) return;
    const elapsed = performance.now() - this.told.at;
    if (elapsed > ASK_TIME_EVERY_MS) this.wake();
    else {
      const time = this.told.time + Math.floor((elapsed * view.clock.rate) / 1000);
      if (time > view.time) this.publish({ clock: { ...view, time } });
    }
  }

  private async keepUp(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      const began = performance.now();
      try {
        await this.read(signal);
        // Resting for as long as the work took leaves a busy world's server, and this tab, time for the rest.
        await Promise.all([woken, pause(Math.min(5000, performance.now() - began), signal)]);
      } catch (error) {
        if (!isPassing(error)) throw error;
      }
    }
  }

  private async read(signal: AbortSignal): Promise<void> {
    const { world, state, heard } = this;
    // What was read before a correction does not say that it has been withdrawn.
    const known = heard.correctedAt === state.correctedAt ? state.recent : undefined;
    const [recent, clock, rules] = await Promise.all([
      known
        ? extended(world, known, [state.position, heard.position], EVENTS_SHOWN, signal)
        : eventsUpTo(world, heard.position, EVENTS_SHOWN, signal),
      world.clock({ signal }),
      this.amendedAt > state.rules.position ? world.rules({ signal }) : state.rules,
    ]);
    // What is shown may be a little ahead of the server, and then waits for it.
    const runsOn = known && clock.clock.mode === 'running' && clock.time >= this.told.time;
    const time = runsOn ? Math.max(clock.time, this.state.clock.time) : clock.time;
    this.told = { time: clock.time, at: performance.now() };
    this.publish({ ...heard, recent, clock: { ...clock, time }, toldTime: clock.time, rules });
  }

  private publish(change: Partial<LiveState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
