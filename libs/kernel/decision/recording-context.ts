import type { Static, TObject } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import type { Caller } from '../caller.js';
import type { DiceSource, Die, GivenRolls } from '../dice.js';
import { idIn, streamOf, type Entity, type Kind } from '../kind.js';
import { RULES_STREAM } from '../model/amendments.js';
import type { NewEvent } from '../model/event.js';
import { aliasTag, tagOf, type Entry } from '../model/model.js';
import { StateRestored } from '../model/restoration.js';
import type { ActRequirements, IdRequest, Numbered, RuleContext } from '../model/rule-context.js';
import { range } from '../model/table-rows.js';
import type { WorldRules } from '../model/world-rules.js';
import type { WorldSetup } from '../model/world-setup.js';
import { pickFields, plus } from '../parts.js';
import { Abort, quote, refuse, type Refusal } from '../refusal.js';
import { RuleFault } from '../rule-fault.js';
import type { Snapshot } from '../ruleset/replay.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { ReadGuard } from '../secrecy/read-guard.js';
import { asFarAsForeseen } from '../secrecy/unforeseeable.js';
import { idFromName } from '../words.js';
import { GivenDice } from './given-dice.js';
import type { Precedent } from './precedent.js';
import { entryIn, Overdue, Overlay, rulesIn, Unloaded, type Among, type States } from './states.js';

const LARGEST_EVENT = 256 * 1024;

export interface Recorded extends NewEvent {
  readonly stream: string;
  readonly version: number;
  /** Its data, serialised. */
  readonly json?: string;
}

export interface DecisionInputs {
  readonly setup: WorldSetup<Ruleset>;
  readonly dice: DiceSource;
  readonly precedent?: Precedent;
  readonly states: States;
  readonly now: number;
  readonly realTime: number;
  readonly caller: Caller;
  readonly rolls: GivenRolls;
  /** Whether an aggregate has a timer that must fire before this decision may see it. */
  readonly isOverdue: (entry: Entry) => boolean;
  /** It stops where it would read a secret. */
  readonly isBlind?: boolean;
}

/** The context of one decision, which keeps its events and changed states aside until a simulation accepts them. */
export class RecordingContext implements RuleContext {
  rules: WorldRules<Ruleset>;
  readonly now: number;
  readonly realTime: number;
  readonly caller: Caller;
  readonly recorded: Recorded[] = [];
  readonly states: Overlay;
  readonly guard: ReadGuard;
  readonly streamsRead = new Set<string>();
  readonly tagsRead = new Set<string>();
  private readonly unrecordedDice = new Map<string, Die[]>();
  private given: GivenDice;
  private activityId: string | undefined;
  /** Rules ask for the same aggregate many times in a row. */
  private lastRead: { readonly kind: string; readonly id: string; entry: Entry } | undefined;

  constructor(private readonly inputs: DecisionInputs) {
    this.now = inputs.now;
    this.realTime = inputs.realTime;
    this.caller = inputs.caller;
    this.states = new Overlay(inputs.states);
    this.guard = new ReadGuard(inputs.caller, inputs.isBlind);
    this.given = new GivenDice(inputs.rolls);
    this.rules = rulesIn(inputs.states, inputs.setup);
  }

  find<State extends Entity>(kind: Kind<State>, id: string): State | undefined {
    const model = this.rules.ruleset.modelOf(kind.name);
    const listed = model.hasCatalogue ? model.catalogue.get(id) : undefined;
    const state = this.guard.guarded(model, listed ?? this.read(kind, id).state);
    // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- only a kind's own reducers make the states of its streams
    return state as State | undefined;
  }

  get<State extends Entity>(kind: Kind<State>, id: string): State {
    const state = this.find(kind, id);
    if (!state) throw new Error(`A rule asked for the ${kind.name} "${id}", which does not exist.`);
    return state;
  }

  view<Fields extends TObject>(kind: Kind, id: string, fields: Fields): Static<Fields> {
    const { collection } = this.rules.ruleset.modelOf(kind.name);
    const view = pickFields<TObject, object>(fields, collection?.view(this.get(kind, id), this.rules) ?? {});
    if (Value.Check(fields, view)) return view;
    const { path = '', message = '' } = Value.Errors(fields, view).First() ?? {};
    throw new Error(`A rule asked for ${path.slice(1)} in the view of a ${kind.name}: ${message}.`);
  }

  knows(kind: Kind, id: string): boolean {
    const model = this.rules.ruleset.modelOf(kind.name);
    return this.disclose(() => this.guard.knows(model, this.get(kind, id)));
  }

  beginAttempt(): void {
    this.guard.commit();
  }

  disclose<T>(read: () => T): T {
    return this.guard.disclose(read);
  }

  named<State extends Entity>(kind: Kind<State>, name: string): State | undefined {
    const model = this.rules.ruleset.modelOf(kind.name);
    for (const id of model.idsFor(name)) {
      const state = this.find(kind, id);
      if (state) return state;
    }
    return model.hasAliases ? this.withTag(kind, aliasTag(kind, name))[0] : undefined;
  }

  tagged<State extends Entity>(kind: Kind<State>, tag: string): State[] {
    this.guard.checkSearch(this.rules.ruleset.modelOf(kind.name));
    return this.withTag(kind, tagOf(kind, tag));
  }

  affected<State extends Entity>(kind: Kind<State>, tag: string): State[] {
    this.guard.checkSearch(this.rules.ruleset.modelOf(kind.name));
    return this.withTag(kind, tagOf(kind, tag), 'followed');
  }

  checkAble(character: string, demand: ActRequirements): Refusal | undefined {
    return this.rules.ruleset.gate?.(character, demand, this);
  }

  versionOf(kind: Kind, id: string): number {
    return this.entryOf(kind, id).version;
  }

  newId(kind: Kind, { id: chosen, name, hidden = false }: IdRequest): string | Refusal {
    const { precedent } = this.inputs;
    const kept = precedent?.id(kind, this.activityId);
    const id = chosen ?? kept;
    if (id !== undefined) {
      if (!this.exists(kind, id)) return id;
      return refuse('already-exists', `There is already a ${kind.name} ${quote(id)}. Choose another id.`);
    }
    const numbered = (number: number) => idFromName(name, kind.name, number > 1 ? `-${number}` : '');
    const isTaken = (number: number) =>
      this.exists(kind, numbered(number)) || precedent?.isReserved(streamOf(kind, numbered(number)));
    // Doubling and halving find a free number in a few lookups, however many guards are called Guard.
    let taken = 0;
    let free = 1;
    while (isTaken(free)) [taken, free] = [free, free * 2];
    while (free - taken > 1) {
      const middle = Math.floor((taken + free) / 2);
      if (isTaken(middle)) taken = middle;
      else free = middle;
    }
    const mayTell = !hidden && this.rules.ruleset.modelOf(kind.name).canHide;
    const secret = mayTell ? this.hiddenAmong(kind, range(1, free - 1).map(numbered))[0] : undefined;
    if (secret === undefined) return numbered(free);
    return refuse(
      'already-exists',
      `The id ${quote(numbered(free))} would tell players of the hidden ${kind.name} ${quote(secret)}. Choose an id.`,
    );
  }

  newNumber(kind: Kind, id: string, next: Numbered): number {
    const stream = streamOf(kind, id);
    const held = this.rules.ruleset.modelOf(stream).numbered(this.entry(stream).state);
    // After a retcon, a sheet may hold a number that is beyond its count.
    const number = held.reduce(
      (free, each) => (each.series === next.series ? Math.max(free, each.number + 1) : free),
      next.number,
    );
    return this.inputs.precedent?.number(stream, { ...next, number }, this.activityId) ?? number;
  }

  roll(kind: Kind, id: string, purpose: string, sides: number): number {
    this.beginAttempt();
    const { stream, version: last } = this.entryOf(kind, id);
    const dice = this.unrecordedDice.get(stream) ?? [];
    const index = dice.filter((die) => die.purpose === purpose).length;
    const version = last + 1;
    const given = this.given.next(purpose, sides);
    const kept = this.inputs.precedent?.die(stream, purpose, sides, this.activityId);
    const thrown = () => this.inputs.dice({ stream, version, purpose, index }, sides);
    const die =
      given === undefined
        ? (kept ?? { purpose, sides, face: thrown(), given: false })
        : { purpose, sides, face: given, given: true };
    dice.push(die);
    this.unrecordedDice.set(stream, dice);
    return die.face;
  }

  rollTotal(kind: Kind, id: string, purpose: string, count: number, sides: number): number {
    let total = 0;
    for (let die = 0; die < count; die++) total += this.roll(kind, id, purpose, sides);
    return total;
  }

  record<State extends Entity>(kind: Kind<State>, id: string, fact: NewEvent): State {
    this.beginAttempt();
    const model = this.rules.ruleset.modelOf(kind.name);
    const before = this.entryOf(kind, id);
    const { stream } = before;
    const dice = this.unrecordedDice.get(stream);
    const { activityId } = this;
    const ofActivity = activityId ? plus(fact.data, { activityId }) : fact.data;
    const data = dice ? plus(ofActivity, { dice }) : ofActivity;
    const json = JSON.stringify(data);
    // No character takes more than three bytes.
    if (json.length * 3 > LARGEST_EVENT && Buffer.byteLength(json) > LARGEST_EVENT) {
      throw new Abort(refuse('too-large', `The record of that would be larger than 256 KiB. Send less.`));
    }
    const event = {
      stream,
      version: before.version + 1,
      type: fact.type,
      schemaVersion: fact.schemaVersion,
      data,
      json,
    };
    const state = model.evolve(before.state, id, event, this.now);
    if (
      before.state &&
      model.isHidden(before.state) !== model.isHidden(state) &&
      !model.hidesOrReveals(fact.type)
    )
      throw new Error(`${fact.type} hides or reveals a ${kind.name}, so hiddenOrRevealedBy must list it.`);
    this.change(model.entry(stream, event.version, state, before));
    if (dice) this.unrecordedDice.delete(stream);
    this.recorded.push(event);
    if (stream === RULES_STREAM) this.rules = rulesIn(this.states, this.inputs.setup);
    if (before.state) {
      const change = { before: before.state, after: state, data };
      for (const reaction of model.reactionsTo(fact.type)) {
        // Whether a reaction reads a secret may be one, as when a character leaves a hidden place.
        if (this.inputs.isBlind) asFarAsForeseen(() => reaction.react(change, this));
        else reaction.react(change, this);
      }
    }
    return this.get(kind, id);
  }

  /** Puts an aggregate back as it was at an earlier version, before the command that began at the position `first`. */
  restore({ stream, version: earlier, state }: Snapshot, commandId: string, first: number): void {
    const toVersion = state ? earlier : 0;
    const present = this.entry(stream);
    const version = present.version + 1;
    const model = this.rules.ruleset.modelOf(stream);
    const secret = state && present.state && model.isHidden(present.state) && { secretFrom: first };
    this.change(model.entry(stream, version, state));
    this.recorded.push({ stream, version, ...StateRestored({ toVersion, commandId, ...secret }) });
  }

  resolving(activityId: string, rolls: GivenRolls, resolve: () => void): void {
    const outer = { activityId: this.activityId, given: this.given };
    this.activityId = activityId;
    this.given = this.given.withEarlier(rolls);
    resolve();
    this.activityId = outer.activityId;
    this.given = outer.given;
  }

  assertDiceRecorded(): void {
    if (this.unrecordedDice.size === 0) return;
    const [stream] = this.unrecordedDice.keys();
    throw new RuleFault(this.rules.ruleset.id, `A die was rolled for ${stream}, and no event recorded it.`);
  }

  /** It counts as no read: a retcon keeps an id, whatever becomes of its namesakes. */
  private exists(kind: Kind, id: string): boolean {
    const model = this.rules.ruleset.modelOf(kind.name);
    return (
      this.guard.guarded(model, model.catalogue.get(id) ?? this.entry(streamOf(kind, id)).state) !== undefined
    );
  }

  private hiddenAmong(kind: Kind, ids: readonly string[]): string[] {
    this.require(ids.map((id) => streamOf(kind, id)));
    return ids.filter((id) => {
      const { state } = this.entry(streamOf(kind, id));
      return state && this.rules.ruleset.modelOf(kind.name).isHidden(state);
    });
  }

  private withTag<State extends Entity>(kind: Kind<State>, tag: string, among?: Among): State[] {
    const streams = this.states.tagged(tag, among)?.toSorted();
    if (!streams) throw new Unloaded([], [tag]);
    this.require(streams);
    this.tagsRead.add(tag);
    return streams.map((stream) => this.get(kind, idIn(stream)));
  }

  /** Stops the decision once for many streams, rather than once for each. */
  private require(streams: readonly string[]): void {
    const unloaded = streams.filter((stream) => !this.states.entry(stream));
    if (unloaded.length > 0) throw new Unloaded(unloaded);
    const overdue = streams.filter((stream) => this.isOverdue(stream));
    if (overdue.length > 0) throw new Overdue(overdue);
  }

  private change(entry: Entry): void {
    this.states.changed.set(entry.stream, entry);
    const { lastRead } = this;
    if (lastRead?.entry.stream === entry.stream) lastRead.entry = entry;
  }

  /** An entry that the decision depends on, as a retcon must know. */
  private read(kind: Kind, id: string): Entry {
    const known = this.lastReadIf(kind, id);
    if (known) return known;
    const stream = streamOf(kind, id);
    this.streamsRead.add(stream);
    const entry = this.entry(stream);
    this.lastRead = { kind: kind.name, id, entry };
    return entry;
  }

  private entryOf(kind: Kind, id: string): Entry {
    return this.lastReadIf(kind, id) ?? this.entry(streamOf(kind, id));
  }

  private lastReadIf({ name }: Kind, id: string): Entry | undefined {
    const { lastRead } = this;
    return lastRead?.id === id && lastRead.kind === name ? lastRead.entry : undefined;
  }

  private entry(stream: string): Entry {
    const entry = entryIn(this.states, stream);
    if (entry.due !== null && this.isOverdue(stream)) throw new Overdue([stream]);
    return entry;
  }

  private isOverdue(stream: string): boolean {
    const entry = this.inputs.states.entry(stream);
    return entry !== undefined && this.inputs.isOverdue(entry);
  }
}
