/** The places in the shared memory. */
const [IN_HAND, LAST_SECOND] = [0, 1];

/** Play counts as going on for about so long after a command. */
const PLAY_LASTS_S = 60;
/** Long work waits at most twice as long as it has worked, so commands that never let up leave it a third of the time. */
const WAIT_FOR_WORK = 2;
const LONGEST_WAIT_MS = 25;
/** For the reply to leave, or for a command whose token has been checked to reach its writer. */
const CLEARING_MS = 2;

const thisSecond = () => Math.floor(Date.now() / 1000) | 0;

/**
 * Has a process's worker threads stand still while it decides commands. A low priority is not enough: it does not reach
 * the database's work for them, nor the collector's threads.
 */
export class RightOfWay {
  private readonly shared: Int32Array;
  private patience = LONGEST_WAIT_MS;
  private workingSince = performance.now();

  /** Each thread makes its own, from the first one's `memory`. */
  constructor(readonly memory = new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT)) {
    this.shared = new Int32Array(memory);
  }

  get isPlayGoingOn(): boolean {
    return Math.abs(thisSecond() - Atomics.load(this.shared, LAST_SECOND)) <= PLAY_LASTS_S;
  }

  async take<T>(work: () => Promise<T>): Promise<T> {
    Atomics.store(this.shared, LAST_SECOND, thisSecond());
    Atomics.add(this.shared, IN_HAND, 1);
    try {
      return await work();
    } finally {
      if (Atomics.sub(this.shared, IN_HAND, 1) === 1) Atomics.notify(this.shared, IN_HAND);
    }
  }

  /** Blocks this thread, which must be a worker. */
  give(): void {
    const inHand = () => Atomics.load(this.shared, IN_HAND);
    if (inHand() === 0) return;
    const now = performance.now();
    const patience = Math.min(LONGEST_WAIT_MS, this.patience + WAIT_FOR_WORK * (now - this.workingSince));
    const left = () => now + patience - performance.now();
    for (let count; (count = inHand()) > 0 && left() > 0;) {
      Atomics.wait(this.shared, IN_HAND, count, left());
      Atomics.wait(this.shared, IN_HAND, 0, Math.max(0, Math.min(CLEARING_MS, left())));
    }
    this.workingSince = performance.now();
    this.patience = patience - (this.workingSince - now);
  }
}
