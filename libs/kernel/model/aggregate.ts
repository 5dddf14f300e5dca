import type { Static, TObject } from '@sinclair/typebox';
import type { Entity, Kind } from '../kind.js';
import type { CollectionPresentation } from '../presentation/declarations.js';
import type { EventData, EventDefinition, EventType } from './event.js';
import type { Numbered, RuleContext } from './rule-context.js';
import type { ForecastContext } from './forecast-context.js';
import type { WorldRules } from './world-rules.js';

// The members below are methods, not function-valued fields, so that a definition written for one
// state can sit in a list with the others.

export interface Reducer<State extends Entity = Entity> {
  readonly event: EventDefinition;
  /** Whether its event begins a stream. Unset if that depends. */
  readonly begins?: boolean;
  evolve(state: State | undefined, data: EventData, id: string, time: number): State;
}

/** The event that begins a stream. */
export function startsWith<State extends Entity, Data extends EventData>(
  event: EventType<Data>,
  create: (id: string, data: Data, time: number) => State,
): Reducer<State> {
  return {
    event,
    begins: true,
    evolve(state, data: Data, id, time) {
      if (state) throw new Error(`${event.type} cannot begin "${id}", which exists.`);
      return create(id, data, time);
    },
  };
}

/** How an event changes the state. It reads nothing else: no table, no die, no other aggregate. */
export function on<State extends Entity, Data extends EventData>(
  event: EventType<Data>,
  evolve: (state: State, data: Data, time: number) => State = (state) => state,
): Reducer<State> {
  return {
    event,
    begins: false,
    evolve(state, data: Data, id, time) {
      if (!state) throw new Error(`${event.type} cannot happen to "${id}", which does not exist.`);
      return evolve(state, data, time);
    },
  };
}

/** For a part of the state that is added from outside: a reducer may build its state afresh, and knows nothing of it. */
export function keeping(key: string, reducer: Reducer): Reducer {
  return {
    ...reducer,
    evolve(before, data, id, time) {
      const after = reducer.evolve(before, data, id, time);
      if (!before || !(key in before) || key in after) return after;
      const kept: unknown = Reflect.get(before, key);
      return { ...after, [key]: kept };
    },
  };
}

/** An event that has just been recorded, between the two states that it parts. */
export interface StateChange<State extends Entity = Entity, Data extends EventData = EventData> {
  readonly before: State;
  readonly after: State;
  readonly data: Data;
}

/**
 * What follows from an event, whichever rule records it. By this a higher layer of a ruleset answers a lower one
 * that has never heard of it. It runs while deciding, never in replay, and not for the event that begins a stream.
 */
export interface Reaction<State extends Entity = Entity> {
  /** Without one, it follows every event. */
  readonly event?: EventDefinition;
  react(occurrence: StateChange<State>, world: RuleContext): void;
}

export function after<State extends Entity, Data extends EventData>(
  event: EventType<Data>,
  react: (occurrence: StateChange<State, Data>, world: RuleContext) => void,
): Reaction<State> {
  return { event, react };
}

/** Something that will happen to an aggregate when the clock arrives. */
export interface Timer<State extends Entity = Entity> {
  readonly kind: string;
  /** The whole second at which it next happens, from the state alone, or null. */
  due(state: State): number | null;
  /** Records all of its kind that happens now, which must put `due` off or end it. */
  fire(state: State, world: RuleContext): void;
}

/** When a timer that watches several moments is due. */
export function earliest(moments: readonly (number | null)[]): number | null {
  const coming = moments.filter((moment) => moment !== null);
  return coming.length > 0 ? Math.min(...coming) : null;
}

/**
 * A number that play runs up and down, such as corruption. History explains each change of it, by the
 * event's `cause` if it has one, and an imported roster never overwrites it.
 */
export interface Gauge<State extends Entity = Entity> {
  readonly name: string;
  of(state: State): number;
}

export type FacetValue = string | number | boolean | null;

/** A value that a list is filtered or sorted by. */
export interface Facet<State extends Entity = Entity> {
  readonly name: string;
  /** Several values, such as a spell's types, can be filtered but not sorted by. */
  of(state: State, rules: WorldRules): FacetValue | readonly string[];
  readonly sortable?: boolean;
  readonly filters?: readonly Filter[];
}

export interface Filter {
  /** The query parameter. */
  readonly name: string;
  readonly match?: 'equal' | 'at-least';
  /** A number, true or false, one of some words, or the id of an aggregate. */
  readonly takes: 'integer' | 'boolean' | readonly string[] | Kind;
}

/** How a kind of aggregate is read, at `/v1/worlds/{w}/<path>`. */
export interface Collection<State extends Entity = Entity, View extends TObject = TObject> {
  readonly path: string;
  readonly schema: View;
  view(state: State, rules: WorldRules): Static<View>;
  readonly facets: readonly Facet<State>[];
  readonly presentation?: CollectionPresentation;
  /** The kernel sets it, for an aggregate that is `labelled`. */
  readonly hasLabels?: boolean;
}

export function defineCollection<State extends Entity, View extends TObject>(
  kind: Kind<State>,
  collection: Collection<NoInfer<State>, View>,
): Collection<State> {
  return { ...collection, schema: { ...collection.schema, title: kind.name } };
}

/**
 * Who besides the Judge may read an aggregate: its player, with some fields of the view left public;
 * everyone, unless it is hidden; or no one.
 */
export type Audience<State extends Entity = Entity> =
  | { readonly readers: 'owner'; readonly publicFields: readonly string[] }
  | {
      readonly readers: 'everyone';
      hidden?(state: State): boolean;
      /** Every event but the first that can change whether it is hidden. Feeds look out for these. */
      readonly hiddenOrRevealedBy?: readonly EventDefinition[];
    }
  | { readonly readers: 'judge' };

export interface Aggregate<State extends Entity = Entity> {
  readonly kind: Kind<State>;
  readonly audience: Audience<State>;
  readonly reducers: readonly Reducer<State>[];
  /** They run in this order, each with all that follows from what it records. */
  readonly reactions?: readonly Reaction<State>[];
  readonly timers?: readonly Timer<State>[];
  readonly gauges?: readonly Gauge<State>[];
  /** Whether its view, and its `Create…` and `Update…` commands, have `labels`. Characters and places do by default. */
  readonly labelled?: boolean;
  /** Words by which `RuleContext.tagged` finds it, such as where a character resides. */
  tags?(state: State): readonly string[];
  /** A name that serves for its id in commands and routes, whatever the letter case and punctuation. */
  alias?(state: State): string;
  /** All that it holds which got a number from `RuleContext.newNumber`. */
  numbered?(state: State): readonly Numbered[];
  /**
   * The streams of the aggregates that can change this one with no command sent: by a timer, or by a reaction to
   * what befalls them. The activities that name it go without saying, and so does whatever its own timers read. A
   * forecast follows only these, unless a kind that has timers does not say: then it follows every timer.
   */
  changedBy?(state: State, world: ForecastContext): readonly string[];
  /** Whatever any `changedBy` says, a forecast follows every timer of the world. @internal */
  readonly hasUndeclaredChanges?: boolean;
  /** Throws afresh the dice that were rolled ahead for what is still to come. Each run of a forecast begins so. */
  reroll?(state: State, world: RuleContext): void;
  /** Those that every world has without an event, by id, such as the spells of the book. */
  readonly catalogue?: ReadonlyMap<string, State>;
  /** One that a world could have made, as an entry of the catalogue. By default, it is the same. */
  catalogued?(state: State): State;
  readonly collection?: Collection<State>;
}
