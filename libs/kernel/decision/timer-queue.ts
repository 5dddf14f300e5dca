import TinyQueue from 'tinyqueue';
import type { WorldEvent } from '../model/event.js';
import type { Entry } from '../model/model.js';
import { firesBefore, type DueTimer } from './due-timer.js';

/** The earliest stored timers that are due by the target, in order. */
export interface DueTimers {
  readonly timers: readonly DueTimer[];
  /** Whether the index has more, after the last of these. */
  readonly more: boolean;
  /** Streams whose timers have changed, which the index may not show yet. */
  readonly unindexed?: readonly string[];
}

interface Unfolding {
  readonly events: readonly Pick<WorldEvent, 'stream'>[];
  entry(stream: string): Entry;
}

/** Puts timers in order: those from the index, and those that arise on the way. */
export class TimerQueue {
  private readonly queue = new TinyQueue<DueTimer>([], (a, b) => (firesBefore(a, b) ? -1 : 1));
  /** Past this, an unread timer of the index might come first. */
  private readonly horizon: DueTimer | undefined;
  private eventsSeen = 0;

  constructor(
    private readonly world: Unfolding,
    private readonly target: number,
    { timers, more, unindexed = [] }: DueTimers,
  ) {
    this.horizon = more ? timers.at(-1) : undefined;
    for (const { stream } of timers) this.note(stream);
    for (const stream of unindexed) this.note(stream);
  }

  /** Every timer before this has fired. */
  get reached(): DueTimer | undefined {
    return this.next() ?? this.horizon;
  }

  /** Whether there are no others than those that `next` gives. */
  get isComplete(): boolean {
    return this.horizon === undefined;
  }

  next(): DueTimer | undefined {
    const { events } = this.world;
    for (const { stream } of events.slice(this.eventsSeen)) this.note(stream);
    this.eventsSeen = events.length;
    for (let next = this.queue.peek(); next; next = this.queue.peek()) {
      if (this.world.entry(next.stream).due === next.due) return next;
      this.queue.pop();
    }
    return undefined;
  }

  private note(stream: string): void {
    const { due } = this.world.entry(stream);
    if (due === null || due > this.target) return;
    const timer = { due, stream };
    if (!this.horizon || !firesBefore(this.horizon, timer)) this.queue.push(timer);
  }
}
