import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { clamp } from '@leyline/kernel';
import type { Database } from '@leyline/store';
import type { Rulesets } from '../rulesets/rulesets.js';
import type { RightOfWay } from './right-of-way.js';
import { turnKeyOf, type TaskCall } from './task.js';
import { Thread, type ThreadTimes } from './thread.js';

/** They leave a core to the main thread. */
const MOST_THREADS = clamp(availableParallelism() - 1, 1, 4);
/** Another thread is worth its memory only when callers would share one for long. */
const LONG_MS = 1000;

/** V8 collects a worker's garbage on four more threads, at the usual priority, however few cores there are. */
function keepCollectorOffCores(): void {
  if (availableParallelism() <= 4)
    setFlagsFromString('--concurrent-marking-max-worker-num=1 --no-parallel-scavenge');
}

/** A process's worker threads, each of which is started when it is needed. */
export class Threads {
  private threads: Thread[] = [];

  constructor(
    private readonly database: Database,
    private readonly rulesets: Rulesets,
    private readonly times: ThreadTimes,
    private readonly rightOfWay: RightOfWay,
  ) {}

  get ready(): Thread[] {
    return this.threads.filter(({ state }) => state === 'ready');
  }

  /** A caller's tasks stay on one thread, so that no caller has more than one core, or more than one connection. */
  for(call: TaskCall): Thread {
    const { ready } = this;
    const own = ready.find(({ tasks }) =>
      [...tasks.keys()].some((each) => turnKeyOf(each) === turnKeyOf(call)),
    );
    const [least] = ready.toSorted((a, b) => a.tasks.size - b.tasks.size);
    if (!least) return this.starting(call);
    const isShared = !own && [...least.tasks.values()].some((since) => Date.now() - since > LONG_MS);
    if (isShared && ready.length < MOST_THREADS) this.starting(call);
    return own ?? least;
  }

  /** The one that is starting, or else a new one. */
  starting({ task }: TaskCall): Thread {
    const begun = this.threads.find(({ state }) => state === 'starting');
    if (begun) return begun;
    const setup = {
      access: this.database.forThread(),
      rulesetModules: this.rulesets.modules,
      rightOfWay: this.rightOfWay.memory,
      taskModule: task.module,
    };
    keepCollectorOffCores();
    const thread = new Thread(setup, this.times);
    this.threads = [...this.ready, thread];
    return thread;
  }

  async end(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.end()));
  }
}
