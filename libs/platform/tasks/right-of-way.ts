/** The places in the shared memory. */
const [IN_HAND, LAST_SECOND, NEVER_SET] = [0, 1, 2];

/** Play counts as going on for about so long after a command. */
const PLAY_LASTS_S = 60;
/** Long work waits at most twice as long as it has worked, so commands that never let up leave it a third of the time. */
const WAIT_FOR_WORK = 2;
const LONGEST_WAIT_MS = 25;
/** For the reply to leave, or for a command whose token has been checked to reach its writer. */
const CLEARING_MS = 2;
/** While commands keep coming, long work rests after each stint for as long as that took. */
const STINT_MS = 4;

const thisSecond = () => Math.floor(Date.now() / 1000) | 0;

/**
 * Has a process's worker threads stand still while it decides commands. A low priority is not enough: it does not reach
 * the database's work for them, nor the collector's threads.
 */
export class RightOfWay {
  readonly memory: SharedArrayBuffer;
  private readonly shared: Int32Array;
  private readonly isWorker: boolean;
  private patience = LONGEST_WAIT_MS;
  private workingSince = performance.now();

  /** Each worker thread makes its own, from the `memory` of the main thread's. */
  constructor(memory?: SharedArrayBuffer) {
    this.memory = memory ?? new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT);
    this.shared = new Int32Array(this.memory);
    this.isWorker = memory !== undefined;
  }

  /** Whether a command could have to wait for a step of this thread's long work. */
  get mayBeInTheWay(): boolean {
    return !this.isWorker || this.hadCommandWithin(PLAY_LASTS_S);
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

  /**
   * Blocks a worker thread. Work that `isLong` also rests between commands: what it sets off, such as a collection or a
   * new file of the database's write-ahead log, cannot be made to wait, and only comes less often so.
   */
  give(isLong: boolean): void {
    if (!this.isWorker) return;
    const now = performance.now();
    const worked = now - this.workingSince;
    const mustRest = isLong && worked >= STINT_MS && this.hadCommandWithin(1);
    if (this.inHand === 0 && !mustRest) return;
    const patience = Math.min(LONGEST_WAIT_MS, this.patience + WAIT_FOR_WORK * worked);
    const left = () => now + patience - performance.now();
    if (mustRest) this.sleep(Math.min(worked, left()));
    for (let count; (count = this.inHand) > 0 && left() > 0;) {
      Atomics.wait(this.shared, IN_HAND, count, left());
      Atomics.wait(this.shared, IN_HAND, 0, Math.max(0, Math.min(CLEARING_MS, left())));
    }
    this.workingSince = performance.now();
    this.patience = patience - (this.workingSince - now);
  }

  private get inHand(): number {
    return Atomics.load(this.shared, IN_HAND);
  }

  private hadCommandWithin(seconds: number): boolean {
    return Math.abs(thisSecond() - Atomics.load(this.shared, LAST_SECOND)) <= seconds;
  }

  private sleep(ms: number): void {
    Atomics.wait(this.shared, NEVER_SET, 0, ms);
  }
}
