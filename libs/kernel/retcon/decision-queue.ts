import TinyQueue from 'tinyqueue';
import { comparePlaces, type Decision, type DecisionPlace } from './decision.js';

const SOON = 255;

/** The old story's decisions that a retcon has found, in the order in which it takes them. */
export class DecisionQueue {
  private readonly queue = new TinyQueue<Decision>([], (a, b) => comparePlaces(a.note, b.note));
  /** By the decision that each must wait for. */
  private readonly waiting = new Map<Decision, Decision[]>();

  /** `reached` is the furthest turn that has come. */
  constructor(private reached: DecisionPlace) {}

  get next(): Decision | undefined {
    const next = this.queue.peek();
    if (!next && this.waiting.size > 0) throw new Error('The decisions of one second wait for each other.');
    return next;
  }

  /** Roughly the next, in no order: the top of the heap. */
  get soon(): Decision[] {
    return this.queue.data.slice(0, SOON);
  }

  get ahead(): Decision[] {
    return [...this.queue.data, ...[...this.waiting.values()].flat()];
  }

  /** One whose turn has gone by unseen was out of the change's reach, so it stands. */
  add(decision: Decision): void {
    if (decision.progress !== 'unseen') return;
    decision.progress = comparePlaces(decision.note, this.reached) < 0 ? 'stands' : 'queued';
    if (decision.progress === 'queued') this.queue.push(decision);
  }

  reach(turn: DecisionPlace): void {
    if (comparePlaces(turn, this.reached) > 0) this.reached = turn;
  }

  take(decision: Decision): void {
    this.queue.pop();
    this.reach(decision.note);
  }

  /** A timer may arise from one that follows it in the order of their second, or fire after a command of that second. */
  defer(decision: Decision, until: Decision): void {
    this.waiting.set(until, [...(this.waiting.get(until) ?? []), decision]);
  }

  finish(decision: Decision, progress: 'stands' | 'taken back'): void {
    decision.progress = progress;
    for (const deferred of this.waiting.get(decision) ?? []) this.queue.push(deferred);
    this.waiting.delete(decision);
  }
}
