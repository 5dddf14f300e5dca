import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Refusal, refuse } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { DatabaseUnavailable, WorldGone } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { continueAdvance, failAdvance } from '../advance/advance.js';
import { EVENTS_A_CHUNK, type PendingCommit } from '../pending/pending-commit.js';
import type { Group, Outcome, Submission, GroupOutcome } from '../pending/submission.js';
import { Committer, type Step, type WriterServices } from './committer.js';
import { decideGroups, standsAlone, type Work } from './decide-groups.js';
import { FairQueue } from './fair-queue.js';

const COMMANDS_A_COMMIT = 1000;
/** While commands overlap, a commit has at most so many. Fewer than the least are not worth a commit of their own. */
const OVERLAPPING = { least: 8, most: 250 };
/** A world's queue holds this many times what one caller's may. */
const FULL_LANES = 10;
/** The pauses before each new try while the database does not answer. */
const OUTAGE_PAUSES_MS = [20, 200, 800];

/** After a command, an advance goes on in so many short chunks, so that the next command waits less. */
const SHORT_CHUNKS = 10;
const EVENTS_A_SHORT_CHUNK = 400;

const logger = new Logger('Writer');

const QUEUE_FULL = refuse(
  'too-many-requests',
  'Too many commands are waiting in this world. Try again soon.',
);

/** What was thrown, in place of a verdict. After an outage, the group may have been recorded all the same. */
export interface Failure {
  readonly thrown: unknown;
}

interface Queued extends Work {
  /** How often it has failed in a commit of its own. */
  faults: number;
  readonly answer: (verdict: GroupOutcome | Failure) => void;
}

function isPlain({ group, inDoubt }: Work): boolean {
  return (
    !inDoubt && group.every(({ decider }) => !decider.standsAlone && !decider.goesOn && !decider.setsClock)
  );
}

/** One world's queue of commands. It commits many at a time, in turn with the chunks of an advance. */
export class WorldWriter {
  readonly committer: Committer;
  /** When it last got anywhere, while it has work. */
  waitingSince: number | undefined;
  private readonly queue = new FairQueue<Queued>(({ group }) => group.length);
  private readonly holds: (() => Promise<unknown>)[] = [];
  private working: Promise<void> | undefined;
  /** Whether this writer carries the advance on, rather than another instance. */
  private advancing = false;
  private stopping = false;
  private shortChunksLeft = 0;
  /** A clock or an advance is read from the database, which does not show a commit that is still being written. */
  private wasTimePassing = true;

  constructor(
    private readonly world: KnownWorld,
    private readonly services: WriterServices,
    private readonly queueDepth: number,
  ) {
    this.committer = new Committer(world, services);
  }

  get isIdle(): boolean {
    return this.working === undefined;
  }

  /** Resolves once the outcome is committed. With `inDoubt`, the journal is first searched for its id. */
  async submit(submission: Submission, { inDoubt = false } = {}): Promise<Outcome> {
    const verdicts = await this.submitAll([[submission]], { inDoubt });
    if (verdicts instanceof Refusal) return verdicts;
    const [verdict = []] = verdicts;
    if ('thrown' in verdict) throw verdict.thrown;
    const outcome = 'refusal' in verdict ? verdict.refusal : verdict[0];
    if (!outcome) throw new Error(`The command ${submission.commandId} has no outcome.`);
    return outcome;
  }

  /** Queues all of one caller's groups, or none. They are decided in order, and other callers take turns between them. */
  submitAll(
    groups: readonly Group[],
    { inDoubt = false } = {},
  ): Promise<(GroupOutcome | Failure)[] | Refusal> {
    const lane = groups[0]?.[0]?.call.caller.id;
    if (lane === undefined) return Promise.resolve([]);
    const count = groups.reduce((sum, { length }) => sum + length, 0);
    if (!this.hasRoom(lane, count)) return Promise.resolve(QUEUE_FULL);
    this.shortChunksLeft = this.advancing ? SHORT_CHUNKS : 0;
    return new Promise((resolve) => {
      // A lane's groups are answered in the order in which they came.
      const verdicts: (GroupOutcome | Failure)[] = [];
      const answer = (verdict: GroupOutcome | Failure) => {
        if (verdicts.push(verdict) === groups.length) resolve(verdicts);
      };
      for (const group of groups)
        this.queue.add(lane, { group, inDoubt, hasWaited: false, faults: 0, answer });
      this.working ??= this.work();
    });
  }

  /** Between two commits, lets another writer have the world to itself. The commands that come meanwhile wait. */
  hold<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.holds.push(() => work().then(resolve, reject));
      this.working ??= this.work();
    });
  }

  /** Takes over an advance that no one is running. */
  resumeAdvance(): void {
    this.advancing = true;
    this.working ??= this.work();
  }

  /** Answers the commands that wait. An advance is left for another instance, or the next start. */
  async stop(): Promise<void> {
    this.stopping = true;
    await this.working;
  }

  /** An empty lane takes a whole request, which would otherwise never fit a shallow queue. */
  private hasRoom(lane: string, count: number): boolean {
    const waiting = this.queue.sizeOf(lane);
    const fitsLane = waiting === 0 || waiting + count <= this.queueDepth;
    return fitsLane && this.queue.size < this.queueDepth * FULL_LANES;
  }

  private async work(): Promise<void> {
    this.waitingSince = Date.now();
    do {
      // Commands that arrive in the same turn of the event loop share a commit.
      await setImmediate();
      const settle = async () => this.settle(await this.commitAhead());
      if (this.queue.size > 0) await (this.services.rightOfWay?.take(settle) ?? settle());
      if (this.holds.length > 0) await this.standAside();
      if (this.advancing && !this.stopping) await this.advance();
    } while (this.queue.size + this.holds.length > 0 || (this.advancing && !this.stopping));
    this.waitingSince = this.working = undefined;
  }

  private async standAside(): Promise<void> {
    // It is not stuck while it waits: a task has a watch of its own.
    this.waitingSince = undefined;
    await this.holds.shift()?.();
    this.committer.expectOthers();
    this.waitingSince = Date.now();
  }

  /**
   * The usual way of a command: with no look at the journal first, and decided while the commit before it is written.
   * Returns, in order, those that it has taken from the queue and could not commit so.
   */
  private async commitAhead(): Promise<Queued[]> {
    if (!this.committer.canOverlap) return this.queue.take(COMMANDS_A_COMMIT, standsAlone);
    const open: Queued[] = [];
    let hasLeftSome = false;
    const stepOf = (count: number): Step | undefined => {
      const taken = this.queue.take(count, standsAlone);
      open.push(...taken);
      if (taken.length === 0 || !taken.every(isPlain)) return undefined;
      let verdicts: GroupOutcome[] = [];
      return {
        decide: async (pending) => {
          verdicts = await decideGroups(pending, taken, this.world.inherited, 'new');
          hasLeftSome = verdicts.length < taken.length;
          for (const queued of taken) queued.inDoubt = true;
        },
        committed: (pending) => this.answer(open.splice(0, verdicts.length), verdicts, pending),
      };
    };
    // Callers who each wait for their reply come all at once. In two halves, one is decided while the other is written.
    const half = Math.max(OVERLAPPING.least, Math.ceil(this.queue.size / 2));
    const first = stepOf(this.wasTimePassing ? COMMANDS_A_COMMIT : Math.min(half, OVERLAPPING.most));
    if (!first) return open;
    await this.committer.overlap(first, async (previous) => {
      await setImmediate();
      const mayGoOn = !hasLeftSome && !previous.clock && !previous.job && this.holds.length === 0;
      const isWorthIt = this.queue.size >= OVERLAPPING.least;
      return mayGoOn && isWorthIt && !this.advancing ? stepOf(OVERLAPPING.most) : undefined;
    });
    return open;
  }

  private async settle(taken: readonly Queued[]): Promise<void> {
    const parts = [taken];
    let outages = 0;
    for (let part = parts.shift(); part; part = parts.shift()) {
      const [first] = part;
      if (!first) continue;
      try {
        parts.unshift(await this.commit(part));
      } catch (error) {
        for (const queued of part) queued.inDoubt = true;
        if (error instanceof DatabaseUnavailable || error instanceof WorldGone) {
          parts.unshift(part);
          const pause = error instanceof WorldGone ? undefined : OUTAGE_PAUSES_MS[outages++];
          if (pause === undefined) {
            this.turnAway([...parts.flat(), ...this.queue.take(Infinity)], error);
            return;
          }
          await sleep(pause);
        } else if (part.length > 1) {
          // One bad command must fail alone. Halving finds it among a thousand in some twenty tries.
          const half = Math.ceil(part.length / 2);
          parts.unshift(part.slice(0, half), part.slice(half));
        } else if (++first.faults > 1) {
          // The second try read the head afresh, so the fault did not come from stale state.
          this.turnAway(part, error);
        } else parts.unshift(part);
      }
    }
  }

  /** Returns those that did not fit in the commit. */
  private async commit(taken: readonly Queued[]): Promise<readonly Queued[]> {
    const { verdicts, pending } = await this.committer.transact(async (pending) => ({
      verdicts: await decideGroups(pending, taken, this.world.inherited, 'unknown'),
      pending,
    }));
    if (verdicts.length === 0 && taken[0]) taken[0].hasWaited = true;
    this.answer(taken, verdicts, pending);
    return taken.slice(verdicts.length);
  }

  private answer(taken: readonly Queued[], verdicts: readonly GroupOutcome[], pending: PendingCommit): void {
    this.waitingSince = Date.now();
    const advance = this.committer.job?.id;
    this.wasTimePassing = pending.clock !== undefined || advance !== undefined;
    if (pending.leavesAdvance) this.advancing = true;
    verdicts.forEach((verdict, index) => {
      const queued = taken[index];
      if (advance && queued?.group.some(({ commandId }) => commandId === advance)) this.advancing = true;
      queued?.answer(verdict);
    });
  }

  private turnAway(taken: readonly Queued[], thrown: unknown): void {
    if (thrown instanceof DatabaseUnavailable) logger.warn({ world: this.world.id, msg: thrown.message });
    for (const { answer } of taken) answer({ thrown });
  }

  private async advance(): Promise<void> {
    const { committer } = this;
    const chunk = (pending: PendingCommit) =>
      continueAdvance(pending, this.shortChunksLeft-- > 0 ? EVENTS_A_SHORT_CHUNK : EVENTS_A_CHUNK);
    try {
      await committer
        .transact(chunk)
        .catch(() => committer.transact(chunk))
        .catch((error: unknown) => {
          if (error instanceof DatabaseUnavailable || error instanceof WorldGone) throw error;
          logger.error(error);
          return committer.transact(failAdvance);
        });
      const isAlone = () => {
        this.waitingSince = Date.now();
        return this.queue.size + this.holds.length === 0 && !this.stopping;
      };
      const step = { decide: chunk };
      const next = ({ job }: PendingCommit) => Promise.resolve(job && isAlone() ? step : undefined);
      if (isAlone() && committer.job) await committer.overlap(step, next);
      this.advancing = committer.job !== null;
    } catch (error) {
      // The job stays in the database, where the next sweep for stalled ones finds it.
      if (!(error instanceof WorldGone))
        logger.warn({ world: this.world.id, msg: `An advance is held up: ${String(error)}` });
      this.advancing = false;
    }
  }
}
