import { oneOf, shownWhole, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static, type TProperties, type TSchema } from '@sinclair/typebox';
import { Amount, Period, rollAmount, rollSeconds, type Roll, type Scale } from '../amounts.js';
import {
  deedListSchema,
  effectBehaviourFields,
  type Effect,
  type EffectBehaviour,
} from '../effects/effect.js';
import { wordList, type Vocabulary } from '../effects/hooks.js';

/** Whom one of a spell's deeds is for. */
function reachFields({ traits }: Vocabulary) {
  return {
    on: Type.Optional(oneOf(['subjects', 'caster'], { description: 'By default, each subject' })),
    only: Type.Optional(wordList(traits, 'Those who have one of these traits')),
    except: Type.Optional(wordList(traits, 'None who has one of these traits')),
    save: Type.Optional(
      oneOf(['failed', 'made', 'either'], {
        description:
          'After which it is done. By default, a failed one or none. With `either`, the caster’s needs no subject',
      }),
    ),
  };
}

/** One thing that a spell does, as data. A spell's view lists them as its `effects`. */
export type Deed = { kind: string } & Static<ReturnType<typeof Type.Object<ReturnType<typeof reachFields>>>>;

export function deedSchema<const Kind extends string, Fields extends TProperties>(
  words: Vocabulary,
  kind: Kind,
  description: string,
  fields: Fields,
) {
  return shownWhole({ kind: Type.Literal(kind), ...fields, ...reachFields(words) }, { description });
}

/** The deeds that mean the same in every ruleset. Each takes those that it has a use for, and adds its own. */
export function commonDeeds(words: Vocabulary) {
  return {
    harm: deedSchema(words, 'harm', 'Deals damage', {
      amount: Amount,
      by: Type.Optional(wordList(words.circumstances, 'What the damage is, such as fire')),
      halvedBySave: Type.Optional(Type.Boolean()),
    }),
    heal: deedSchema(words, 'heal', 'Restores hit points', { amount: Amount }),
    cure: deedSchema(words, 'cure', 'Ends conditions', { conditions: wordList(words.conditions) }),
  };
}

/** A lasting effect as a spell describes it, before any die or level has settled it. */
export interface EffectTemplate<Later> extends EffectBehaviour<Later> {
  readonly condition?: string;
  readonly lasts?: Period | 'until-ended';
  readonly pool?: Amount;
  readonly course?: { after: Period; repeats?: boolean; does: Later[] }[];
}

/** The fields of a `EffectTemplate`. What it does `later` cannot be the deed that holds them, so the schema has an end. */
export function effectTemplateFields<Later extends TSchema>(words: Vocabulary, later: Later) {
  const step = shownWhole({
    after: Period,
    repeats: Type.Optional(Type.Boolean()),
    does: deedListSchema(later),
  });
  return {
    condition: Type.Optional(oneOf(words.conditions)),
    lasts: Type.Optional(
      Type.Union([Period, Type.Literal('until-ended')], { description: 'By default, as long as the spell' }),
    ),
    pool: Type.Optional(Amount),
    course: Type.Optional(Type.Array(step, { maxItems: 20 })),
    ...effectBehaviourFields(words, later),
  };
}

export interface EffectBasis {
  readonly scale: Scale;
  /** The bearer's next event records these dice. */
  readonly roll: Roll;
  /** The spell's own duration. Null if no clock ends it. */
  readonly seconds: number | null;
  /** The seconds in a turn, in a world that sets its own. */
  readonly turn?: number;
}

/** Works out a lasting effect that begins now. */
export function effectFrom<Later>(
  { condition, lasts, pool, course, hooks, endsWhen, onBegin, onExpiry, onEnd }: EffectTemplate<Later>,
  { scale, roll, seconds, turn }: EffectBasis,
  { now, rules }: RuleContext,
): Omit<Effect<Later>, 'number' | 'spell'> {
  const secondsOf = (period: Period) =>
    period.unit === 'turn' && turn !== undefined
      ? rollAmount(period.amount, scale, roll) * turn
      : rollSeconds(period, scale, roll, rules.calendar);
  const duration = lasts === 'until-ended' ? null : lasts ? secondsOf(lasts) : seconds;
  const steps = course?.map(({ after, repeats, does }) => {
    // Nothing falls due in the second that it begins, or a step that repeats would never let time pass.
    const wait = Math.max(1, secondsOf(after));
    return { at: now + wait, ...(repeats && { every: wait }), does };
  });
  return {
    ...(condition !== undefined && { condition }),
    until: duration === null ? null : now + Math.max(1, duration),
    ...(pool !== undefined && { pool: Math.max(1, rollAmount(pool, scale, roll)) }),
    ...(steps && { course: steps }),
    ...(hooks && { hooks }),
    ...(endsWhen && { endsWhen }),
    ...(onBegin && { onBegin }),
    ...(onExpiry && { onExpiry }),
    ...(onEnd && { onEnd }),
  };
}
