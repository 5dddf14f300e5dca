import {
  earliest,
  hinted,
  quantity,
  shownWhole,
  type Numbered,
  type Participant,
} from '@leyline/kernel/public';
import { Type, type TSchema } from '@sinclair/typebox';
import { hookSchema, wordList, type Hook, type Vocabulary } from './hooks.js';

/** Something that an effect will do while it lasts: a save to throw it off, a later wound, its next stage. */
export interface CourseStep<Deed> {
  readonly at: number;
  /** The seconds after which it comes again. */
  readonly every?: number;
  readonly does: Deed[];
}

/** How an effect behaves. Each effect has that of its condition, and then its own. */
export interface EffectBehaviour<Deed = never> {
  readonly hooks?: Hook[];
  /** What befalls its bearer that ends it. */
  readonly endsWhen?: string[];
  readonly onBegin?: Deed[];
  /** When its time runs out, and not when it is cut short. */
  readonly onExpiry?: Deed[];
  /** However it ends. */
  readonly onEnd?: Deed[];
}

/** Whatever lasts on a character. A ruleset adds what only it needs, such as a spell's save. */
export interface Effect<Deed = never> extends EffectBehaviour<Deed> {
  /** No two of one character's are ever the same. */
  readonly number: number;
  /** Its entry in the ruleset's table of conditions. */
  readonly condition?: string;
  /** The spell that it is, or that brought it. */
  readonly spell?: string;
  /** Null if no clock ends it. */
  readonly until: number | null;
  /** Hit points, layers or uses that it has left. It ends with the last. */
  readonly pool?: number;
  readonly course?: CourseStep<Deed>[];
}

/** A character that can bear effects. The list is absent until the first, so that a plain sheet stays small. */
export interface Bearer<Borne> extends Participant {
  readonly effects?: readonly Borne[];
  /** The highest number that any of its effects has had. */
  readonly lastNumber?: number;
}

export function deedListSchema<Deed extends TSchema>(deed: Deed) {
  return Type.Array(deed, { maxItems: 20 });
}

/** The fields of a `EffectBehaviour`, for a schema. */
export function effectBehaviourFields<Deed extends TSchema>(words: Vocabulary, deed: Deed) {
  return {
    hooks: hinted(Type.Optional(Type.Array(hookSchema(words), { maxItems: 30 })), {
      title: 'While it lasts',
    }),
    endsWhen: Type.Optional(wordList(words.triggers, 'What ends it early')),
    onBegin: hinted(Type.Optional(deedListSchema(deed)), { title: 'As it begins' }),
    onExpiry: hinted(Type.Optional(deedListSchema(deed)), { title: 'As it runs out' }),
    onEnd: hinted(Type.Optional(deedListSchema(deed)), { title: 'As it ends' }),
  };
}

/** What an event records of how an effect behaves, so that correcting a spell leaves alone what it has already done. */
export function recordedEffectFields<Deed extends TSchema>(words: Vocabulary, deed: Deed) {
  const step = shownWhole({
    at: quantity('moment'),
    every: Type.Optional(quantity('span')),
    does: deedListSchema(deed),
  });
  return {
    ...effectBehaviourFields(words, deed),
    pool: Type.Optional(Type.Integer({ description: 'Hit points, layers or uses that it has left' })),
    course: Type.Optional(Type.Array(step, { description: 'What it has yet to do, and when' })),
  };
}

export function dueAt({ until, course = [] }: Effect<unknown>): number | null {
  return earliest([until, ...course.map(({ at }) => at)]);
}

/** By this a retcon knows an effect again, among others that one decision began. */
export type EffectIdentity = Pick<Effect<unknown>, 'spell' | 'condition'>;

/** For the `numbered` of a bearer's aggregate. */
export function asNumbered({
  number,
  spell = '',
  condition = '',
}: EffectIdentity & { number: number }): Numbered {
  return { series: 'effect', number, what: `${spell} ${condition}` };
}

// For reducers. Each ruleset has events of its own, which clients know by name.

export function withEffect<Borne extends { readonly number: number }, Character extends Bearer<Borne>>(
  bearer: Character,
  effect: Borne,
): Character {
  const lastNumber = Math.max(bearer.lastNumber ?? 0, effect.number);
  return { ...bearer, lastNumber, effects: [...(bearer.effects ?? []), effect] };
}

/** For an effect that is named by its nature, and whose event holds no number. Recorded numbers are above 0. */
export function unrecordedNumber({
  effects,
}: {
  readonly effects: readonly { readonly number: number }[];
}): number {
  return Math.min(0, ...effects.map(({ number }) => number)) - 1;
}

export function withChanged<Borne extends Effect<unknown>, Character extends Bearer<Borne>>(
  bearer: Character,
  changed: Borne,
): Character {
  return {
    ...bearer,
    effects: bearer.effects?.map((each) => (each.number === changed.number ? changed : each)),
  };
}

export function withoutEffect<Character extends Bearer<Effect<unknown>>>(
  bearer: Character,
  ended: number,
): Character {
  return { ...bearer, effects: bearer.effects?.filter(({ number }) => number !== ended) };
}
