import { refuse, type Refusal } from '@leyline/kernel';

export interface TurnLimits {
  readonly running: number;
  readonly runningForOne: number;
  /** Those that run or wait. */
  readonly asked: number;
  readonly askedByOne: number;
}

interface Turn {
  readonly caller: string;
  readonly begin: () => void;
  isRunning: boolean;
}

/** Lets a few pieces of long work run at once. The rest wait, and no caller can keep another from its turn. */
export class Turns {
  private readonly asked = new Set<Turn>();

  constructor(private readonly most: TurnLimits) {}

  /** Those that run or wait. */
  get size(): number {
    return this.asked.size;
  }

  async take<T>(caller: string, signal: AbortSignal, work: () => Promise<T>): Promise<T | Refusal> {
    signal.throwIfAborted();
    const own = [...this.asked].filter((turn) => turn.caller === caller);
    if (own.length >= this.most.askedByOne)
      return refuse(
        'too-many-requests',
        `You have ${own.length} requests for long work waiting. Try again when one has ended.`,
      );
    if (this.asked.size >= this.most.asked)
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

  /** A free place goes to the caller who has the fewest, and of those to the one who has waited longest. */
  private admit(): void {
    const running = [...this.asked].filter(({ isRunning }) => isRunning);
    const places = new Map<string, number>();
    const placesOf = ({ caller }: Turn) => places.get(caller) ?? 0;
    for (const turn of running) places.set(turn.caller, placesOf(turn) + 1);
    for (let count = running.length; count < this.most.running; count++) {
      const [next] = [...this.asked]
        .filter((turn) => !turn.isRunning && placesOf(turn) < this.most.runningForOne)
        .sort((a, b) => placesOf(a) - placesOf(b));
      if (!next) return;
      places.set(next.caller, placesOf(next) + 1);
      next.isRunning = true;
      next.begin();
    }
  }
}
