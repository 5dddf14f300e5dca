import { arrears, endOfTime, type AdvanceTime, type World } from '@leyline/kernel';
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
): AdvanceTime | undefined {
  const owed = arrears(clock, keptUntil, now);
  const to = Math.min(time + owed.seconds, lastSecond);
  const isEarly = clock.mode === 'running' && now - keptUntil < clock.tick * 1000;
  if (to === time || (isEarly && (due ?? Infinity) > to)) return undefined;
  return { from: time, to, keeps: { from: keptUntil, to: owed.keptUntil } };
}

/** Moves the clocks that follow real time. All that it knows is in the log, so any number of them may run. */
@Injectable()
export class Timekeeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new Loop('Timekeeper', LOOK_EVERY_MS, () => this.round());
  /** Each world's own state, while its log has not grown. */
  private known = new Map<string, { position: number; state: World }>();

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

  beforeApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  private async round(): Promise<boolean> {
    const waiting = await tickingWorlds(this.database);
    const ticking = new Set(waiting.map(({ id }) => id));
    this.known = new Map([...this.known].filter(([id]) => ticking.has(id)));
    const faults: unknown[] = [];
    const lane = async () => {
      for (let next; (next = waiting.pop());)
        await this.keep(next).catch((fault: unknown) => faults.push(fault));
    };
    await Promise.all(Array.from({ length: WORLDS_AT_ONCE }, lane));
    if (faults.length > 0) throw faults[0];
    return false;
  }

  private async keep(ticking: TickingWorld): Promise<void> {
    const { id, position } = ticking;
    const world = await this.worlds.get(id);
    const known = this.known.get(id);
    const state = known?.position === position ? known.state : await world.log.worldState(position);
    this.known.set(id, { position, state });
    const command = advanceOwed(state, ticking, endOfTime(world.rules.calendar), Date.now());
    const refusal = command && (await this.courier.advance(world, command));
    if (refusal && !OVERTAKEN.includes(refusal.code))
      throw new Error(`The clock of ${id} is held up. ${refusal.detail}`);
  }
}
