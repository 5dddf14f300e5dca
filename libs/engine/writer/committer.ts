import { HIDDEN_TAG, Replay, StateRestored, streamsRewrittenBy } from '@leyline/kernel';
import type { KnownWorld, RightOfWay } from '@leyline/platform';
import {
  currentEpoch,
  declareRestored,
  holdClock,
  ensureIndexed,
  reindex,
  type Database,
  type Epoch,
  type Job,
  type SharedCommits,
  type Signals,
  type WorldLog,
  type WriterState,
} from '@leyline/store';
import type { AggregateCache, WriterCache } from '../pending/aggregate-cache.js';
import { PendingCommit } from '../pending/pending-commit.js';
import { isSpent, replaceSeed } from '../dice/seeds.js';
import type { EngineMetrics } from '../metrics.js';

/** Past this many missed events, loading again what is needed costs less than applying them all. */
const FURTHEST_CATCH_UP = 20_000;

export interface WriterServices {
  readonly database: Database;
  readonly signals: Signals;
  readonly cache: AggregateCache;
  readonly metrics: EngineMetrics;
  /** Only the main thread's writers have these two. */
  readonly rightOfWay?: RightOfWay;
  readonly sharedCommits?: SharedCommits;
}

/** What one commit is to hold. */
export interface Step {
  decide(pending: PendingCommit): Promise<unknown>;
  committed?(pending: PendingCommit): void;
}

interface Attempt<T> {
  readonly pending: PendingCommit;
  readonly value: T;
}

/** Makes the commits of one world's log, one at a time, each decided on the state that the last one left. */
export class Committer {
  private state: WriterState | undefined;
  private epoch: Epoch | undefined;
  /** Whether the head may have moved without this writer's knowing. */
  private stale = true;
  /** Whether a commit has just failed for a reason that is still to be found. */
  private hasLost = false;
  /** Whether the last attempt that failed had a deadline, which it may have missed. */
  private mayBeLate = false;
  private writerCache: WriterCache;

  constructor(
    private readonly world: KnownWorld,
    private readonly services: WriterServices,
  ) {
    this.writerCache = services.cache.forWriter();
  }

  get job(): Job | null {
    return this.state?.job ?? null;
  }

  /** Whether it knows where the world stands, and has nothing to put right before it writes. */
  get canOverlap(): boolean {
    const isIndexed = this.state?.indexVersion === this.world.log.ruleset.stateVersion;
    return isIndexed && !this.stale && !this.needsNewSeed;
  }

  /**
   * `decide` runs again whenever another instance has moved the head. After two lost races the writer
   * takes the world's lock, so that a busier instance cannot keep it out for ever.
   */
  async transact<T>(decide: (pending: PendingCommit) => Promise<T>): Promise<T> {
    const { log } = this.world;
    try {
      const { pending, value } =
        (await this.attempt(log, decide)) ??
        (await this.attempt(log, decide)) ??
        (await this.underLock(decide));
      if (pending.writes) this.keep(pending);
      return value;
    } catch (error) {
      this.stale = true;
      throw error;
    }
  }

  /**
   * Commits one step after another for as long as `next` gives any, and decides each while the database writes the
   * last. It stops at any fault or lost race, which the next `transact` meets and deals with.
   */
  async overlap(first: Step, next: (previous: PendingCommit) => Promise<Step | undefined>): Promise<void> {
    if (!this.state || !this.canOverlap) return;
    const { setup, log } = this.world;
    const begin = (step: Step, pending: PendingCommit, follows?: Promise<boolean>) =>
      step
        .decide(pending)
        .then(() => ({ step, pending, written: this.confirm(pending, follows).catch(() => false) }))
        .catch(() => undefined);
    let latest = await begin(first, new PendingCommit(setup, log, this.state, this.writerCache));
    while (latest) {
      const { step, pending, written } = latest;
      const following = pending.writes ? await next(pending) : undefined;
      latest = following && (await begin(following, pending.successor(written), written));
      this.stale = this.hasLost = !(await written);
      if (this.stale) return;
      if (pending.writes) this.keep(pending);
      step.committed?.(pending);
    }
  }

  /** Spares the next commit from being decided on a head that another writer has moved. */
  expectOthers(): void {
    this.stale = true;
  }

  /** Right after a commit the cache is current, and it holds most of what a reply names. */
  async hiddenAmong(streams: readonly string[]): Promise<ReadonlySet<string>> {
    const entries = streams.flatMap((stream) => this.writerCache.get(stream)?.entry ?? []);
    if (entries.length < streams.length) return this.world.log.hiddenAmong(streams);
    return new Set(entries.filter(({ tags }) => tags.includes(HIDDEN_TAG)).map(({ stream }) => stream));
  }

  private get needsNewSeed(): boolean {
    return this.state !== undefined && this.epoch !== undefined && isSpent(this.state.seed, this.epoch);
  }

  /** A commit of refusals writes nothing, but they are only true if the head has not moved, and is not about to. */
  private async confirm(pending: PendingCommit, follows?: Promise<boolean>): Promise<boolean> {
    if (pending.writes) return this.append(pending, follows);
    const { log, newKeys, base } = pending;
    if (follows && !(await follows)) return false;
    const used = newKeys.length > 0 ? await log.journal.withKeys(newKeys, this.world.inherited) : [];
    return used.length === 0 && (await log.settledRevision()) === base.revision;
  }

  private append(pending: PendingCommit, follows?: Promise<boolean>): Promise<boolean> {
    const isLocked = pending.log !== this.world.log;
    const deadline = isLocked ? undefined : pending.deadline;
    const newKeys = { keys: pending.newKeys, inherited: this.world.inherited };
    const commit = { ...pending.commit(), epoch: this.epoch, deadline, newKeys };
    return pending.log.append(commit, follows, isLocked ? undefined : this.services.sharedCommits);
  }

  private keep(pending: PendingCommit): void {
    this.state = pending.committed();
    this.services.metrics.committed(pending);
    this.services.signals.send('appended', this.world.id);
  }

  private async underLock<T>(decide: (pending: PendingCommit) => Promise<T>): Promise<Attempt<T>> {
    await ensureIndexed(this.services.database, this.world.log);
    return this.services.database.transaction(async (sql) => {
      const log = this.world.log.within(sql);
      if (this.mayBeLate) await holdClock(sql, log.world);
      this.mayBeLate = false;
      await log.lock();
      await reindex(log);
      this.stale = true;
      const attempt = await this.attempt(log, decide);
      if (!attempt) throw new Error(`The head of ${this.world.id} moved while it was locked.`);
      return attempt;
    });
  }

  private async attempt<T>(
    log: WorldLog,
    decide: (pending: PendingCommit) => Promise<T>,
  ): Promise<Attempt<T> | undefined> {
    const state = this.state && !this.stale ? this.state : await this.catchUp(log);
    // Timers and tags of another version are derived again, which takes the lock.
    if (state.indexVersion !== log.ruleset.stateVersion) return undefined;
    const pending = new PendingCommit(this.world.setup, log, state, this.writerCache);
    const value = await decide(pending);
    if (pending.writes && this.needsNewSeed) {
      const replacement = new PendingCommit(this.world.setup, log, state, this.writerCache);
      await replaceSeed(replacement, state.seed);
      this.stale = true;
      return (await this.append(replacement)) ? this.attempt(log, decide) : undefined;
    }
    if (await this.confirm(pending)) return { pending, value };
    this.mayBeLate = pending.deadline !== undefined;
    this.hasLost = true;
    this.stale = true;
    return undefined;
  }

  /** A failover that lost commits leaves a log that is shorter than the one cached, or has gone another way. */
  private async wasRewound(log: WorldLog): Promise<boolean> {
    const [last] = this.state ? await log.events.read({ after: this.state.position - 1, limit: 1 }) : [];
    return last?.commandId !== this.state?.commandId;
  }

  private async catchUp(log: WorldLog): Promise<WriterState> {
    const state = await log.writerState();
    const known = this.state?.position ?? -Infinity;
    if (this.hasLost && state.revision !== this.state?.revision) this.services.metrics.conflicts.inc();
    this.hasLost = false;
    const rewound = await this.wasRewound(log);
    if (rewound) await declareRestored(log.sql, this.epoch?.current);
    this.epoch = await currentEpoch(log.sql);
    if (rewound || state.position - known > FURTHEST_CATCH_UP) {
      this.writerCache = this.services.cache.forWriter();
    } else {
      for await (const events of log.events.pages({ after: known, upTo: state.position })) {
        for (const event of events) {
          // Applying a restoration takes the stream's past, which the cache lacks.
          if (event.type === StateRestored.type) this.writerCache.delete(event.stream);
          for (const stream of streamsRewrittenBy(event)) this.writerCache.delete(stream);
          const cached = this.writerCache.get(event.stream);
          if (!cached) continue;
          const replay = new Replay(log.ruleset, [cached.entry]);
          replay.apply(event);
          this.writerCache.set({ ...cached, entry: replay.entry(event.stream) });
        }
      }
    }
    this.stale = false;
    return (this.state = state);
  }
}
