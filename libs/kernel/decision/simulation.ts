import { OPERATOR } from '../caller.js';
import type { DiceSource } from '../dice.js';
import { WORLD_STREAM } from '../kind.js';
import { takesTime } from '../model/command.js';
import type { EventData, NewEvent, WorldEvent } from '../model/event.js';
import type { Entry } from '../model/model.js';
import type { RuleContext } from '../model/rule-context.js';
import type { WorldRules } from '../model/world-rules.js';
import type { WorldSetup } from '../model/world-setup.js';
import { Abort, Refusal } from '../refusal.js';
import { RuleFault } from '../rule-fault.js';
import type { Snapshot } from '../ruleset/replay.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { stopBlindDecision, UNFORESEEABLE } from '../secrecy/unforeseeable.js';
import { CommandUndone, TimeAdvanced, World } from '../world/world.js';
import { TimerQueue, type DueTimers } from './timer-queue.js';
import { firesBefore, type DueTimer } from './due-timer.js';
import { interruptTheBarred } from './barred.js';
import { decide, askOdds } from './decide.js';
import type { CommandCall } from './command-call.js';
import type { Precedent } from './precedent.js';
import { RecordingContext, type DecisionInputs, type Recorded } from './recording-context.js';
import { entryIn, Overdue, Overlay, rulesIn, type States } from './states.js';

/** Where a world's log ends. */
export interface Head {
  readonly position: number;
  readonly time: number;
}

/** The command that events are put down to. */
export interface Origin {
  readonly commandId: string;
  readonly actor: string;
}

export interface Decided {
  readonly result: EventData;
  readonly events: readonly WorldEvent[];
}

/** The stream whose timer fired, or the command that was decided. */
type Cause = string | CommandCall;

/** What the journal keeps of one decision: a command's, or one timer's. */
export interface Trace extends Head {
  /** It is one past `position` if there are no events. */
  readonly firstPosition: number;
  readonly commandId: string;
  readonly cause?: Cause;
  /** It is one step of a command that is made of others. */
  readonly isStep?: boolean;
  readonly writes: readonly string[];
  /** The tags that it searched by, and the streams that it read besides those that it wrote or so found. */
  readonly reads: readonly string[];
  readonly untagged: readonly { readonly stream: string; readonly tag: string }[];
}

export interface DatedFact extends NewEvent {
  readonly stream: string;
  readonly time: number;
}

export interface Conditions {
  readonly setup: WorldSetup<Ruleset>;
  readonly dice: DiceSource;
  readonly precedent?: Precedent;
}

/** How far a simulation had come. */
export interface Mark {
  readonly time: number;
  readonly events: number;
  readonly traces: number;
  readonly changes: number;
}

/** Time on its way to a target. */
export interface Advance {
  /** Every timer before this has fired. */
  reached(): DueTimer | undefined;
  /** Fires timers until the simulation holds `eventLimit` events. Once all have fired it moves the clock, and says so. */
  run(origin: Origin, eventLimit?: number): boolean;
}

/**
 * Decides commands and fires timers, over aggregates in memory. The writer, previews, retcons, forecasts and tests
 * differ only in where its aggregates come from, which dice it has, and what becomes of its events. Each decision
 * enters whole or not at all, so any method that throws `Unloaded` can be called again once that is loaded.
 */
export class Simulation implements Head {
  position: number;
  time: number;
  readonly events: WorldEvent[] = [];
  /** By their data, the JSON of the events that were measured when they were recorded. */
  readonly serialised = new Map<EventData, string>();
  readonly traces: Trace[] = [];
  readonly states: Overlay;
  /** The real moment of these decisions, in milliseconds since 1970. By default it is when they are recorded. */
  realTime: number;
  /** Each change to `states`, in order, with the entry that it put aside. */
  private readonly replaced: (readonly [stream: string, entry: Entry | undefined])[] = [];

  constructor(
    private readonly world: Conditions,
    stored: States,
    head: Head,
    private readonly recordedAt: string,
  ) {
    this.position = head.position;
    this.time = head.time;
    this.states = new Overlay(stored);
    // eslint-disable-next-line no-restricted-globals -- a given moment, not the present one
    this.realTime = Date.parse(recordedAt);
  }

  /** Those in force. */
  get rules(): WorldRules<Ruleset> {
    return rulesIn(this.states, this.world.setup);
  }

  /**
   * Between two chunks of an advance, the aggregates that a command touches may have timers due. Those
   * fire first, as part of that `advance`. In a world that was copied at such a moment there is no advance,
   * and they are part of the command. If it is refused, they have not fired.
   */
  decide(call: CommandCall, origin: Origin, advance?: Origin): Decided | Refusal {
    return this.decideCall(call, origin, advance, false);
  }

  /**
   * Decides a command blind: without its dice, and without what its caller may not know. It gives `UNFORESEEABLE`, and
   * keeps nothing, for one that would be accepted and whose course turns on those. It is for a trial that is taken back.
   */
  foresee(call: CommandCall, origin: Origin, advance?: Origin): Refusal | undefined {
    const mark = this.mark();
    const decided = this.decideCall(call, origin, advance, true);
    if (decided instanceof Refusal) return decided;
    // Whether an act such as a casting comes to a throw may itself be a secret, so one that can counts as doing so.
    if (!takesTime(call.command) || Object.keys(call.command.rolls ?? {}).length === 0) return undefined;
    this.takeBack(mark);
    return UNFORESEEABLE;
  }

  /** The odds of an order. It is tried with dice that all show 1, so that asking tells nothing of the seed. */
  askOdds(call: CommandCall, origin: Origin): EventData | Refusal {
    const isOverdue = ({ due }: Entry) => due !== null && due <= this.time;
    const inputs = { now: this.time, caller: call.caller, rolls: {}, isOverdue };
    try {
      return this.afterOverdue(isOverdue, origin, () => askOdds(call, () => this.context(inputs, () => 1)));
    } catch (thrown) {
      if (thrown instanceof Abort) return thrown.refusal;
      throw thrown;
    }
  }

  advance(span: Parameters<typeof TimeAdvanced>[0], due: DueTimers): Advance {
    const timerQueue = new TimerQueue(this, span.to, due);
    return {
      reached: () => timerQueue.reached,
      run: (origin, eventLimit = Infinity) => {
        for (let next = timerQueue.next(); next; next = timerQueue.next()) {
          if (this.events.length >= eventLimit) return false;
          this.fire(next.stream, origin);
        }
        if (timerQueue.isComplete) this.announce(TimeAdvanced(span), origin, span.to);
        return timerQueue.isComplete;
      },
    };
  }

  /** Fires the next timer of a stream, and moves the clock to it. */
  fire(stream: string, origin: Origin): void {
    const model = this.world.setup.ruleset.modelOf(stream);
    const entry = this.entry(stream);
    const { state } = entry;
    const next = state && model.nextTimer(state);
    if (!next) throw new Error(`${stream} has no timer to fire.`);
    const { timer, due } = next;
    const turn: DueTimer = { due, stream };
    const isOverdue = (other: Entry) =>
      other.due !== null && firesBefore({ due: other.due, stream: other.stream }, turn);
    this.afterOverdue(isOverdue, origin, () => {
      // An earlier timer may have changed this stream; whoever asked will look at it again.
      if (this.entry(stream) !== entry) return;
      const context = this.context({ now: Math.max(due, this.time), caller: OPERATOR, rolls: {}, isOverdue });
      timer.fire(state, context);
      interruptTheBarred(context);
      const again = timer.due(context.states.entry(stream)?.state ?? state);
      if (again !== null && again <= due)
        throw new RuleFault(
          this.world.setup.ruleset.id,
          `The ${timer.kind} timer of ${stream} would fire for ever.`,
        );
      this.accept(context, origin, stream);
    });
  }

  /** Records an event of the world's own stream, at a time no timer is due by. */
  announce(fact: NewEvent, origin: Origin, now = this.time): WorldEvent[] {
    const context = this.context({ now, caller: OPERATOR, rolls: {}, isOverdue: () => false });
    context.record(World, WORLD_STREAM, fact);
    return this.accept(context, origin);
  }

  /** Runs steps of the engine's own as one decision. No timer may be due. */
  act<T>(origin: Origin, act: (world: RuleContext) => T): T {
    const context = this.context({ now: this.time, caller: OPERATOR, rolls: {}, isOverdue: () => false });
    const outcome = act(context);
    this.accept(context, origin);
    return outcome;
  }

  /** Takes the states that some streams have once their past events are rewritten. */
  revise(entries: readonly Entry[]): void {
    for (const entry of entries) this.change(entry);
  }

  mark(): Mark {
    const { time, events, traces, replaced } = this;
    return { time, events: events.length, traces: traces.length, changes: replaced.length };
  }

  /** Takes back the decisions since a mark. */
  takeBack({ time, events, traces, changes }: Mark): void {
    this.time = time;
    this.traces.length = traces;
    this.position -= this.events.splice(events).length;
    for (const [stream, entry] of this.replaced.splice(changes).reverse()) {
      if (entry) this.states.changed.set(stream, entry);
      else this.states.changed.delete(stream);
    }
  }

  /** Makes the decisions since a mark one command, which no reader stops inside, and gives its events. */
  join(mark: Mark): WorldEvent[] {
    for (const trace of this.traces.splice(mark.traces)) this.traces.push({ ...trace, isStep: true });
    for (const event of this.events.splice(mark.events))
      this.events.push({ ...event, last: event.position === this.position });
    return this.events.slice(mark.events);
  }

  /** Records an undo, which puts aggregates back as they were before the position `first`, and the clock at `now`. */
  undo(
    undone: Parameters<typeof CommandUndone>[0],
    { first, earlier }: { readonly first: number; readonly earlier: readonly Snapshot[] },
    origin: Origin,
    now: number,
  ): WorldEvent[] {
    const context = this.context({ now, caller: OPERATOR, rolls: {}, isOverdue: () => false });
    context.record(World, WORLD_STREAM, CommandUndone(undone));
    for (const snapshot of earlier) context.restore(snapshot, undone.commandId, first);
    return this.accept(context, origin);
  }

  /**
   * Appends events that were decided elsewhere, each at its own time, as one command. `states` are those in which they
   * leave every stream that they touch but the world's. `ending` gives the time that the clock then shows.
   */
  append(
    facts: readonly DatedFact[],
    states: readonly Pick<Snapshot, 'stream' | 'state'>[],
    ending: Omit<DatedFact, 'stream'>,
    origin: Origin,
  ): WorldEvent[] {
    const versions = new Map(
      [WORLD_STREAM, ...states.map(({ stream }) => stream)].map((stream) => [
        stream,
        this.entry(stream).version,
      ]),
    );
    const events = [...facts, { ...ending, stream: WORLD_STREAM }].map(({ stream, time, ...fact }, index) => {
      const version = (versions.get(stream) ?? 0) + 1;
      versions.set(stream, version);
      this.time = time;
      return this.stamp({ stream, version, ...fact }, origin, index === facts.length);
    });
    for (const { stream, state } of [...states, this.entry(WORLD_STREAM)])
      this.change(this.world.setup.ruleset.modelOf(stream).entry(stream, versions.get(stream) ?? 0, state));
    return events;
  }

  entry(stream: string): Entry {
    return entryIn(this.states, stream);
  }

  private decideCall(
    call: CommandCall,
    origin: Origin,
    advance: Origin | undefined,
    isBlind: boolean,
  ): Decided | Refusal {
    const isOverdue = ({ due }: Entry) => due !== null && due <= this.time;
    const mark = this.mark();
    try {
      return this.afterOverdue(isOverdue, advance ?? origin, () => {
        const inputs = { now: this.time, caller: call.caller, rolls: call.rolls, isOverdue, isBlind };
        const context = this.context(inputs, isBlind ? stopBlindDecision : this.world.dice);
        const result = decide(call, context);
        if (result instanceof Refusal) {
          this.takeBack(mark);
          return result;
        }
        const stale = [...context.states.changed.values()].find(isOverdue);
        // Today's rules may want a timer sooner than the past had it. A retcon fires it next.
        if (stale && !this.world.precedent)
          throw new RuleFault(
            this.world.setup.ruleset.id,
            `${call.command.name} left ${stale.stream} with a timer in the past.`,
          );
        const own = this.accept(context, origin, call);
        return { result, events: advance ? own : this.events.slice(mark.events) };
      });
    } catch (thrown) {
      this.takeBack(mark);
      if (thrown instanceof Abort) return thrown.refusal;
      throw thrown;
    }
  }

  private afterOverdue<T>(isOverdue: (entry: Entry) => boolean, origin: Origin, attempt: () => T): T {
    for (;;) {
      try {
        return attempt();
      } catch (thrown) {
        if (!(thrown instanceof Overdue)) throw thrown;
        for (const stream of thrown.streams) {
          while (isOverdue(this.entry(stream))) this.fire(stream, origin);
        }
      }
    }
  }

  private context(
    inputs: Omit<DecisionInputs, keyof Conditions | 'states' | 'realTime'>,
    dice = this.world.dice,
  ): RecordingContext {
    return new RecordingContext({
      setup: this.world.setup,
      precedent: this.world.precedent,
      dice,
      states: this.states,
      realTime: this.realTime,
      ...inputs,
    });
  }

  private traceOf(context: RecordingContext, commandId: string, cause?: Cause): Trace {
    const { streamsRead, tagsRead, recorded, now } = context;
    const { changed } = context.states;
    const writes = [];
    const untagged = [];
    for (const { stream, tags } of changed.values()) {
      writes.push(stream);
      const before = this.entry(stream).tags;
      if (before !== tags) for (const tag of before) if (!tags.includes(tag)) untagged.push({ stream, tag });
    }
    // An erasure finds by these readings every command that named a character.
    const named = typeof cause === 'object' ? cause.mentions : [];
    const wasFound = (stream: string) =>
      !named.includes(stream) && this.entry(stream).tags.some((tag) => tagsRead.has(tag));
    const reads = [...tagsRead];
    for (const stream of streamsRead) if (!changed.has(stream) && !wasFound(stream)) reads.push(stream);
    return {
      firstPosition: this.position + 1,
      position: this.position + recorded.length,
      time: now,
      commandId,
      cause,
      writes,
      reads,
      untagged,
    };
  }

  private accept(context: RecordingContext, origin: Origin, cause?: Cause): WorldEvent[] {
    context.assertDiceRecorded();
    this.time = context.now;
    this.traces.push(this.traceOf(context, origin.commandId, cause));
    for (const entry of context.states.changed.values()) this.change(entry);
    return context.recorded.map((recorded, index, all) =>
      this.stamp(recorded, origin, index === all.length - 1),
    );
  }

  private change(entry: Entry): void {
    this.replaced.push([entry.stream, this.states.changed.get(entry.stream)]);
    this.states.changed.set(entry.stream, entry);
  }

  private stamp(
    { stream, version, type, schemaVersion, data, json }: Recorded,
    { commandId, actor }: Origin,
    last: boolean,
  ): WorldEvent {
    const { time, recordedAt } = this;
    const position = ++this.position;
    const event = {
      position,
      time,
      stream,
      version,
      type,
      schemaVersion,
      data,
      commandId,
      actor,
      recordedAt,
      last,
    };
    if (json !== undefined) this.serialised.set(data, json);
    this.events.push(event);
    return event;
  }
}
