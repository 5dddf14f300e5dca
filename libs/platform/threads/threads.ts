import { availableParallelism } from 'node:os';
import { clamp, type Refusal } from '@leyline/kernel';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import { unavailable } from '../http/problem.js';
import type { JobRequest, Supervision } from '../jobs/job-kind.js';
import { Rulesets } from '../rulesets/rulesets.js';
import type { Services } from './task.js';
import { Thread, type Work } from './thread.js';
import { Turns } from './turns.js';

const MOST_THREADS = 4;
/** A job that ends so is left to another instance. */
const STOPPING = unavailable('This instance is stopping.');

/** Runs long work off the thread that decides commands, and leaves that one a core. */
@Injectable()
export class Threads implements OnApplicationShutdown {
  private isStopping = false;
  private readonly turns = new Turns();
  private readonly threads: readonly Thread[];

  constructor(registry: Registry, { modules }: Rulesets) {
    const length = clamp(availableParallelism() - 1, 1, MOST_THREADS);
    this.threads = Array.from({ length }, () => new Thread(modules));
    const tasks: Gauge = new Gauge({
      name: 'leyline_thread_tasks',
      help: 'Long work that runs on a worker thread, or waits for one',
      registers: [registry],
      collect: () => tasks.set(this.turns.size),
    });
  }

  /** `prepare` is called when the turn has come, so the work starts from the world as it is then. */
  run<Input, Output, Host extends Services<Host>>(
    { world, caller }: Pick<JobRequest, 'world' | 'caller'>,
    supervision: Supervision,
    prepare: () => Promise<Work<Input, Output, Host>>,
  ): Promise<Output | Refusal> {
    return this.turns.take(`${world.key} ${caller.id}`, supervision.signal, async () => {
      const work = await prepare();
      supervision.signal.throwIfAborted();
      if (this.isStopping) return STOPPING;
      const thread = this.threads.reduce((least, each) => (each.tasks < least.tasks ? each : least));
      return thread.run(work, supervision).catch((error: unknown) => {
        if (this.isStopping) return STOPPING;
        throw error;
      });
    });
  }

  async onApplicationShutdown(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.threads.map((thread) => thread.end()));
  }
}
