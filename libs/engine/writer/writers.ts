import { Refusal } from '@leyline/kernel';
import {
  Config,
  Health,
  Loop,
  Rulesets,
  Tasks,
  Worlds,
  type Admission,
  type KnownWorld,
  type Task,
} from '@leyline/platform';
import { Database, runningJobs, SharedCommits, Signals } from '@leyline/store';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { AggregateCache } from '../pending/aggregate-cache.js';
import type { Accepted, Outcome } from '../pending/submission.js';
import { EngineMetrics } from '../metrics.js';
import { Committer, type WriterServices } from './committer.js';
import { WorldWriter } from './world-writer.js';

const STALLED_AFTER_MS = 2000;

/** This process's writer for each world. Two for one world, here or elsewhere, are slower but still right. */
@Injectable()
export class Writers implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly writers = new LRUCache<number, WorldWriter>({ max: 10_000 });
  private readonly services: WriterServices;
  private readonly sweep = new Loop('Advances', STALLED_AFTER_MS / 2, () => this.resumeStalledAdvances());

  constructor(
    private readonly worlds: Worlds,
    private readonly rulesets: Rulesets,
    private readonly config: Config,
    private readonly tasks: Tasks,
    database: Database,
    signals: Signals,
    metrics: EngineMetrics,
    health: Health,
  ) {
    const cache = new AggregateCache(config.LEYLINE_CACHE_SIZE);
    this.services = {
      database,
      signals,
      metrics,
      cache,
      rightOfWay: tasks.rightOfWay,
      sharedCommits: new SharedCommits(database),
    };
    health.expectProgress('writer', () => this.longestWait());
  }

  of(world: KnownWorld): WorldWriter {
    let writer = this.writers.get(world.key);
    if (!writer) {
      writer = new WorldWriter(world, this.services, this.config.LEYLINE_QUEUE_DEPTH);
      this.writers.set(world.key, writer);
    }
    return writer;
  }

  /** Runs a task that ends in `submitApart`. The world plays on until its turn has come, and then waits for it. */
  async runApart<Request>(
    task: Task<Request, Accepted>,
    admission: Admission,
    request: NoInfer<Request>,
    signal?: AbortSignal,
  ): Promise<Outcome> {
    const { world } = admission;
    const outcome = await this.tasks.run(task, admission, request, {
      signal,
      around: (work) => this.of(world).hold(work),
    });
    if (!(outcome instanceof Refusal) && outcome.events) this.services.metrics.committedApart(outcome.entry);
    // What the clock had made due is recorded even if the command is refused.
    this.services.signals.send('appended', world.id);
    return outcome;
  }

  /** For a rare write that is no command, and so has no place in the queue. */
  committerBeside(world: KnownWorld): Committer {
    return new Committer(world, this.services);
  }

  onApplicationBootstrap(): void {
    this.sweep.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.sweep.stop();
    await Promise.all([...this.writers.values()].map((writer) => writer.stop()));
  }

  private longestWait(): number | undefined {
    const waits = [...this.writers.values()].flatMap(({ waitingSince }) => waitingSince ?? []);
    return waits.length > 0 ? Math.min(...waits) : undefined;
  }

  private async resumeStalledAdvances(): Promise<boolean> {
    const stalled = (await runningJobs(this.services.database)).filter(
      ({ ruleset, idleMs }) => idleMs > STALLED_AFTER_MS && this.rulesets.has(ruleset),
    );
    // Each by itself: a ruleset that has changed may no longer open one of them.
    await Promise.all(
      stalled.map(async ({ world: id }) => {
        const world = await this.worlds.find(id);
        if (world) this.of(world).resumeAdvance();
      }),
    );
    return false;
  }
}
