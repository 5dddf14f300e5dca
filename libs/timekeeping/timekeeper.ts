import { setTimeout as sleep } from 'node:timers/promises';
import type { Tick } from '@leyline/kernel';
import { Health, Loop, Rulesets } from '@leyline/platform';
import {
  Database,
  noteUptime,
  ringAll,
  ringing,
  setAlarms,
  storedClocks,
  type Alarm,
  type StoredClock,
} from '@leyline/store';
import {
  Injectable,
  Logger,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { TickSender } from './tick-senders.js';
import { nextTickAt, tickToRecord } from './next-tick.js';

const LOOK_EVERY_MS = 500;
const NOTE_UPTIME_EVERY_MS = 1000;
const WORLDS_A_READ = 500;
const WORLDS_AT_ONCE = 16;
const LONGEST_BACKOFF_MS = 30_000;
/** Timers that an older version indexed may be due at other times by today's rules. A tick has them derived again. */
const HEARTBEAT_UNTIL_REINDEXED = 5;
/** Another timekeeper, a command or a deletion came first. */
const OVERTAKEN = ['time-moved', 'advance-running', 'not-found'];

const logger = new Logger('Timekeeper');

/**
 * Has the engine record what falls due as clocks follow real time. It looks only at the worlds whose alarms have
 * rung. All that it knows is in the database, so any number of them may run.
 */
@Injectable()
export class Timekeeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly rounds = new Loop('Timekeeper', LOOK_EVERY_MS, () => this.round());
  private readonly uptime = new Loop('Uptime', NOTE_UPTIME_EVERY_MS, () => this.noteUptime());
  /** By key, the worlds being kept. One whose advance is slow is left to it, so that it holds up no other clock. */
  private readonly underWay = new Map<number, Promise<unknown>>();
  /** By key, the worlds whose last tick failed. */
  private readonly heldUp = new LRUCache<number, { why: string; tries: number; until: number }>({
    max: 10_000,
  });
  private hasRungAll = false;

  constructor(
    private readonly database: Database,
    private readonly rulesets: Rulesets,
    private readonly sender: TickSender,
    health: Health,
  ) {
    health.expectProgress('timekeeper', () => this.rounds.waitingSince);
  }

  onApplicationBootstrap(): void {
    this.uptime.start();
    this.rounds.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([this.rounds.stop(), this.uptime.stop()]);
    await Promise.all(this.underWay.values());
  }

  /** A time in which no command could be decided is downtime too. */
  private async noteUptime(): Promise<boolean> {
    if (!this.database.isDiskFull() && (await this.sender.reachesEngine()))
      await noteUptime(this.database, this.rulesets.addedIds);
    return false;
  }

  private async round(): Promise<boolean> {
    if (this.database.isDiskFull()) return false;
    if (!this.hasRungAll) await ringAll(this.database);
    this.hasRungAll = true;
    const keys = (await ringing(this.database)).filter((key) => !this.underWay.has(key));
    for (let start = 0; start < keys.length; start += WORLDS_A_READ) {
      await this.keep(await storedClocks(this.database, keys.slice(start, start + WORLDS_A_READ)));
      this.rounds.progressed();
    }
    return false;
  }

  private async keep(worlds: readonly StoredClock[]): Promise<void> {
    const alarms: Alarm[] = [];
    const waiting: [StoredClock, Tick][] = [];
    for (const world of worlds) {
      const { key, revision, clock, now } = world;
      const ruleset = this.rulesets.get(world.ruleset);
      const heartbeat = world.indexVersion === ruleset?.stateVersion ? undefined : HEARTBEAT_UNTIL_REINDEXED;
      const notBefore = ruleset ? (this.heldUp.get(key)?.until ?? 0) : now + LONGEST_BACKOFF_MS;
      const tick = notBefore <= now && tickToRecord(world, heartbeat);
      const at = clock.mode === 'paused' ? null : Math.max(notBefore, nextTickAt(world, heartbeat));
      if (tick) waiting.push([world, tick]);
      else alarms.push({ world: key, revision, at });
    }
    await setAlarms(this.database, alarms);
    const lane = async () => {
      for (let next; (next = waiting.shift());)
        await Promise.race([this.start(...next), sleep(LOOK_EVERY_MS, undefined, { ref: false })]);
    };
    await Promise.all(Array.from({ length: WORLDS_AT_ONCE }, lane));
  }

  private start(world: StoredClock, tick: Tick): Promise<unknown> {
    const kept = this.sender
      .advance(world, tick)
      .then((refusal) => (refusal && !OVERTAKEN.includes(refusal.code) ? refusal.detail : undefined), String)
      .then((why) => {
        if (why === undefined) this.heldUp.delete(world.key);
        else this.backOff(world, why);
      })
      .finally(() => this.underWay.delete(world.key));
    this.underWay.set(world.key, kept);
    return kept;
  }

  /** One world's fault, such as a timer that throws, is no fault of the timekeeper's. */
  private backOff({ key, id, now }: StoredClock, why: string): void {
    const { tries = 0, why: before } = this.heldUp.get(key) ?? {};
    if (why !== before) logger.error({ world: id, msg: `The clock is held up. ${why}` });
    const pause = Math.min(LONGEST_BACKOFF_MS, (LOOK_EVERY_MS / 4) * 2 ** tries);
    this.heldUp.set(key, { why, tries: tries + 1, until: now + pause });
  }
}
