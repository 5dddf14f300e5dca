import TinyQueue from 'tinyqueue';
import { OPERATOR } from '../caller.js';
import { firesBefore, type DueTimer } from '../decision/due-timer.js';
import { readCall, type CommandCall } from '../decision/command-call.js';
import { Simulation, type Conditions } from '../decision/simulation.js';
import { Unloaded } from '../decision/states.js';
import { grouped } from '../grouped.js';
import { callerOf, isTickEntry, rankOf, type JournalEntry } from '../journal/journal.js';
import { newTimerRank, positionIn } from '../journal/rank.js';
import { WORLD_STREAM, type Entity } from '../kind.js';
import { RULES_STREAM } from '../model/amendments.js';
import type { EventData } from '../model/event.js';
import { Abort, invalidBodyAt, Refusal, refuse } from '../refusal.js';
import type { Calendar } from '../time/calendar.js';
import { isRecord } from '../records.js';
import { TimeAdvanced } from '../world/world.js';
import { rulesAmendedBy } from './amended-rules.js';
import type { Archive } from './archive.js';
import { comparePlaces, Decision } from './decision.js';
import type { Decisions } from './decisions.js';
import { idleDice } from './idle-dice.js';
import { KeptValues, Unfinished, type Spares } from './kept-values.js';
import { Retelling } from './retelling.js';
import { ShiftedClock } from './shifted-clock.js';
import type { TrackedStream } from './tracked-stream.js';
import { TrackedStreams } from './tracked-streams.js';
import { DecisionQueue } from './decision-queue.js';
import { isOfTheStory, noJournal } from './replacements.js';
import { quotedTitle } from '../model/command-words.js';

const TURNS_A_PAUSE = 50;
const A_CROWD = 10;
const ANY_ORIGIN = { commandId: 'retcon', actor: 'retcon' };
const ANY_MOMENT = '2000-01-01T00:00:00.000Z';

/** One try at a decision, on the new story's states. */
interface Attempt {
  readonly simulation: Simulation;
  readonly outcome: EventData | Refusal | Error;
  readonly read: ReadonlySet<string>;
  keep(): void;
}

/** What is left of the old story while the clock or the rules differ, and so every decision is made again. */
interface Sweep {
  readonly clock: ShiftedClock;
  /** The old firings by time and stream, the latest first. One that happens again is the same decision. */
  readonly timers: ReadonlyMap<string, Decision[]>;
  /** The advance whose end is still to be told. */
  ending?: { readonly advance: Decision; readonly from: number; readonly to: number };
}

const firingKey = (time: number, stream = '') => `${time} ${stream}`;

/** Says which change a refusal is of. */
function ofChange(path: string, title: string, { code, detail, extras }: Refusal): Abort {
  return new Abort(
    extras.errors
      ? invalidBodyAt(path, extras.errors)
      : refuse(code, `${title} would be refused. ${detail}`, { ...extras, part: path }),
  );
}

/**
 * Walks the old story from the first change, beside the new. A decision that touches only what is the same in both
 * stands, with its recorded events. Any other is taken back and made again, and a stream that differs fires its own timers.
 */
export class Walk {
  readonly retelling = new Retelling();
  readonly trackedStreams: TrackedStreams;
  private readonly turns: DecisionQueue;
  private readonly keptValues: KeptValues;
  private readonly timers = new TinyQueue<DueTimer>([], (a, b) => (firesBefore(a, b) ? -1 : 1));
  private readonly takenBack: Decision[] = [];
  private readonly first: Decision;
  private sweep: Sweep | undefined;
  private hasAllCommands = false;
  private serial = 0;
  private turnsTaken = 0;

  constructor(
    private readonly conditions: Conditions,
    private readonly archive: Archive,
    private readonly decisions: Decisions,
    replaced: readonly [Decision, ...Decision[]],
    spares: Spares,
  ) {
    const { ruleset } = conditions.setup;
    this.first = replaced.reduce((one, other) => (comparePlaces(one.note, other.note) < 0 ? one : other));
    this.turns = new DecisionQueue(this.first.note);
    this.trackedStreams = new TrackedStreams(ruleset, archive, decisions, this.turns, this.since);
    this.keptValues = new KeptValues(ruleset, this.trackedStreams, spares);
    for (const decision of replaced) this.turns.add(decision);
  }

  get since(): number {
    return this.first.note.time;
  }

  /** Gives what a second walk should be able to keep, if one is called for. */
  async run(): Promise<Spares | undefined> {
    if (positionIn(this.first.note.rank) <= this.decisions.untracedUntil) await this.findAll();
    const end = this.archive.head.time;
    for (;;) {
      // A command without events outlasts the undoing of the advance that came before it.
      const next = this.turns.next;
      const upcoming = next && next.note.time <= end ? next : undefined;
      const timer = this.sweep ? undefined : this.nextTimer(end);
      if (
        timer &&
        (!upcoming || comparePlaces({ time: timer.due, timer: timer.stream, rank: '~' }, upcoming.note) < 0)
      ) {
        await this.fireNew(timer);
      } else if (!upcoming) break;
      else if (this.sweep) await this.sweepOver(upcoming, this.sweep);
      else await this.consider(upcoming);
      await this.breathe();
    }
    if (this.sweep) await this.passTime(this.sweep.clock.target, this.sweep);
    else this.trackedStreams.now = end;
    const idle = await idleDice([...this.keptValues.shortOfDice], this.archive, this.decisions);
    return this.keptValues.sparesAmong(this.takenBack, idle);
  }

  private async consider(decision: Decision): Promise<void> {
    const { trackedStreams, turns } = this;
    const { note, replacement } = decision;
    trackedStreams.now = Math.max(trackedStreams.now, note.time);
    if (decision.isAdvance && replacement) return this.beginSweep();
    turns.take(decision);
    const isReached = this.reaches(decision);
    const mayBeReached =
      isReached || (!decision.isTraced && trackedStreams.anyDiffers && this.canBeMade(decision));
    if (mayBeReached) await this.loadFor(decision);
    const before = decision.past
      .map(({ event }) => trackedStreams.get(event.stream)?.next?.decision)
      .find((other) => other !== undefined && other !== decision);
    if (before) {
      turns.defer(decision, before);
      return;
    }

    const isGone = note.timer !== undefined && decision.past.length === 0;
    if (!mayBeReached || isGone || decision.isAdvance) return this.finish(decision, 'stands');
    const attempt = await this.attempt(decision);
    // The journal of 0.1.0 does not say what a decision read, so trying it has to show.
    if (!isReached && ![...(attempt?.read ?? [])].some((key) => trackedStreams.differs(key)))
      return this.finish(decision, 'stands');
    await this.finish(decision, 'taken back', attempt);
    if (trackedStreams.differs(RULES_STREAM)) await this.beginSweep();
  }

  private reaches({ replacement, note, reads }: Decision): boolean {
    return (
      replacement !== undefined || [...note.writes, ...reads].some((key) => this.trackedStreams.differs(key))
    );
  }

  /** Where a change reaches a crowd, those whose turn comes soon are read together. */
  private async loadFor({ note: { writes } }: Decision): Promise<void> {
    const isUnloaded = (stream: string) => !this.trackedStreams.get(stream);
    if (!writes.some(isUnloaded)) return;
    const reached = this.turns.soon.filter((decision) => this.reaches(decision));
    const crowd = new Set(reached.flatMap(({ note }) => note.writes.filter(isUnloaded)));
    await (crowd.size < A_CROWD
      ? this.trackedStreams.load(writes)
      : this.trackedStreams.load([...writes, ...crowd], Infinity));
  }

  private async finish(
    decision: Decision,
    progress: 'stands' | 'taken back',
    attempt?: Attempt,
  ): Promise<void> {
    if (progress === 'taken back') this.adopt(decision, attempt);
    const touched = [...this.pass(decision, progress), ...this.changedBy(attempt)];
    await this.trackedStreams.compare([...new Set(touched)]);
    for (const tracked of touched) if (tracked.differs) this.schedule(tracked);
  }

  /** Moves the old story past a decision. */
  private pass(decision: Decision, progress: 'stands' | 'taken back'): TrackedStream[] {
    this.turns.finish(decision, progress);
    if (progress === 'taken back') this.takenBack.push(decision);
    const trackedStreams = this.trackedStreamsOf(decision);
    const copies = trackedStreams.flatMap((tracked) => tracked.catchUp());
    copies.sort(([one], [other]) => one.event.position - other.event.position);
    for (const [past, copy] of copies) this.retelling.record(past.decision, copy);
    return trackedStreams;
  }

  /** Puts what came of an attempt into the new story. */
  private adopt(decision: Decision, attempt: Attempt | undefined): void {
    const { retelling, trackedStreams } = this;
    const { simulation, outcome } = attempt ?? {};
    if (outcome instanceof Error) throw outcome;
    const trace = simulation?.traces.at(-1);
    if (outcome instanceof Refusal) {
      this.refuse(decision, outcome);
      return;
    }
    if (!simulation || !trace) {
      const { wanted, note } = decision;
      // A retcon that is dropped, or the heading of a command's steps, has nothing of its own to decide.
      if (wanted && !note.step) retelling.made(decision, { time: trackedStreams.now, writes: [] }, false);
      else if (note.timer === undefined) retelling.dropped(decision, trackedStreams.now);
      return;
    }
    attempt?.keep();
    const byStream = grouped(simulation.events, ({ stream }) => stream);
    const retold = new Set(
      [...simulation.states.changed.values()].flatMap(({ stream, state, tags }) => {
        for (const tag of tags) trackedStreams.mayBear(tag, stream);
        return trackedStreams.get(stream)?.take(decision, byStream.get(stream) ?? [], state) ? stream : [];
      }),
    );
    for (const event of simulation.events) if (retold.has(event.stream)) retelling.record(decision, event);
    retelling.made(decision, trace, retold.size > 0, outcome);
    retelling.read(decision, trace);
  }

  private refuse(decision: Decision, refusal: Refusal): void {
    const { path, entry } = decision.replacement ?? {};
    if (path !== undefined && entry)
      throw ofChange(path, quotedTitle(entry.name, this.conditions.setup.ruleset), refusal);
    this.retelling.dropped(decision, this.trackedStreams.now, refusal);
  }

  private canBeMade({ note, wanted }: Decision): boolean {
    const { ruleset } = this.conditions.setup;
    const name = note.step ? note.step.name : wanted?.name;
    return (
      note.timer !== undefined ||
      (!!wanted && !!name && ruleset.commands.has(name) && isOfTheStory(ruleset, name))
    );
  }

  /** Undefined if there is nothing to decide. */
  private async attempt(decision: Decision): Promise<Attempt | undefined> {
    const { trackedStreams } = this;
    const { note, wanted, entry } = decision;
    if (!this.canBeMade(decision)) {
      const [past] = decision.past;
      const isWanted = decision.replacement?.entry !== null;
      if (past && isWanted && !note.step)
        throw noJournal(
          note.commandId ?? '',
          `${entry?.name ?? past.event.type} at position ${past.event.position}`,
        );
      return undefined;
    }
    for (;;) {
      const read = new Set<string>();
      const precedent = this.keptValues.for(decision);
      const head = { position: 0, time: trackedStreams.now };
      const simulation = new Simulation(
        { ...this.conditions, precedent },
        trackedStreams.states(read),
        head,
        ANY_MOMENT,
      );
      const tried = { simulation, read, keep: () => precedent.keep() };
      try {
        if (wanted) {
          const call = this.orderOf(wanted, note.step ?? wanted);
          const decided = call instanceof Refusal ? call : simulation.decide(call, ANY_ORIGIN);
          return { ...tried, outcome: decided instanceof Refusal ? decided : decided.result };
        }
        const due = trackedStreams.get(note.timer ?? '')?.entry().due ?? Infinity;
        if (due <= trackedStreams.now) simulation.fire(note.timer ?? '', ANY_ORIGIN);
        return { ...tried, outcome: {} };
      } catch (thrown) {
        if (thrown instanceof Error) return { ...tried, outcome: thrown };
        if (!(thrown instanceof Unloaded)) throw thrown;
        await trackedStreams.load(
          thrown.streams,
          thrown instanceof Unfinished ? Infinity : trackedStreams.now,
        );
        for (const tag of thrown.tags) await trackedStreams.search(tag);
      }
    }
  }

  /** It has its sender's rights. Only the Judge can have added dice to a player's command, by correcting it. */
  private orderOf(
    entry: JournalEntry,
    { name = '', body }: { name?: string; body?: unknown },
  ): CommandCall | Refusal {
    const { ruleset } = this.conditions.setup;
    const asJudge = readCall(ruleset, { ...OPERATOR, id: entry.caller }, name, body);
    if (asJudge instanceof Refusal || !entry.plays || !isRecord(body)) return asJudge;
    const asPlayer = readCall(ruleset, callerOf(entry), name, { ...body, rolls: null });
    return asPlayer instanceof Refusal ? asPlayer : { ...asPlayer, rolls: asJudge.rolls };
  }

  private schedule(tracked: TrackedStream): void {
    const { due } = tracked.entry();
    if (due !== null)
      this.timers.push({ due: Math.max(due, this.trackedStreams.now), stream: tracked.stream });
  }

  private nextTimer(by: number): DueTimer | undefined {
    for (let next = this.timers.peek(); next && next.due <= by; next = this.timers.peek()) {
      const tracked = this.trackedStreams.get(next.stream);
      const due = tracked && (tracked.differs || this.sweep) ? tracked.entry().due : null;
      if (due !== null && Math.max(due, this.trackedStreams.now) === next.due) return next;
      this.timers.pop();
    }
    return undefined;
  }

  private firing({ due, stream }: DueTimer): Decision {
    const rank = newTimerRank(this.archive.head.position, this.serial++);
    return new Decision({ rank, time: due, timer: stream, writes: [] }, undefined, true);
  }

  private async fireNew(timer: DueTimer): Promise<void> {
    const decision = this.firing(timer);
    this.timers.pop();
    this.trackedStreams.now = timer.due;
    this.turns.reach({ ...decision.note, rank: '' });
    await this.finish(decision, 'taken back', await this.attempt(decision));
  }

  private async findAll(): Promise<void> {
    await this.trackedStreams.loadAll();
    if (this.hasAllCommands) return;
    const { ruleset } = this.conditions.setup;
    const all = await this.archive.entriesFrom(positionIn(this.first.note.rank) - 1);
    const entries = all.filter(({ name }) => isOfTheStory(ruleset, name));
    this.decisions.remember(entries);
    for (const decision of (await this.decisions.at(entries.map(rankOf))).values()) this.turns.add(decision);
    this.hasAllCommands = true;
  }

  private async beginSweep(): Promise<void> {
    await this.findAll();
    const ahead = this.turns.ahead.sort((a, b) => comparePlaces(b.note, a.note));
    const firings = ahead.filter(({ note, past }) => note.timer !== undefined && past.length > 0);
    this.sweep = {
      clock: new ShiftedClock(ahead, this.archive.head.time, () => this.calendars()),
      timers: grouped(firings, ({ note }) => firingKey(note.time, note.timer)),
    };
    for (const tracked of this.trackedStreams.all) this.schedule(tracked);
  }

  private calendars(): { old: Calendar; new: Calendar } {
    const rules = this.trackedStreams.get(RULES_STREAM);
    const calendarOf = (state?: Entity) => rulesAmendedBy(state, this.conditions.setup).calendar;
    return { old: calendarOf(rules?.oldState), new: calendarOf(rules?.state) };
  }

  private async sweepOver(decision: Decision, sweep: Sweep): Promise<void> {
    const { trackedStreams } = this;
    if (decision.note.timer === undefined) {
      await this.passTime(sweep.clock.timeOf(decision), sweep);
      const rules = trackedStreams.get(RULES_STREAM);
      rules?.compare();
      if (!(decision.isAdvance && decision.replacement) && !rules?.differs && sweep.clock.agreesAt(decision))
        return this.endSweep();
      if (decision.isAdvance) this.advance(decision, sweep);
      else if (decision.note.step && !decision.note.step.name && decision.wanted) this.copy(decision);
      else this.adoptInSweep(decision, await this.attempt(decision));
    }
    this.turns.take(decision);
    this.pass(decision, 'taken back');
  }

  /** A fact that a command recorded beside its steps happens again, at the time that the command now has. */
  private copy(decision: Decision): void {
    const time = this.trackedStreams.now;
    for (const { event, after } of decision.past) {
      const moved = { ...event, time };
      if (this.trackedStreams.get(event.stream)?.take(decision, [moved], after))
        this.retelling.record(decision, moved);
    }
    this.retelling.made(decision, { time, writes: decision.note.writes }, false);
  }

  private async endSweep(): Promise<void> {
    this.sweep = undefined;
    await this.trackedStreams.compare(this.trackedStreams.all);
  }

  private advance(advance: Decision, sweep: Sweep): void {
    const from = this.trackedStreams.now;
    const begun = sweep.clock.begin(advance, from);
    const { wanted } = advance;
    if (begun instanceof Refusal) this.refuse(advance, begun);
    else if (!wanted) this.retelling.dropped(advance, from);
    else if (begun.isChanged) {
      this.retelling.made(advance, { time: from, writes: [] }, true, { from, to: begun.to });
      // No story tells ticks.
      if (!isTickEntry(wanted)) sweep.ending = { advance, from, to: begun.to };
    }
  }

  private async passTime(to: number, sweep: Sweep): Promise<void> {
    const { ending } = sweep;
    if (ending && ending.to < to) await this.passTime(ending.to, sweep);
    for (let timer = this.nextTimer(to); timer; timer = this.nextTimer(to)) {
      this.timers.pop();
      this.trackedStreams.now = timer.due;
      const decision = sweep.timers.get(firingKey(timer.due, timer.stream))?.pop() ?? this.firing(timer);
      this.adoptInSweep(decision, await this.attempt(decision));
      await this.breathe();
    }
    this.trackedStreams.now = Math.max(this.trackedStreams.now, to);
    if (ending?.to !== to) return;
    this.retelling.record(ending.advance, {
      stream: WORLD_STREAM,
      time: to,
      ...TimeAdvanced({ from: ending.from, to }),
    });
    delete sweep.ending;
  }

  private adoptInSweep(decision: Decision, attempt: Attempt | undefined): void {
    this.adopt(decision, attempt);
    for (const tracked of this.changedBy(attempt)) this.schedule(tracked);
  }

  private trackedStreamsOf({ note }: Decision): TrackedStream[] {
    return note.writes.flatMap((stream) => this.trackedStreams.get(stream) ?? []);
  }

  private changedBy(attempt: Attempt | undefined): TrackedStream[] {
    return [...(attempt?.simulation.states.changed.keys() ?? [])].flatMap(
      (stream) => this.trackedStreams.get(stream) ?? [],
    );
  }

  private async breathe(): Promise<void> {
    if (++this.turnsTaken % TURNS_A_PAUSE === 0) await this.archive.pause();
  }
}
