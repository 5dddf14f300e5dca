import type { States } from '../decision/states.js';
import type { DiceSource } from '../dice.js';
import type { Entry } from '../model/model.js';
import type { Refusal } from '../refusal.js';

/** All that a run keeps of a decision. */
export interface Consequence {
  readonly changed: readonly Entry[];
  readonly events: number;
  readonly refusal?: Refusal;
}

export type Decide = (states: States, dice: DiceSource) => Consequence;

/** One thing that a decision reads. */
type Reading = (states: States) => Entry | string | undefined;

/** How a decision goes on from what it has read so far: by what it reads next, or to its end. */
interface Branch {
  reading?: Reading;
  readonly next: Map<ReturnType<Reading>, Branch>;
  consequence?: Consequence;
}

/** Past so many entries and decisions, all are forgotten. */
const CAPACITY = 50_000;

function branchAt<Key>(branches: Map<Key, Branch>, key: Key): Branch {
  const branch = branches.get(key) ?? { next: new Map() };
  branches.set(key, branch);
  return branch;
}

/**
 * Spares the runs of a forecast the decisions that they have in common. Rules are pure, so one that throws no die
 * comes out the same whenever it reads the same. Runs that dice have parted meet again when they reach equal entries.
 */
export class Memo {
  private readonly decisions = new Map<object, Branch>();
  /** The entries that chance has led to, by their JSON. */
  private readonly seen = new Map<string, Entry>();
  private readonly common = new Set<Entry>();
  private size = 0;

  constructor(private readonly start: States) {}

  /** Whether more runs than one reach it. What follows from any other is not worth remembering. */
  isCommon(entry: Entry): boolean {
    return this.common.has(entry) || this.start.entry(entry.stream) === entry;
  }

  /** The same `cause` must always mean the same decision, at the same time. */
  of(cause: object, decision: Decide, states: States, dice: DiceSource): Consequence {
    let branch = this.decisions.get(cause);
    while (branch?.reading) branch = branch.next.get(branch.reading(states));
    if (branch?.consequence) return branch.consequence;

    if (this.size > CAPACITY) this.forget();
    const { consequence, readings, isCertain } = this.watch(decision, states, dice);
    this.size += 1 + consequence.changed.length;
    if (!isCertain) return { ...consequence, changed: consequence.changed.map((entry) => this.met(entry)) };
    branch = branchAt(this.decisions, cause);
    for (const reading of readings) {
      branch.reading = reading;
      branch = branchAt(branch.next, reading(states));
    }
    this.size += readings.length;
    for (const entry of consequence.changed) this.common.add(entry);
    return (branch.consequence = consequence);
  }

  private watch(
    decision: Decide,
    states: States,
    dice: DiceSource,
  ): { consequence: Consequence; readings: Reading[]; isCertain: boolean } {
    const readings = new Map<string, Reading>();
    let isCertain = true;
    const watched: States = {
      entry: (stream) => {
        const entry = states.entry(stream);
        if (entry && !this.isCommon(entry)) isCertain = false;
        readings.set(stream, (each) => each.entry(stream));
        return entry;
      },
      tagged: (tag, among) => {
        readings.set(`${among} ${tag}`, (each) => each.tagged(tag, among)?.toSorted().join());
        return states.tagged(tag, among);
      },
    };
    const consequence = decision(watched, (address, sides) => {
      isCertain = false;
      return dice(address, sides);
    });
    return { consequence, readings: [...readings.values()], isCertain };
  }

  /** An equal entry that an earlier run reached, if there is one. */
  private met(entry: Entry): Entry {
    const key = JSON.stringify([entry.stream, entry.version, entry.state]);
    const earlier = this.seen.get(key);
    if (earlier) this.common.add(earlier);
    else this.seen.set(key, entry);
    return earlier ?? entry;
  }

  private forget(): void {
    this.decisions.clear();
    this.seen.clear();
    this.common.clear();
    this.size = 0;
  }
}
