import { Type, type TSchema } from '@sinclair/typebox';
import type { Entity, Kind } from '../kind.js';
import type { Aggregate, Collection, Reducer, Timer } from '../model/aggregate.js';
import { takesTime, type Command, type RuleCommand, type TimedCommand } from '../model/command.js';
import type { EventDefinition, NewEvent } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import { Refusal } from '../refusal.js';
import { RuleFault } from '../rule-fault.js';
import { Ruleset } from '../ruleset/ruleset.js';
import { isRecord } from '../records.js';
import { ID_PATTERN } from '../words.js';
import { frozen } from './frozen.js';
import { conforming, Guard } from './guard.js';

const Sentence = Type.String();

function unlessRefused<Answer>(schema: TSchema, answer: Answer, name: string): Answer {
  return answer instanceof Refusal ? answer : conforming(schema, answer, name);
}

/** Makes a ruleset again from its definition, with each of its functions behind a guard. */
class Guarding {
  readonly ruleset: Ruleset;
  private readonly guard: Guard;

  constructor(
    { definition }: Ruleset,
    private readonly onUntold: (fault: RuleFault) => void,
  ) {
    const { gate, checkAmendment, afterAmendment } = definition;
    this.guard = new Guard(definition.id);
    this.ruleset = new Ruleset({
      ...definition,
      aggregates: definition.aggregates.map((aggregate) => this.aggregate(aggregate)),
      commands: definition.commands.map((command) => this.command(command)),
      tables: definition.tables.map((table) => ({
        ...table,
        fault: this.guard.wrap(`The check of the ${table.id} table`, (rows) => table.fault?.(rows)),
      })),
      gate: gate && ((id, needs, world) => this.decide('The gate', world, (here) => gate(id, needs, here))),
      checkAmendment:
        checkAmendment &&
        ((world, before) => this.decide('checkAmendment', world, (here) => checkAmendment(here, before))),
      afterAmendment:
        afterAmendment &&
        ((world, before) => this.decide('afterAmendment', world, (here) => afterAmendment(here, before))),
    });
  }

  private decide<Result>(part: string, world: RuleContext, run: (world: RuleContext) => Result): Result {
    return this.guard.callIn(part, world, (watched) => run(this.checkingRecords(watched)));
  }

  /** An event stays in the log for good, and a facet that throws would stop the whole world's read model. */
  private checkingRecords(world: RuleContext): RuleContext {
    const record = <State extends Entity>(kind: Kind<State>, id: string, event: NewEvent): State => {
      const model = this.ruleset.modelOf(kind.name);
      if (typeof id !== 'string' || !ID_PATTERN.test(id))
        throw new TypeError(`${JSON.stringify(id)} is no id. Get one from world.newId`);
      conforming(model.event(event.type).schema, event.data, event.type);
      const state = world.record(kind, id, event);
      world.disclose(() => model.collection?.facets.forEach((facet) => facet.of(state, world.rules)));
      return state;
    };
    return new Proxy(world, {
      get: (_, key): unknown => (key === 'record' ? record : Reflect.get(world, key)),
    });
  }

  private command(command: RuleCommand): RuleCommand {
    const acts = Object.entries(command.alsoDoes ?? {}).map(([act, when]) => {
      const asked = (body: object, world: RuleContext) =>
        this.decide(`The alsoDoes of ${command.name}`, world, (here) => when === true || when(body, here));
      return [act, when === true || asked] as const;
    });
    const guarded = takesTime(command) ? this.timedCommand(command) : this.plainCommand(command);
    return { ...guarded, alsoDoes: Object.fromEntries(acts) };
  }

  private plainCommand(command: Command): Command {
    const { name, result, odds } = command;
    return {
      ...command,
      decide: (body, world) =>
        this.decide(name, world, (here) => unlessRefused(result, command.decide(body, here), 'result')),
      odds: odds && {
        ...odds,
        of: (body, world) =>
          this.decide(`The odds of ${name}`, world, (here) =>
            unlessRefused(odds.schema, odds.of(body, here), 'odds'),
          ),
      },
    };
  }

  private timedCommand(command: TimedCommand): TimedCommand {
    const { name, result, odds } = command;
    return {
      ...command,
      begin: (body, world) =>
        this.decide(`The beginning of ${name}`, world, (here) => {
          const act = command.begin(body, here);
          if (act instanceof Refusal) return act;
          if (!Number.isSafeInteger(act.duration) || act.duration < 0)
            throw new TypeError(`duration is ${act.duration}, and must be whole seconds`);
          conforming(command.plan, act.plan, 'plan');
          return act;
        }),
      resolve: (plan, world, participants) =>
        this.decide(`The resolving of ${name}`, world, (here) =>
          conforming(result, command.resolve(plan, here, participants), 'result'),
        ),
      interrupt: (plan, world, participants) =>
        this.decide(`The interrupting of ${name}`, world, (here) =>
          command.interrupt?.(plan, here, participants),
        ),
      odds: odds && {
        ...odds,
        of: (plan, world, participants) =>
          this.decide(`The odds of ${name}`, world, (here) =>
            conforming(odds.schema, odds.of(plan, here, participants), 'odds'),
          ),
      },
    };
  }

  private aggregate(aggregate: Aggregate): Aggregate {
    const { guard } = this;
    const { kind, audience, collection, catalogue } = aggregate;
    const of = (part: string) => `The ${part} of a ${kind.name}`;
    const [alias, numbered] = [aggregate.alias?.bind(aggregate), aggregate.numbered?.bind(aggregate)];
    const [changedBy, reroll] = [aggregate.changedBy?.bind(aggregate), aggregate.reroll?.bind(aggregate)];
    const hidden = audience.readers === 'everyone' ? audience.hidden?.bind(audience) : undefined;
    for (const state of catalogue?.values() ?? []) guard.call(of('catalogue'), () => frozen(state, state.id));
    return {
      ...aggregate,
      audience: hidden
        ? { ...audience, readers: 'everyone', hidden: guard.wrap(of('hiding'), hidden) }
        : audience,
      reducers: aggregate.reducers.map((reducer) => this.reducer(reducer)),
      reactions: aggregate.reactions?.map((reaction) => ({
        ...reaction,
        react: (change, world) =>
          this.decide(of(`reaction to ${reaction.event?.type ?? 'any event'}`), world, (here) =>
            reaction.react(change, here),
          ),
      })),
      timers: aggregate.timers?.map((timer) => this.timer(timer, of(`${timer.kind} timer`))),
      gauges: aggregate.gauges?.map((gauge) => ({
        ...gauge,
        of: guard.wrap(of(`gauge ${gauge.name}`), (state) => gauge.of(state)),
      })),
      // Every state is asked for its tags before a rule sees it, one from a snapshot too.
      tags: guard.wrap(of('tags'), (state) => {
        frozen(state, kind.name);
        return aggregate.tags?.(state) ?? [];
      }),
      alias: alias && guard.wrap(of('alias'), alias),
      numbered: numbered && guard.wrap(of('numbering'), numbered),
      changedBy:
        changedBy &&
        ((state, world) => guard.callIn(of('changedBy'), world, (here) => changedBy(state, here))),
      reroll: reroll && ((state, world) => this.decide(of('reroll'), world, (here) => reroll(state, here))),
      collection: collection && this.collection(collection, of),
    };
  }

  private reducer(reducer: Reducer): Reducer {
    return {
      ...reducer,
      event: this.event(reducer.event),
      evolve: this.guard.wrap(`The reducer of ${reducer.event.type}`, (before, data, id, time) => {
        const state = frozen(reducer.evolve(before && frozen(before, 'state'), data, id, time), 'state');
        if (!isRecord(state) || state.id !== id) throw new TypeError('it must return a state, with its id');
        return state;
      }),
    };
  }

  private event(event: EventDefinition): EventDefinition {
    const { guard } = this;
    const { type } = event;
    return {
      ...event,
      upcasts: event.upcasts.map((upcast) => guard.wrap(`An upcast of ${type}`, upcast)),
      tally: guard.wrap(
        `The tally of ${type}`,
        (data) => frozen(event.tally(data) ?? null, 'tally') ?? undefined,
      ),
      // One sentence must not stop a feed or a chronicle, which could never get past its event.
      tell: (data, words) => {
        try {
          return guard.call(`The sentence of ${type}`, () =>
            conforming(Sentence, event.tell(data, words), 'it'),
          );
        } catch (fault) {
          if (!(fault instanceof RuleFault)) throw fault;
          this.onUntold(fault);
          return `${words.subject}: ${type}, which the ruleset failed to put into words.`;
        }
      },
    };
  }

  private timer(timer: Timer, part: string): Timer {
    return {
      ...timer,
      due: this.guard.wrap(part, (state) => {
        const due = timer.due(state);
        if (due === null || Number.isSafeInteger(due)) return due;
        throw new TypeError(`it is due at ${due}, which must be a whole second or null`);
      }),
      fire: (state, world) => this.decide(part, world, (here) => timer.fire(state, here)),
    };
  }

  private collection(collection: Collection, of: (part: string) => string): Collection {
    return {
      ...collection,
      view: this.guard.wrap(of('view'), (state, rules) =>
        conforming(collection.schema, collection.view(frozen(state, 'state'), rules), 'view'),
      ),
      facets: collection.facets.map((facet) => ({
        ...facet,
        of: this.guard.wrap(of(`facet ${facet.name}`), (state, rules) => facet.of(state, rules)),
      })),
    };
  }
}

/**
 * The same ruleset, for code that Leyline has not tested. Its states are frozen, what it records and answers is held
 * to its schemas, and whatever goes wrong is a `RuleFault`, thrown before anything is kept. `onUntold` gets the fault
 * of a sentence, for which a plain one then stands in.
 */
export function guarded(ruleset: Ruleset, onUntold: (fault: RuleFault) => void): Ruleset {
  return new Guarding(ruleset, onUntold).ruleset;
}
