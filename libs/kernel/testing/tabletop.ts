import { strict as assert } from 'node:assert';
import type { TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { resultSchema } from '../activity/undertake.js';
import { OPERATOR, type Caller } from '../caller.js';
import { Simulation, type Conditions, type Decided, type Origin } from '../decision/simulation.js';
import { readCall, type CommandCall } from '../decision/command-call.js';
import { rulesIn, type States } from '../decision/states.js';
import { seedCommitment, seededDice, type DiceSource } from '../dice.js';
import { readBody } from '../input/body.js';
import { entryOf, journalled, type Journal } from '../journal/journal.js';
import { streamOf, type Kind } from '../kind.js';
import type { EventData, WorldEvent } from '../model/event.js';
import { HIDDEN_TAG, type Entry } from '../model/model.js';
import { restoredVersion } from '../model/restoration.js';
import { range } from '../model/table-rows.js';
import type { WorldRules } from '../model/world-rules.js';
import { WorldSetup } from '../model/world-setup.js';
import { Refusal } from '../refusal.js';
import { checkRefused, appendRetcon, workOutRetcon } from '../retcon/correction.js';
import { digested } from '../ruleset/digested.js';
import { NewWorld, settingsFor } from '../ruleset/new-world.js';
import { Replay } from '../ruleset/replay.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { Sight } from '../secrecy/sight.js';
import { Teller } from '../story.js';
import { AdvanceTime, advanceTarget } from '../world/advance-time.js';
import { retcon, Retcon, type RetconReport } from '../world/corrections.js';
import { EMPTY_DIGEST } from '../world/digest.js';
import { WorldCreated } from '../world/world.js';
import { ERASE_CHARACTER } from '../activity/erase-character.js';
import { announceErasure, concludeErasure, workOutErasure } from '../erasure/erasure.js';
import { ERASED } from '../free-text.js';
import { assertNamesGone, rewriteInMemory } from './erasing.js';
import { lineageIn, MemoryArchive } from './memory-archive.js';

const RECORDED_AT = '2000-01-01T00:00:00.000Z';

export const JUDGE: Caller = { id: 'judge', role: 'judge', characters: [] };
export const SPECTATOR: Caller = { id: 'spectator', role: 'spectator', characters: [] };

export function player(...characters: string[]): Caller {
  return { id: `player-of-${characters.join('-')}`, role: 'player', characters };
}

/** An event as an earlier release stored it. By default it is of schema version 1, and of the time of the last. */
export type StoredEvent = Pick<WorldEvent, 'stream' | 'type' | 'data'> &
  Partial<Pick<WorldEvent, 'time' | 'schemaVersion'>>;

function accepted<T>(answer: T | Refusal): T {
  if (answer instanceof Refusal) assert.fail(`Refused as ${answer.code}: ${answer.detail}`);
  return answer;
}

function asStored(event: WorldEvent): WorldEvent {
  const data: unknown = JSON.parse(JSON.stringify(event.data));
  return { ...event, data: Object.fromEntries(Object.entries(data ?? {})) };
}

function assertConforms(schema: TSchema, value: unknown, what: string): void {
  const error = Value.Check(schema, value) ? undefined : Value.Errors(schema, value).First();
  assert(!error, `${what} does not match its schema at "${error?.path ?? ''}": ${error?.message ?? ''}`);
  assert.deepEqual(
    Value.Clean(schema, Value.Clone(value)),
    value,
    `${what} has a field that its schema lacks`,
  );
}

/**
 * A world in memory, for testing a ruleset through the code that the engine runs. It holds every event,
 * result and view to its schema, and every state to its replay from JSON.
 */
export class Tabletop {
  /** @internal */
  readonly setup: WorldSetup<Ruleset>;
  /** @internal */
  readonly dice: DiceSource;
  readonly log: WorldEvent[] = [];
  /** @internal */
  readonly journal: Journal = { entries: [], notes: [], readings: [] };
  time = 0;
  private readonly entries = new Map<string, Entry>();
  private replay: Replay;
  private commandCount = 0;

  private readonly states: States = {
    entry: (stream) => this.entries.get(stream) ?? this.ruleset.modelOf(stream).entry(stream, 0, undefined),
    tagged: (tag) =>
      [...this.entries.values()].filter(({ tags }) => tags.includes(tag)).map(({ stream }) => stream),
  };

  /** `choices` is a body for `POST /v1/worlds`, less the ruleset. */
  constructor(
    private readonly ruleset: Ruleset,
    choices: object = {},
  ) {
    const world = accepted(readBody(NewWorld, { ruleset: ruleset.id, seed: 'tabletop', ...choices }));
    const settings = accepted(settingsFor(ruleset, world));
    const { seed = '' } = world;
    this.setup = new WorldSetup(ruleset, settings);
    this.dice = seededDice(seed);
    this.replay = new Replay(ruleset);
    const simulation = this.simulation();
    simulation.announce(
      WorldCreated({ ...settings, seedCommitment: seedCommitment(seed, '') }),
      this.origin(OPERATOR),
    );
    this.keep(simulation);
  }

  /** Those in force. */
  get rules(): WorldRules<Ruleset> {
    return rulesIn(this.states, this.setup);
  }

  /** Goes on from events that today's rules may no longer record. */
  resume(events: readonly StoredEvent[]): this {
    const origin = this.origin(OPERATOR);
    for (const { stream, type, data, time = this.time, schemaVersion = 1 } of events) {
      const version = this.replay.snapshot(stream).version + 1;
      const stored = { stream, version, time, type, schemaVersion, data };
      const position = this.log.length + 1;
      this.replay.apply(stored);
      this.log.push(
        this.ruleset.upcast({ ...stored, ...origin, position, recordedAt: RECORDED_AT, last: true }),
      );
      this.entries.set(stream, this.replay.entry(stream));
      this.time = time;
    }
    return this;
  }

  /** Sends a command, and returns what its caller would be told. */
  attempt(name: string, body: unknown, caller = JUDGE): Decided | Refusal {
    const call = readCall(this.ruleset, caller, name, body);
    if (call instanceof Refusal) return call;
    assert(name !== ERASE_CHARACTER, 'An erasure reads the log. Use `await erase(id)`.');
    const simulation = this.simulation();
    const origin = this.origin(caller);
    const answer =
      call.body instanceof AdvanceTime
        ? this.pass(call.body, simulation, origin)
        : simulation.decide(call, origin);
    if (answer instanceof Refusal) return answer;
    this.keep(simulation);
    this.enter(origin, call, answer);
    const { result, events } = answer;
    assertConforms(resultSchema(call.command, result), result, `The result of ${name}`);
    const sight = this.sight(caller);
    return { result: sight.result(call.command, result), events: sight.events(events) };
  }

  /** Sends a command that must be accepted. */
  send(name: string, body: unknown, caller = JUDGE): Decided {
    return accepted(this.attempt(name, body, caller));
  }

  /** Sends a command that must be refused. */
  refusal(name: string, body: unknown, caller = JUDGE): Refusal {
    const answer = this.attempt(name, body, caller);
    assert(answer instanceof Refusal, `${name} was accepted`);
    return answer;
  }

  advance(by: unknown): Decided {
    return this.send('AdvanceTime', { by });
  }

  /** Sends a Retcon as the Judge. It is no plain command, because it reads the log. */
  async retcon(body: unknown): Promise<RetconReport | Refusal> {
    const call = readCall(this.ruleset, JUDGE, retcon.name, body);
    if (call instanceof Refusal) return call;
    assert(call.body instanceof Retcon);
    const origin = this.origin(JUDGE);
    const request = { changes: call.body.changes, origin, newCommandId: () => this.origin(JUDGE).commandId };
    const correction = await workOutRetcon(this.simulationInputs(), this.archive(), request);
    if (correction instanceof Refusal) return correction;
    const refusal = checkRefused(correction, call.body);
    if (refusal) return refusal;

    const simulation = this.simulation();
    const { entries, notes, readings, ...decided } = appendRetcon(
      simulation,
      correction,
      call.body.reason,
      origin,
    );
    this.replayLog(decided.events);
    this.keep(simulation);
    this.enter(origin, call, decided);
    this.journal.entries.push(...entries);
    this.journal.notes.push(...notes);
    this.journal.readings.push(...readings);
    assertConforms(retcon.result, correction.report, 'The result of Retcon');
    return correction.report;
  }

  /** Sends an EraseCharacter as the Judge. It fails if a name that the character had is left in the log or the journal. */
  async erase(character: string): Promise<Decided> {
    const call = accepted(readCall(this.ruleset, JUDGE, ERASE_CHARACTER, { character, reason: ERASED }));
    const erasure = accepted(await workOutErasure(this.ruleset, this.archive(), character));
    rewriteInMemory(this.log, this.journal, erasure);
    this.replayLog([]);
    const [simulation, origin] = [this.simulation(), this.origin(JUDGE)];
    announceErasure(simulation, erasure, origin);
    const decided = concludeErasure(simulation, call, origin);
    this.keep(simulation);
    this.enter(origin, call, decided);
    assertNamesGone(this.log, this.journal, erasure, this.aggregates());
    return decided;
  }

  /** @internal */
  archive(): MemoryArchive {
    return new MemoryArchive(this.log, this.journal, (tag) => this.states.tagged(tag));
  }

  /** The odds of a command, or the refusal that it would meet. */
  askOdds(name: string, body: unknown, caller = JUDGE): EventData | Refusal {
    const call = readCall(this.ruleset, caller, name, body);
    if (call instanceof Refusal) return call;
    const odds = this.simulation().askOdds(call, { commandId: 'odds', actor: caller.id });
    if (odds instanceof Refusal) return odds;
    if (call.command.odds) assertConforms(call.command.odds.schema, odds, `The odds of ${name}`);
    return this.sight(caller).odds(call.command, odds);
  }

  odds(name: string, body: unknown, caller = JUDGE): EventData {
    return accepted(this.askOdds(name, body, caller));
  }

  /** The results of one command under many seeds, each from the world as it is. Nothing is kept. */
  trials(name: string, body: unknown, count: number): EventData[] {
    const call = accepted(readCall(this.ruleset, JUDGE, name, body));
    const origin = { commandId: 'trial', actor: JUDGE.id };
    return range(1, count).map(
      (trial) => accepted(this.simulation(seededDice(`trial ${trial}`)).decide(call, origin)).result,
    );
  }

  /** The log in words, as a caller may read it. */
  story(caller = JUDGE): string[] {
    const sight = this.sight(caller);
    const teller = new Teller(this.setup, this.rules.calendar, (stream) => this.entries.get(stream)?.state);
    return sight.events(this.log).map((event) => teller[sight.wording(event)](event));
  }

  /** Every aggregate that has events. @internal */
  aggregates(): Entry[] {
    return [...this.entries.values()];
  }

  view(kind: Kind, id: string, caller = JUDGE): EventData | undefined {
    const model = this.ruleset.modelOf(kind.name);
    const state = model.catalogue.get(id) ?? this.entries.get(streamOf(kind, id))?.state;
    if (!state || !model.collection) return undefined;
    assertConforms(model.collection.schema, model.collection.view(state, this.rules), `The view of ${id}`);
    return this.sight(caller).view(model, state, this.rules);
  }

  /** The log as a caller may read it. */
  history(caller = JUDGE): readonly WorldEvent[] {
    return this.sight(caller).events(this.log);
  }

  /** @internal */
  protected simulationInputs(): Conditions {
    return { setup: this.setup, dice: this.dice };
  }

  /** From the start, so that it can apply the restorations among the events that are `coming`. */
  private replayLog(coming: readonly WorldEvent[]): void {
    const points = [...this.log, ...coming].map((event) => ({
      ...event,
      version: restoredVersion(event) ?? 0,
    }));
    this.replay = new Replay(this.ruleset, [], points);
    for (const event of this.log) this.replay.apply(asStored(event));
  }

  private enter({ commandId }: Origin, call: CommandCall, decided: Decided): void {
    const head = { position: this.log.length, time: this.time };
    this.journal.entries.push(entryOf({ commandId, key: null }, call, decided, head));
  }

  private pass(command: AdvanceTime, simulation: Simulation, origin: Origin): Decided | Refusal {
    const from = this.time;
    const to = advanceTarget(command, from, this.rules.calendar);
    if (to instanceof Refusal) return to;
    const timers = [...this.entries.values()].flatMap(({ stream, due }) =>
      due === null ? [] : { stream, due },
    );
    simulation.advance({ from, to }, { timers, more: false }).run(origin);
    const { events } = simulation;
    const digest = digested(this.ruleset, EMPTY_DIGEST, events);
    return { result: { from, to, eventCount: events.length, digest }, events };
  }

  private sight(caller: Caller): Sight {
    const lineageOf = (stream: string) =>
      this.journal.notes.some(({ retcon }) => retcon > 0)
        ? lineageIn(this.log.filter((event) => event.stream === stream))
        : undefined;
    return new Sight(this.ruleset, caller, {
      isHidden: (stream) => this.entries.get(stream)?.tags.includes(HIDDEN_TAG) ?? false,
      lineageOf,
      isWithdrawn: ({ stream, version }) => lineageOf(stream)?.stands(version) === false,
    });
  }

  private origin({ id }: Caller): Origin {
    // The journal orders commands that have no events by their ids.
    return { commandId: `command-${String(++this.commandCount).padStart(6, '0')}`, actor: id };
  }

  private simulation(dice?: DiceSource): Simulation {
    return new Simulation(
      { ...this.simulationInputs(), ...(dice && { dice }) },
      this.states,
      { position: this.log.length, time: this.time },
      RECORDED_AT,
    );
  }

  private keep(simulation: Simulation): void {
    for (const event of simulation.events) {
      const stored = asStored(event);
      assertConforms(this.ruleset.modelOf(event.stream).event(event.type).schema, stored.data, event.type);
      this.replay.apply(stored);
      this.log.push(event);
    }
    for (const [stream, entry] of simulation.states.changed) {
      const stored = JSON.stringify(entry.state);
      assert.equal(
        JSON.stringify(this.replay.snapshot(stream).state),
        stored,
        `${stream} differs from its replay`,
      );
      this.entries.set(stream, entry);
    }
    const { notes, readings } = journalled(simulation.traces);
    this.journal.notes.push(...notes);
    this.journal.readings.push(...readings);
    this.time = simulation.time;
  }
}
