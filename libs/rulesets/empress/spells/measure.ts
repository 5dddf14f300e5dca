import {
  integerBetween,
  DAY,
  HOUR,
  MINUTE,
  oneOf,
  ownValue,
  range,
  ROUND,
  shownWhole,
  term,
} from '@leyline/kernel/public';
import type { Roll } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';

export const SCALES = ['power', 'level', 'half-level', 'power-squared', 'fivefold-from-level-10'] as const;
type Scale = (typeof SCALES)[number];

/** A parameter as the book states it: `plus + amount × per` of a unit, or a word alone, such as "touch". */
export const Measure = shownWhole({
  unit: term(),
  amount: Type.Optional(Type.Number()),
  per: Type.Optional(oneOf(SCALES)),
  plus: Type.Optional(Type.Integer()),
});
export type Measure = Static<typeof Measure>;

/** A parameter worked out for one caster. */
export const Quantity = shownWhole({
  amount: Type.Optional(Type.Number()),
  unit: term(),
});
export type Quantity = Static<typeof Quantity>;

export const Dice = shownWhole({
  count: integerBetween(1, 100),
  sides: integerBetween(2, 100),
  per: Type.Optional(oneOf(['power', 'level'], { description: 'What `count` is multiplied by' })),
});
export type Dice = Static<typeof Dice>;

export interface Might {
  readonly power: number;
  readonly level: number;
}

/** The feeblest caster still gets one measure of everything. */
export function scaleOf({ power, level }: Might): Might {
  return { power: Math.max(1, power), level: Math.max(1, level) };
}

function factor(per: Scale | undefined, might: Might): number {
  const { power, level } = scaleOf(might);
  switch (per) {
    case undefined:
      return 1;
    case 'power':
      return power;
    case 'level':
      return level;
    case 'half-level':
      return Math.ceil(level / 2);
    case 'power-squared':
      return power ** 2;
    case 'fivefold-from-level-10':
      return level < 10 ? 1 / 5 ** (10 - level) : 5 ** (level - 10);
  }
}

export function workOut({ unit, amount, per, plus = 0 }: Measure, might: Might): Quantity {
  return amount === undefined ? { unit } : { amount: plus + amount * factor(per, might), unit };
}

/** More would not fit in an event. No spell of the book reaches it. */
const MOST_DICE = 2500;

/** `sharing` is how many rolls the one event records. */
export function diceCount({ count, per }: Dice, might: Might, sharing = 1): number {
  return Math.min(Math.floor(MOST_DICE / sharing), count * factor(per, might));
}

export function facesOf(dice: Dice, might: Might, roll: Roll, sharing?: number): number[] {
  return range(1, diceCount(dice, might, sharing)).map(() => roll(dice.sides));
}

/** The name of a figure or of a roll. */
export const Label = Type.String({ pattern: '^[a-z][a-zA-Z0-9]{0,39}$', description: 'Such as outerDamage' });

export const TIME_UNITS = { rounds: ROUND, minutes: MINUTE, hours: HOUR, days: DAY };

/** Null for a duration that no clock ends. */
export function inSeconds({ amount, unit }: Quantity): number | null {
  const length = ownValue(TIME_UNITS, unit);
  return length === undefined || amount === undefined ? null : amount * length;
}
