import { setTimeout as sleep } from 'node:timers/promises';
import type { Refusal } from '@leyline/kernel';
import type { Runner } from './runner.js';
import { turnKeyOf, type Part, type TaskCall, type TaskLink } from './task.js';
import type { Threads } from './threads.js';

/** More steps than this in one window, of all tasks together, start a thread. */
const STEPS_A_WINDOW = 500;
const WINDOW_MS = 10_000;
/** Between the steps of a caller who waits for a thread. */
const REST_MS = 20;

const HANDED_OVER = new Error('A worker thread is ready for the task.');

/**
 * A worker thread takes over a second to start, and as much memory as the app. So while there is none, a task
 * begins on the main thread, where a short one also ends. A long one starts a thread, and begins again there.
 */
export class ColdStart {
  private window = { ends: 0, steps: 0 };
  /** The steps so far of each task in hand. */
  private readonly steps = new Map<TaskCall, number>();

  constructor(
    private readonly runner: Runner,
    private readonly threads: Threads,
  ) {}

  /** Undefined if a thread is to do it. What the task writes is held back until it is known to end here. */
  async run<Output>(
    call: TaskCall<Output>,
    link: TaskLink,
    shortSteps: number,
  ): Promise<{ answer: Output | Refusal } | undefined> {
    const { threads } = this;
    const parts: Part[] = [];
    const write = (part: Part) => Promise.resolve(void parts.push(part));
    try {
      const answer = await this.runner.run(call, { ...link, write }, async () => {
        link.signal.throwIfAborted();
        const steps = (this.steps.get(call) ?? 0) + 1;
        this.steps.set(call, steps);
        if (threads.ready.length > 0) {
          if (steps > shortSteps) throw HANDED_OVER;
        } else if (steps > shortSteps || this.isFlooding(call, shortSteps)) {
          await Promise.race([threads.starting(call).ready, sleep(REST_MS)]);
        } else if (this.countStep() === STEPS_A_WINDOW) threads.starting(call);
      });
      for (const part of parts) await link.write(part);
      return { answer };
    } catch (thrown) {
      if (thrown === HANDED_OVER) return undefined;
      throw thrown;
    } finally {
      this.steps.delete(call);
    }
  }

  /** Its caller's tasks are long together, or there are several of them while the window is spent. */
  private isFlooding(call: TaskCall, shortSteps: number): boolean {
    const own = [...this.steps].filter(([each]) => turnKeyOf(each) === turnKeyOf(call));
    const isSpent = this.window.steps >= STEPS_A_WINDOW && Date.now() <= this.window.ends;
    return (isSpent && own.length > 1) || own.reduce((sum, [, steps]) => sum + steps, 0) > 2 * shortSteps;
  }

  private countStep(): number {
    if (Date.now() > this.window.ends) this.window = { ends: Date.now() + WINDOW_MS, steps: 0 };
    return ++this.window.steps;
  }
}
