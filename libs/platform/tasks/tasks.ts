import { Abort, Refusal } from '@leyline/kernel';
import { Database } from '@leyline/store';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import type { Identity } from '../admission.js';
import { refusalFor, unavailable } from '../http/problem.js';
import { Rulesets } from '../rulesets/rulesets.js';
import { ColdStart } from './cold-start.js';
import { RightOfWay } from './right-of-way.js';
import { Runner } from './runner.js';
import { turnKeyOf, type Task, type TaskCall, type TaskLink } from './task.js';
import type { ThreadTimes } from './thread.js';
import { Threads } from './threads.js';
import { Turns } from './turns.js';

/** docs/operations.md states them. */
export class TaskLimits implements ThreadTimes {
  readonly turns = {
    'a page': { running: 128, runningForOne: 8, asked: 1024, askedByOne: 64 },
    everything: { running: 8, runningForOne: 2, asked: 64, askedByOne: 16 },
  };

  /** A task of more steps than this is long, and needs a worker thread. */
  readonly shortSteps: number = 64;
  readonly idle: number = 60_000;
  readonly silent: number = 120_000;
}

export interface RunOptions extends Partial<TaskLink> {
  /** Surrounds the work, once its turn has come. */
  readonly around?: <T>(work: () => Promise<T>) => Promise<T>;
}

/** A job that ends so is left to another instance. */
const STOPPING = unavailable('This instance is stopping.');

const UNATTENDED: Omit<TaskLink, 'signal'> = {
  report: () => undefined,
  write: () => Promise.reject(new Error('No one reads what this task writes.')),
  read: () => Promise.resolve(undefined),
};

/** Runs long work off the thread that decides commands, in turns, for as long as someone wants it. */
@Injectable()
export class Tasks implements OnApplicationShutdown {
  readonly rightOfWay = new RightOfWay();
  private isStopping = false;
  private readonly inHand = new Map<TaskCall, AbortController>();
  private readonly turns: Record<Task['holds'], Turns>;
  private readonly threads: Threads;
  private readonly coldStart: ColdStart;

  constructor(
    database: Database,
    rulesets: Rulesets,
    private readonly limits: TaskLimits,
    registry: Registry,
  ) {
    this.turns = {
      'a page': new Turns(limits.turns['a page']),
      everything: new Turns(limits.turns.everything),
    };
    this.threads = new Threads(database, rulesets, limits, this.rightOfWay);
    this.coldStart = new ColdStart(new Runner(database, rulesets, this.rightOfWay), this.threads);
    const gauge = (name: string, help: string, value: () => number) => {
      const made: Gauge = new Gauge({ name, help, registers: [registry], collect: () => made.set(value()) });
    };
    gauge('leyline_thread_tasks', 'Long work that runs, or waits for its turn', () => this.inHand.size);
    gauge('leyline_worker_threads', 'Threads that are ready for long work', () => this.threads.ready.length);
  }

  /** It never rejects. A `signal` gives its reason as an `Abort`. */
  async run<Request, Output, Requester extends Identity>(
    task: Task<Request, Output, Requester>,
    requester: NoInfer<Requester>,
    request: NoInfer<Request>,
    { around = (work) => work(), ...given }: RunOptions = {},
  ): Promise<Output | Refusal> {
    if (this.isStopping) return STOPPING;
    const call: TaskCall<Output> = { task, requester, request };
    const stopping = new AbortController();
    const signal = AbortSignal.any([stopping.signal, ...(given.signal ? [given.signal] : [])]);
    const link = { ...UNATTENDED, ...given, signal };
    this.inHand.set(call, stopping);
    try {
      const answer = await this.turns[task.holds].take(turnKeyOf(call), signal, () =>
        around(() => this.perform(call, link)),
      );
      if (answer instanceof Refusal) signal.throwIfAborted();
      return answer;
    } catch (thrown) {
      return refusalFor(signal.aborted ? signal.reason : thrown);
    } finally {
      this.inHand.delete(call);
    }
  }

  /** Ends a world's tasks, those that wait too. */
  stopAllOf(worldKey: number, why: Refusal): void {
    for (const [{ requester }, stopping] of this.inHand)
      if ('world' in requester && requester.world.key === worldKey) stopping.abort(new Abort(why));
  }

  async onApplicationShutdown(): Promise<void> {
    this.isStopping = true;
    for (const stopping of this.inHand.values()) stopping.abort(new Abort(STOPPING));
    await this.threads.end();
  }

  private async perform<Output>(call: TaskCall<Output>, link: TaskLink): Promise<Output | Refusal> {
    const { shortSteps } = this.limits;
    const mayBeginHere = call.task.isRepeatable && shortSteps > 0 && this.threads.ready.length === 0;
    const ended = mayBeginHere && (await this.coldStart.run(call, link, shortSteps));
    if (ended) return ended.answer;
    link.signal.throwIfAborted();
    return this.threads.for(call).run(call, link);
  }
}
