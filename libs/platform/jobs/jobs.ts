import { randomUUID } from 'node:crypto';
import { Refusal, refuse } from '@leyline/kernel';
import { BackgroundJobs, Database, type JobKey, type StoredRequest } from '@leyline/store';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { Loop } from '../health/loop.js';
import { isPassing, problemOf, unavailable } from '../http/problem.js';
import { isSameJson, keyReused } from '../idempotency/key.js';
import { Rulesets } from '../rulesets/rulesets.js';
import { Worlds, type KnownWorld } from '../worlds/worlds.js';
import { JobAttempt } from './attempt.js';
import { backgroundJobView, type BackgroundJobView, type JobOutcome } from './background-view.js';
import type { JobKind, JobRequest } from './job-kind.js';

/** In milliseconds. docs/api.md states them. */
export class JobTimes {
  /** How long a request waits, for an advance too, before it is answered with a job. */
  readonly patience: number = 5000;
  readonly heartbeat: number = 500;
  /** How long a job's process may be silent before another takes the job up. */
  readonly lease: number = 5000;
  /** How long no one may ask after a job before its caller counts as gone. */
  readonly unasked: number = 30_000;
  readonly kept: number = 24 * 3_600_000;
}

const SWEEP_MS = 1000;
const MOST_STAGGER_MS = 500;
const LEFT = refuse(
  'job-abandoned',
  'It was stopped, as no one asked after it any more. Send the request again.',
);
const HANDED_OVER = unavailable('This instance has stopped working on it.');

const logger = new Logger('Jobs');

/** Requests that came together would otherwise be stored and renewed together, and a command would wait for them all. */
function staggered(ms: number): number {
  return ms + Math.random() * Math.min(ms, MOST_STAGGER_MS);
}

/** Lets a request outlast its connection, and its process. Nothing is stored of one that is answered in time. */
@Injectable()
export class Jobs implements OnApplicationShutdown {
  private readonly stored: BackgroundJobs<JobOutcome>;
  private readonly kinds = new Map<string, JobKind>();
  /** The jobs that this process holds, by id, each with the promise that it has let go of it. */
  private readonly held = new Map<
    string,
    { readonly attempt: JobAttempt; readonly released: Promise<void> }
  >();
  private readonly sweep = new Loop('Jobs', SWEEP_MS, () => this.attendToDue());

  constructor(
    database: Database,
    private readonly worlds: Worlds,
    private readonly rulesets: Rulesets,
    private readonly times: JobTimes,
  ) {
    this.stored = new BackgroundJobs(database, randomUUID());
  }

  /** From now on this process takes up jobs of the kind that have lost their own. Call it as the app starts. */
  register(kind: JobKind): void {
    this.kinds.set(kind.name, kind);
    this.sweep.start();
  }

  /** Does the work, and gives its reply, or a job if it turns out long. `left` tells that the caller has hung up. */
  async answer<Result extends object>(
    kind: JobKind<Result>,
    request: JobRequest,
    left?: AbortSignal,
  ): Promise<Result | Refusal | { job: BackgroundJobView }> {
    const { id, world, caller, body, key = null } = request;
    const job: StoredRequest = { id, world: world.key, kind: kind.name, caller, key, body };
    const joined = key !== null && (await this.join(job));
    if (joined) return joined;

    const attempt = new JobAttempt(kind, request);
    const leave = () => kind.stopsWhenLeft && attempt.stop(LEFT);
    if (left?.aborted) leave();
    left?.addEventListener('abort', leave);
    const answer = await attempt.answerWithin(staggered(this.times.patience));
    left?.removeEventListener('abort', leave);
    return answer ?? this.defer(job, attempt);
  }

  async view(world: KnownWorld, id: string): Promise<BackgroundJobView | undefined> {
    const job = await this.stored.askAfter({ id, world: world.key });
    return job && backgroundJobView(job);
  }

  /** Leaves its jobs to another instance, or to the next start. */
  async onApplicationShutdown(): Promise<void> {
    await this.sweep.stop();
    for (const { attempt } of this.held.values()) attempt.stop(HANDED_OVER);
    await Promise.all([...this.held.values()].map(({ released }) => released));
  }

  private async join(job: StoredRequest): Promise<{ job: BackgroundJobView } | Refusal | undefined> {
    const twin = await this.stored.twinOf(job);
    if (!twin) return undefined;
    const isSame = twin.kind === job.kind && isSameJson(twin.body, job.body);
    return isSame ? { job: backgroundJobView(twin) } : keyReused(job.key ?? job.id);
  }

  private async defer(
    job: StoredRequest,
    attempt: JobAttempt,
  ): Promise<{ job: BackgroundJobView } | Refusal> {
    try {
      while (!(await this.stored.add(job, this.times.lease))) {
        const joined = await this.join(job);
        if (!joined) continue;
        attempt.stop(HANDED_OVER);
        return joined;
      }
    } catch (error) {
      attempt.stop(HANDED_OVER);
      throw error;
    }
    this.hold(job, attempt);
    return { job: backgroundJobView({ ...job, progress: attempt.progress, outcome: null }) };
  }

  private hold(job: JobKey, attempt: JobAttempt): void {
    const released = this.carry(job, attempt)
      // Its lease runs out, and it is done again.
      .catch((error: unknown) => logger.warn(`The end of job ${job.id} was not recorded: ${String(error)}`))
      .finally(() => this.held.delete(job.id));
    this.held.set(job.id, { attempt, released });
  }

  private async carry(job: JobKey, attempt: JobAttempt): Promise<void> {
    const { stored, times } = this;
    let answer: object | undefined;
    while (!(answer = await attempt.answerWithin(staggered(times.heartbeat)))) {
      // The work goes on through an outage of the database, in which no one can ask after it either.
      const unasked = await stored.renew(job, times.lease, attempt.progress).catch(() => 0);
      if (unasked === undefined) attempt.stop(HANDED_OVER);
      else if (attempt.kind.stopsWhenLeft && unasked > times.unasked) attempt.stop(LEFT);
    }
    // A request would be refused so, but a job has been accepted, and waits for a better moment.
    if (isPassing(answer)) return stored.release(job, null, times.heartbeat);
    const outcome = answer instanceof Refusal ? { problem: problemOf(answer) } : { result: answer };
    return stored.release(job, outcome, times.kept);
  }

  private async attendToDue(): Promise<boolean> {
    for (const due of await this.stored.due([...this.kinds.keys()], this.rulesets.ids)) {
      if (due.hasEnded) await this.stored.clear(due);
      else if (!this.held.has(due.id)) await this.takeUp(due);
    }
    return false;
  }

  private async takeUp(due: JobKey): Promise<void> {
    const job = await this.stored.takeUp(due, this.times.lease);
    const kind = job && this.kinds.get(job.kind);
    if (!kind) return;
    const { id, worldId, caller, body, key } = job;
    const world = await this.worlds.get(worldId);
    this.hold(job, new JobAttempt(kind, { id, world, caller, body, key: key ?? undefined }));
  }
}
