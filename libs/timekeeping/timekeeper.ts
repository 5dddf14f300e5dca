import { setTimeout as sleep } from 'node:timers/promises';
import { endOfTime, tickAt, type Tick, type World } from '@leyline/kernel';
import { Health, Loop, Worlds } from '@leyline/platform';
import { Database, tickingWorlds, type TickingWorld } from '@leyline/store';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Courier } from './couriers.js';

const LOOK_EVERY_MS = 500;
const WORLDS_AT_ONCE = 16;
/** Another timekeeper, or the Judge, came first. */
const OVERTAKEN = ['time-moved', 'advance-running'];

/** The advance that real time calls for now, if any. Each one is an event, so a quiet world waits for its tick. */
export function advanceOwed(
  { clock, keptUntil }: World,
  { time, due }: Pick<TickingWorld, 'time' | 'due'>,
  lastSecond: number,
  now: number,
): Tick | undefined {
  const tick = tickAt(now, { clock, keptUntil }, time, lastSecond);
  const isEarly = clock.mode === 'running' && now - keptUntil < clock.tick * 1000;
  return tick && isEarly && (due ?? Infinity) > tick.to ? undefined : tick;
}

/** Moves the clocks that follow real time. All that it knows is in the log, so any number of them may run. */
@Injectable()
export class Timekeeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new Loop('Timekeeper', LOOK_EVERY_MS, () => this.round());
  /** Each world's own state, while its log has not grown. */
  private known = new Map<string, { position: number; state: World }>();
  /** The worlds being kept. One whose advance is slow is left to it, so that it holds up no other clock. */
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly faults: unknown[] = [];

  constructor(
    private readonly database: Database,
    private readonly worlds: Worlds,
    private readonly courier: Courier,
    health: Health,
  ) {
    health.expectProgress('timekeeper', () => this.loop.waitingSince);
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await Promise.all(this.underWay.values());
  }

  private async round(): Promise<boolean> {
    const waiting = await tickingWorlds(this.database);
    const ticking = new Set(waiting.map(({ id }) => id));
    this.known = new Map([...this.known].filter(([id]) => ticking.has(id)));
    const lane = async () => {
      for (let next; (next = waiting.pop());) {
        if (!this.underWay.has(next.id))
          await Promise.race([this.start(next), sleep(LOOK_EVERY_MS, undefined, { ref: false })]);
      }
    };
    await Promise.all(Array.from({ length: WORLDS_AT_ONCE }, lane));
    const faults = this.faults.splice(0);
    if (faults.length > 0) throw faults[0];
    return false;
  }

  private start(ticking: TickingWorld): Promise<unknown> {
    const kept = this.keep(ticking)
      .catch((fault: unknown) => this.faults.push(fault))
      .finally(() => this.underWay.delete(ticking.id));
    this.underWay.set(ticking.id, kept);
    return kept;
  }

  private async keep(ticking: TickingWorld): Promise<void> {
    const { id, position } = ticking;
    const world = await this.worlds.get(id);
    const known = this.known.get(id);
    // Not as of `position`: a snapshot written since would make that a replay of every tick.
    // A newer state only gets the advance refused.
    const state = known?.position === position ? known.state : await world.log.worldState();
    this.known.set(id, { position, state });
    const command = advanceOwed(state, ticking, endOfTime(world.setup.periods), Date.now());
    const refusal = command && (await this.courier.advance(world, command));
    if (refusal && !OVERTAKEN.includes(refusal.code))
      throw new Error(`The clock of ${id} is held up. ${refusal.detail}`);
  }
}
