import { DAY, HOUR, MINUTE, objectShowing, oneOf, own, ROUND } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

const SCALES = ['power', 'level', 'half-level', 'power-squared', 'fivefold-from-level-10'] as const;
export type Scale = (typeof SCALES)[number];

/** A parameter as the book states it: `plus + amount × per` of a unit, or a word alone, such as "touch". */
export const Measure = objectShowing(['unit', 'amount', 'per', 'plus'], {
  unit: Type.String(),
  amount: Type.Optional(Type.Number()),
  per: Type.Optional(oneOf(SCALES)),
  plus: Type.Optional(Type.Integer()),
});
export type Measure = Static<typeof Measure>;

/** A parameter worked out for one caster. */
export const Quantity = objectShowing(['amount', 'unit'], {
  amount: Type.Optional(Type.Number()),
  unit: Type.String(),
});
export type Quantity = Static<typeof Quantity>;

export const Dice = objectShowing(['count', 'sides', 'per'], {
  count: Type.Integer(),
  sides: Type.Integer(),
  per: Type.Optional(oneOf(SCALES)),
});
export type Dice = Static<typeof Dice>;

export interface Might {
  readonly power: number;
  readonly level: number;
}

function factor(per: Scale | undefined, might: Might): number {
  // The feeblest caster still gets one measure of everything.
  const power = Math.max(1, might.power);
  const level = Math.max(1, might.level);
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

export function diceCount({ count, per }: Dice, might: Might): number {
  return Math.min(MOST_DICE, count * factor(per, might));
}

export const TIME_UNITS = { rounds: ROUND, minutes: MINUTE, hours: HOUR, days: DAY };

/** Null for a duration that no clock ends. */
export function inSeconds({ amount, unit }: Quantity): number | null {
  const length = own(TIME_UNITS, unit);
  return length === undefined || amount === undefined ? null : amount * length;
}
