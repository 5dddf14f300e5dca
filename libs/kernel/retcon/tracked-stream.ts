import { Value } from '@sinclair/typebox/value';
import type { DatedFact } from '../decision/simulation.js';
import { diceIn, type Die } from '../dice.js';
import { idIn, type Entity } from '../kind.js';
import type { EventData, WorldEvent } from '../model/event.js';
import type { Entry, Model } from '../model/model.js';
import type { Snapshot } from '../ruleset/replay.js';
import type { Decision, PastEvent } from './decision.js';
import type { Window } from './windows.js';

/** An event's dice, as a later event that keeps them records them. */
export function keptDice({ data, position }: WorldEvent): Die[] {
  return diceIn(data).map((die) => ({ ...die, keptFrom: die.keptFrom ?? position }));
}

/** What an event says, whenever it was recorded. */
function substanceOf({ type, time, data: { retold, ...data } }: DatedFact): unknown {
  const dice = diceIn(data).map(({ keptFrom, ...die }) => die);
  return JSON.parse(JSON.stringify([type, time, { ...data, dice }]));
}

function copyOf(event: WorldEvent): DatedFact {
  const { stream, time, type, schemaVersion } = event;
  const data: EventData = 'dice' in event.data ? { ...event.data, dice: keptDice(event) } : event.data;
  return { stream, time, type, schemaVersion, data };
}

/** One stream in both stories, from the moment at which a retcon first needed it. */
export class TrackedStream {
  readonly stream: string;
  /** The old story's events, as far as they are loaded. */
  readonly events: PastEvent[] = [];
  /** The time of the first that is not. */
  horizon: number;
  /** In the new story. */
  state: Entity | undefined;
  /** Whether that is not what the old story had, when they were last compared. */
  differs = false;
  /** How many of `events` the old story has behind it. */
  private passed = 0;
  /** How many of them the new story has too. From its first other event on, all are recorded anew. */
  private kept = 0;
  private retold = 0;
  private isRecreated = false;
  private readonly start: Snapshot;
  private readonly headVersion: number;

  constructor(
    readonly model: Model,
    { before, headVersion, nextTime }: Window,
  ) {
    this.stream = before.stream;
    this.start = before;
    this.state = before.state;
    this.horizon = nextTime;
    this.headVersion = headVersion;
  }

  /** The old story's next event. */
  get next(): PastEvent | undefined {
    return this.events[this.passed];
  }

  get oldState(): Entity | undefined {
    return this.events[this.passed - 1]?.after ?? this.start.state;
  }

  /** As the old story ends, once all is loaded. */
  get lastOldState(): Entity | undefined {
    return this.events.at(-1)?.after ?? this.start.state;
  }

  /** Whether the rest of its old events matter: they must then be decided again, or copied. */
  get hasParted(): boolean {
    return this.differs || this.retold > 0 || this.kept < this.passed;
  }

  /** How the log must take back its old events before it records the new, if it must. */
  get rewind(): { toVersion: number; recreated?: true } | undefined {
    if (this.kept === this.events.length && this.horizon === Infinity) return undefined;
    const toVersion = this.events[this.kept - 1]?.event.version ?? this.start.version;
    return { toVersion, ...(this.isRecreated && { recreated: true }) };
  }

  /** The position of the first event that is taken back, if the old story leaves it hidden. */
  get secretFrom(): number | undefined {
    const { lastOldState } = this;
    return lastOldState && this.model.isHidden(lastOldState)
      ? this.events[this.kept]?.event.position
      : undefined;
  }

  get isCorrected(): boolean {
    return this.retold > 0 || (this.horizon === Infinity && this.kept < this.events.length);
  }

  /** Its version is the one that the log will give it, so that a new throw can be checked like any other. */
  entry(): Entry {
    const version = this.headVersion + (this.rewind ? 1 : 0) + this.retold;
    return this.model.entry(this.stream, version, this.state);
  }

  extend({ events, nextTime }: Window, decisionOf: (event: WorldEvent) => Decision): void {
    for (const event of events) {
      const before = this.lastOldState;
      const after = this.model.evolve(before, idIn(this.stream), event, event.time);
      const past = { event, decision: decisionOf(event), before, after };
      this.events.push(past);
      past.decision.past.push(past);
    }
    this.horizon = nextTime;
  }

  /** Moves the old story past the decisions that are done. Returns the copies to record of those that stand. */
  catchUp(): [PastEvent, DatedFact][] {
    const copies: [PastEvent, DatedFact][] = [];
    for (let past = this.next; past?.decision.isDone; past = this.next) {
      const index = this.passed++;
      if (past.decision.progress !== 'stands') continue;
      this.state = this.differs
        ? this.model.evolve(this.state, past.after.id, past.event, past.event.time)
        : past.after;
      if (this.retold === 0 && this.kept === index) this.kept++;
      else {
        this.retold++;
        copies.push([past, copyOf(past.event)]);
      }
    }
    return copies;
  }

  /** Takes a decision's new events. Returns whether they must be recorded: they need not if they are its old ones. */
  take(decision: Decision, events: readonly WorldEvent[], state: Entity | undefined): boolean {
    const old = this.events
      .slice(this.kept, this.kept + events.length + 1)
      .filter((past) => past.decision === decision);
    const isSame =
      this.retold === 0 &&
      old[0] === this.events[this.kept] &&
      Value.Equal(
        old.map(({ event }) => substanceOf(event)),
        events.map(substanceOf),
      );
    if (isSame) this.kept += events.length;
    else {
      const [first] = this.events;
      if (!this.state) this.isRecreated = first?.decision === decision && !first.before;
      this.retold += events.length;
    }
    this.state = state;
    return !isSame;
  }

  compare(): void {
    const { state, oldState } = this;
    this.differs = state !== oldState && JSON.stringify(state) !== JSON.stringify(oldState);
  }
}
