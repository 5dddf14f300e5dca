import { TimerQueue } from '../decision/timer-queue.js';
import type { CommandCall } from '../decision/command-call.js';
import { Simulation } from '../decision/simulation.js';
import { entryIn, rulesIn, Overlay, Unloaded } from '../decision/states.js';
import type { DiceSource } from '../dice.js';
import type { Entry } from '../model/model.js';
import type { WorldSetup } from '../model/world-setup.js';
import { Refusal } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { AdvanceTime, advanceTarget } from '../world/advance-time.js';
import type { Consequence, Decide, Memo } from './memo.js';
import type { Scope } from './scope.js';

const ORIGIN = { commandId: 'forecast', actor: 'forecast' };
const RECORDED_AT = '2000-01-01T00:00:00.000Z';
/** A decision that another run has made counts as 1. */
const [WORK_A_PAUSE, WORK_OF_DECIDING] = [50, 10];

/** What the runs of a forecast share. */
export interface Start {
  readonly setup: WorldSetup<Ruleset>;
  readonly scope: Scope;
  readonly memo: Memo;
  readonly time: number;
  /** Hears how many events a run has had. The run waits for it, so it can give way to other work, or throw. */
  readonly pause: (events: number) => Promise<void>;
}

/** One of the futures of a scope. */
export class Run {
  readonly states: Overlay;
  time: number;
  events = 0;
  private workSincePause = 0;

  constructor(
    private readonly start: Start,
    private readonly dice: DiceSource,
  ) {
    this.states = new Overlay(start.scope);
    this.time = start.time;
  }

  /** Fires what an advance under way has left due, and throws afresh what was rolled ahead. */
  async begin(): Promise<void> {
    await this.passTo(this.time);
    for (const stream of this.start.scope.followed.keys()) {
      const model = this.start.setup.ruleset.modelOf(stream);
      const { state } = entryIn(this.states, stream);
      if (!state || !model.rollsAhead) continue;
      this.decide(state, (simulation) => simulation.act(ORIGIN, (world) => model.reroll(state, world)));
      if (this.workSincePause >= WORK_A_PAUSE) await this.pause();
    }
  }

  async send(call: CommandCall): Promise<Refusal | undefined> {
    if (call.body instanceof AdvanceTime) {
      const to = advanceTarget(call.body, this.time, rulesIn(this.states, this.start.setup).calendar);
      if (to instanceof Refusal) return to;
      await this.passTo(to);
      return undefined;
    }
    const { refusal } = this.decide(call, (simulation) => simulation.decide(call, ORIGIN));
    await this.pause();
    return refusal;
  }

  async passTo(to: number): Promise<void> {
    const entry = (stream: string) => entryIn(this.states, stream);
    const changes: Entry[] = [];
    const unindexed = [...this.start.scope.followed.keys()];
    const timerQueue = new TimerQueue({ events: changes, entry }, to, { timers: [], more: false, unindexed });
    for (let next = timerQueue.next(); next; next = timerQueue.next()) {
      const { stream, due } = next;
      this.time = Math.max(this.time, due);
      changes.push(...this.fire(entry(stream)).changed);
      if (this.workSincePause >= WORK_A_PAUSE) await this.pause();
    }
    this.time = to;
    await this.pause();
  }

  private pause(): Promise<void> {
    this.workSincePause = 0;
    return this.start.pause(this.events);
  }

  private fire(entry: Entry): Consequence {
    const cause = this.start.memo.isCommon(entry) ? entry : undefined;
    return this.decide(cause, (simulation) => simulation.fire(entry.stream, ORIGIN));
  }

  /** With a `cause`, other runs may share the decision. */
  private decide(cause: object | undefined, step: (simulation: Simulation) => unknown): Consequence {
    const { setup, memo } = this.start;
    const decision: Decide = (states, dice) => {
      this.workSincePause += WORK_OF_DECIDING;
      const simulation = new Simulation(
        { setup, dice },
        states,
        { position: 0, time: this.time },
        RECORDED_AT,
      );
      const answer = step(simulation);
      const refusal = answer instanceof Refusal ? answer : undefined;
      return { changed: [...simulation.states.changed.values()], events: simulation.events.length, refusal };
    };
    const consequence = cause
      ? memo.of(cause, decision, this.states, this.dice)
      : decision(this.states, this.dice);
    for (const entry of consequence.changed) this.states.changed.set(entry.stream, entry);
    this.events += consequence.events;
    this.workSincePause++;
    return consequence;
  }
}

/** Plays a run, and again whenever it reads what the scope lacks. A die is a function of its address, so it stays the same. */
export async function withRun<T>(start: Start, dice: DiceSource, play: (run: Run) => Promise<T>): Promise<T> {
  for (;;) {
    try {
      const run = new Run(start, dice);
      await run.begin();
      return await play(run);
    } catch (thrown) {
      if (!(thrown instanceof Unloaded)) throw thrown;
      await start.scope.widen(thrown);
    }
  }
}
