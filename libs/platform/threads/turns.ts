import { refuse, type Refusal } from '@leyline/kernel';

/** docs/forecasts.md states them. */
const MOST = { running: 8, runningForOne: 2, asked: 64, askedByOne: 16 };

interface Turn {
  readonly caller: string;
  readonly begin: () => void;
  isRunning: boolean;
}

/** Lets a few pieces of long work run at once. The rest wait, and no caller can keep another from its turn. */
export class Turns {
  private readonly asked = new Set<Turn>();

  /** Those that run or wait. */
  get size(): number {
    return this.asked.size;
  }

  async take<T>(caller: string, signal: AbortSignal, work: () => Promise<T>): Promise<T | Refusal> {
    signal.throwIfAborted();
    const own = [...this.asked].filter((turn) => turn.caller === caller);
    if (this.asked.size >= MOST.asked || own.length >= MOST.askedByOne)
      return refuse('too-many-requests', 'Too much long work is waiting. Try again when some has ended.');
    let begin = (): void => undefined;
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const turn = { caller, begin, isRunning: false };
    this.asked.add(turn);
    signal.addEventListener('abort', begin);
    try {
      this.admit();
      await begun;
      signal.throwIfAborted();
      return await work();
    } finally {
      signal.removeEventListener('abort', begin);
      this.asked.delete(turn);
      this.admit();
    }
  }

  private admit(): void {
    const running = [...this.asked].filter(({ isRunning }) => isRunning);
    for (const turn of this.asked) {
      if (running.length >= MOST.running) return;
      const own = running.filter(({ caller }) => caller === turn.caller);
      if (turn.isRunning || own.length >= MOST.runningForOne) continue;
      turn.isRunning = true;
      running.push(turn);
      turn.begin();
    }
  }
}
