import { activityAggregate } from '../activity/activity.js';
import { erasableAggregate, eraseCharacter } from '../activity/erase-character.js';
import { interruptActivity } from '../activity/interrupt-activity.js';
import type { BodyClass } from '../input/body.js';
import { CHARACTER, kindIn, type Entity, type Kind } from '../kind.js';
import type { Aggregate, Collection } from '../model/aggregate.js';
import type { RuleCommand } from '../model/command.js';
import { upcast, type NewEvent } from '../model/event.js';
import type { Gate } from '../model/gate.js';
import { Model } from '../model/model.js';
import { WorldOptions } from '../model/settings.js';
import type { CommandSignature } from '../model/signature.js';
import type { Table } from '../model/table.js';
import type { RulesetPresentation } from '../presentation/declarations.js';
import { quote, refuse, type Refusal } from '../refusal.js';
import { advanceTime, cancelAdvance } from '../world/advance-time.js';
import { amendmentsAggregate, amendRules, type AmendmentHooks } from '../world/amend-rules.js';
import { retcon, revealSeed, undoCommand } from '../world/corrections.js';
import { setClock } from '../world/set-clock.js';
import { worldAggregate } from '../world/world.js';
import { assertComplete } from './completeness.js';
import { labelledAggregate, labelledCommand } from './labelled.js';
import { rosterAggregate, type RosterRules } from './roster.js';

export interface RulesetDefinition extends AmendmentHooks {
  readonly id: string;
  readonly name: string;
  /**
   * Raise it when a state's shape, a timer's due time, a tag, a facet or a catalogue changes. Snapshots,
   * indexes and read models of another version are thrown away and made again from the log.
   */
  readonly stateVersion: number;
  readonly options?: BodyClass<WorldOptions>;
  readonly aggregates: readonly Aggregate[];
  readonly commands: readonly RuleCommand[];
  readonly tables: readonly Table[];
  readonly gate?: Gate;
  readonly roster?: RosterRules;
  readonly presentation?: RulesetPresentation;
  /** The ids of the rulesets that it extends, the nearest first. `extendRuleset` sets it. @internal */
  readonly bases?: readonly string[];
}

export interface Readable {
  readonly model: Model;
  readonly collection: Collection;
}

/** A system of magic, with what the kernel gives every one: the clock, activities and corrections. */
export class Ruleset {
  readonly id: string;
  readonly name: string;
  readonly stateVersion: number;
  readonly options: BodyClass<WorldOptions>;
  /** @internal */
  readonly models: ReadonlyMap<string, Model>;
  readonly commands: ReadonlyMap<string, CommandSignature>;
  readonly tables: ReadonlyMap<string, Table>;
  /** @internal */
  readonly gate: Gate | undefined;
  /** @internal */
  readonly roster: RosterRules;
  /** @internal */
  readonly definition: RulesetDefinition;

  constructor(definition: RulesetDefinition) {
    assertComplete(definition);
    this.definition = definition;
    const { tables } = definition;
    const aggregates = definition.aggregates.map(labelledAggregate).map(erasableAggregate);
    const commands = definition.commands.map((command) => labelledCommand(command, definition.aggregates));
    this.id = definition.id;
    this.name = definition.name;
    this.stateVersion = definition.stateVersion;
    this.options = definition.options ?? WorldOptions;
    this.gate = definition.gate;
    this.roster = definition.roster ?? {};
    this.models = byKey(
      [worldAggregate, amendmentsAggregate, activityAggregate(commands), rosterAggregate, ...aggregates].map(
        (aggregate) => new Model(aggregate),
      ),
      (model) => model.kind.name,
    );
    this.commands = byKey<CommandSignature>(
      [
        ...commands,
        ...(this.models.has(CHARACTER) ? [eraseCharacter(commands)] : []),
        advanceTime,
        cancelAdvance,
        setClock,
        interruptActivity(commands),
        amendRules(this.options, definition),
        undoCommand,
        retcon,
        revealSeed,
      ],
      (command) => command.name,
    );
    this.tables = byKey(tables, (table) => table.id);
    for (const { name, alsoDoes = {} } of commands) {
      const unknown = Object.keys(alsoDoes).find((act) => !this.commands.has(act));
      if (unknown !== undefined) throw new Error(`${name} also does "${unknown}", which is no command.`);
    }
  }

  /** Whether it is that ruleset, or stems from it. */
  isOrExtends(id: string): boolean {
    return [this.id, ...(this.definition.bases ?? [])].includes(id);
  }

  /** Those of a kind that every world has without an event, by id. */
  catalogue<State extends Entity>(kind: Kind<State>): ReadonlyMap<string, State>;
  catalogue(kind: Kind): ReadonlyMap<string, Entity> {
    return this.modelOf(kind.name).catalogue;
  }

  /** The aggregates that can be read, each with how. @internal */
  get readables(): Readable[] {
    return [...this.models.values()].flatMap((model) =>
      model.collection ? { model, collection: model.collection } : [],
    );
  }

  /** @internal */
  readableAt(path: string): Readable | Refusal {
    const { readables } = this;
    const paths = readables.map(({ collection }) => collection.path).join(', ');
    return (
      readables.find(({ collection }) => collection.path === path) ??
      refuse('not-found', `A world of the ${this.id} ruleset has no ${quote(path)}. It has ${paths}.`)
    );
  }

  /** @internal */
  modelOf(stream: string): Model {
    const model = this.models.get(kindIn(stream));
    if (!model) throw new Error(`The ${this.id} ruleset has no aggregate for the stream "${stream}".`);
    return model;
  }

  /** A stored event in the shape that its type has today. @internal */
  upcast<Event extends NewEvent & { readonly stream: string }>(event: Event): Event {
    return upcast(event, this.modelOf(event.stream).event(event.type));
  }
}

function byKey<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T> {
  const map = new Map<string, T>();
  for (const item of items) {
    if (map.has(keyOf(item))) throw new Error(`A ruleset declares "${keyOf(item)}" twice.`);
    map.set(keyOf(item), item);
  }
  return map;
}
