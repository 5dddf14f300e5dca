import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Refusal, refuse } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { DatabaseUnavailable, WorldGone } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { continueAdvance, failAdvance } from '../advance/advance.js';
import { EVENTS_A_BATCH, type Batch } from '../batch/batch.js';
import type { Outcome, Submission } from '../batch/submission.js';
import { Committer, type WriterServices } from './committer.js';
import { decideBatch } from './decide-batch.js';
import { FairQueue } from './fair-queue.js';

const COMMANDS_A_BATCH = 256;
/** A world's queue holds this many times what one caller's may. */
const FULL_LANES = 10;
/** The pauses before each new try while the database does not answer. */
const OUTAGE_PAUSES_MS = [20, 200, 800];

/** After a command, an advance goes on in so many short chunks, so that the next command waits less. */
const SHORT_CHUNKS = 10;
const EVENTS_A_SHORT_CHUNK = 400;

const logger = new Logger('Writer');

interface Ticket extends Submission {
  inDoubt?: boolean;
  hasWaited?: boolean;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

/** One world's queue of commands. It commits them in batches, in turn with the chunks of an advance. */
export class WorldWriter {
  readonly committer: Committer;
  /** When it last got anywhere, while it has work. */
  waitingSince: number | undefined;
  private readonly queue = new FairQueue<Ticket>();
  private readonly holds: (() => Promise<unknown>)[] = [];
  private working: Promise<void> | undefined;
  /** Whether this writer carries the advance on, rather than another instance. */
  private advancing = false;
  private stopping = false;
  private shortChunksLeft = 0;

  constructor(
    private readonly world: KnownWorld,
    services: WriterServices,
    private readonly queueDepth: number,
  ) {
    this.committer = new Committer(world, services);
  }

  get isIdle(): boolean {
    return this.working === undefined;
  }

  /** Resolves once the outcome is committed. */
  submit(submission: Submission): Promise<Outcome> {
    const lane = submission.call.caller.id;
    if (this.queue.sizeOf(lane) >= this.queueDepth || this.queue.size >= this.queueDepth * FULL_LANES) {
      return Promise.resolve(
        refuse('too-many-requests', 'Too many commands are waiting in this world. Try again soon.'),
      );
    }
    this.shortChunksLeft = this.advancing ? SHORT_CHUNKS : 0;
    return new Promise((resolve, reject) => {
      this.queue.add(lane, { ...submission, resolve, reject });
      this.working ??= this.work();
    });
  }

  /** Between two batches, lets another writer have the world to itself. The commands that come meanwhile wait. */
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

  private async work(): Promise<void> {
    this.waitingSince = Date.now();
    do {
      // Commands that arrive in the same turn of the event loop share a commit.
      await setImmediate();
      await this.settle(this.queue.take(COMMANDS_A_BATCH));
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

  private async settle(tickets: readonly Ticket[]): Promise<void> {
    let waiting = tickets;
    let outages = 0;
    let faults = 0;
    while (waiting.length > 0) {
      try {
        waiting = await this.commit(waiting);
      } catch (error) {
        for (const ticket of waiting) ticket.inDoubt = true;
        if (error instanceof DatabaseUnavailable || error instanceof WorldGone) {
          const pause = error instanceof WorldGone ? undefined : OUTAGE_PAUSES_MS[outages++];
          if (pause === undefined) {
            this.turnAway([...waiting, ...this.queue.take(Infinity)], error);
            return;
          }
          await sleep(pause);
        } else if (waiting.length > 1) {
          // One bad command must fail alone.
          for (const ticket of waiting) await this.settle([ticket]);
          return;
        } else if (++faults > 1) {
          // The second try read the head afresh, so the fault did not come from stale state.
          this.turnAway(waiting, error);
          return;
        }
      }
    }
  }

  /** Returns those that did not fit in the batch. */
  private async commit(tickets: readonly Ticket[]): Promise<readonly Ticket[]> {
    const { outcomes, leavesAdvance } = await this.committer.transact(async (batch) => ({
      outcomes: await decideBatch(batch, tickets, this.world.inherited),
      leavesAdvance: batch.leavesAdvance,
    }));
    this.waitingSince = Date.now();
    if (leavesAdvance) this.advancing = true;
    if (outcomes.length === 0 && tickets[0]) tickets[0].hasWaited = true;
    outcomes.forEach((outcome, index) => {
      const ticket = tickets[index];
      if (!(outcome instanceof Refusal) && ticket?.commandId === this.committer.job?.id)
        this.advancing = true;
      ticket?.resolve(outcome);
    });
    return tickets.slice(outcomes.length);
  }

  private turnAway(tickets: readonly Ticket[], error: unknown): void {
    if (error instanceof DatabaseUnavailable) logger.warn({ world: this.world.id, msg: error.message });
    for (const { reject } of tickets) reject(error);
  }

  private async advance(): Promise<void> {
    const { committer } = this;
    const chunk = (batch: Batch) =>
      continueAdvance(batch, this.shortChunksLeft-- > 0 ? EVENTS_A_SHORT_CHUNK : EVENTS_A_BATCH);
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
      if (isAlone() && committer.job) await committer.overlap(chunk, isAlone);
      this.advancing = committer.job !== null;
    } catch (error) {
      // The job stays in the database, where the next sweep for stalled ones finds it.
      if (!(error instanceof WorldGone))
        logger.warn({ world: this.world.id, msg: `An advance is held up: ${String(error)}` });
      this.advancing = false;
    }
  }
}
