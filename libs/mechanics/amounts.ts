import {
  integerBetween,
  clamp,
  oneOf,
  range,
  secondsIn,
  shownWhole,
  type Calendar,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';

/** What a spell's figures can grow with. A ruleset that has no `power` leaves it out. */
export interface Scale {
  readonly level: number;
  readonly power?: number;
}

export type Roll = (sides: number) => number;

function countUpTo(most: number, mostEach: number) {
  return Type.Union([
    integerBetween(-most, most),
    shownWhole(
      {
        each: integerBetween(-mostEach, mostEach),
        base: Type.Optional(integerBetween(-most, most)),
        every: Type.Optional(integerBetween(1, 100)),
        above: Type.Optional(integerBetween(0, 100)),
        of: Type.Optional(oneOf(['level', 'power'])),
        upTo: Type.Optional(integerBetween(0, most)),
      },
      {
        description: '`base`, and `each` more for every whole `every` levels past `above`, from 0 to `upTo`',
      },
    ),
    shownWhole(
      { base: integerBetween(0, most), levels: Type.Array(integerBetween(1, 100), { maxItems: 30 }) },
      { description: '`base`, and one more at each of `levels`' },
    ),
  ]);
}

/** A whole number, fixed or scaled. */
export const Count = countUpTo(1_000_000, 1_000_000);
export type Count = Static<typeof Count>;

// The bounds on a number of dice keep the event that records them within its size.
export const DiceAmount = shownWhole(
  {
    count: countUpTo(100, 10),
    sides: integerBetween(1, 100),
    plus: Type.Optional(Count),
    times: Type.Optional(integerBetween(1, 10_000)),
  },
  { description: '(`count` dice of `sides` + `plus`) × `times`' },
);
export type DiceAmount = Static<typeof DiceAmount>;

export const Amount = Type.Union(
  [...Count.anyOf, DiceAmount, Type.String({ pattern: '^\\d{1,2}d([1-9]\\d?|100)([+-]\\d{1,3})?$' })],
  { description: 'A number, a number that grows with level, or dice such as 2d6+1' },
);
export type Amount = Static<typeof Amount>;

const PERIOD_UNITS = [
  'second',
  'round',
  'minute',
  'turn',
  'hour',
  'day',
  'week',
  'month',
  'season',
  'year',
] as const;

export const Period = shownWhole({ amount: Amount, unit: oneOf(PERIOD_UNITS) });
export type Period = Static<typeof Period>;

export function perLevel(
  each: number,
  rest: { base?: number; every?: number; above?: number; upTo?: number } = {},
): Count {
  return { each, ...rest };
}

export function stepped(base: number, levels: number[]): Count {
  return { base, levels };
}

const periodOf =
  (unit: Period['unit']) =>
  (amount: Amount): Period => ({ amount, unit });

export const rounds = periodOf('round');
export const minutes = periodOf('minute');
export const turns = periodOf('turn');
export const hours = periodOf('hour');
export const days = periodOf('day');
export const weeks = periodOf('week');
export const months = periodOf('month');
export const seasons = periodOf('season');

export function countAt(count: Count, scale: Scale): number {
  if (typeof count === 'number') return count;
  if ('levels' in count) return count.base + count.levels.filter((step) => step <= scale.level).length;
  const { each, base = 0, every = 1, above = 0, of = 'level', upTo = Infinity } = count;
  const steps = Math.floor(Math.max(0, (scale[of] ?? scale.level) - above) / every);
  return clamp(base + each * steps, 0, upTo);
}

/** Any amount, as dice. A plain number has none. */
export function asDice(amount: Amount): DiceAmount {
  if (typeof amount === 'string') {
    const [count = 0, sides = 1, plus = 0] = amount.split(/d|(?=[+-])/).map(Number);
    return { count, sides, plus };
  }
  return typeof amount === 'object' && 'sides' in amount ? amount : { count: 0, sides: 1, plus: amount };
}

/** An amount whose dice have fallen. The faces are kept, because some effects lessen each die. */
export interface Rolled {
  readonly faces: readonly number[];
  readonly plus: number;
  readonly times?: number;
}

export function rollDice(amount: Amount, scale: Scale, roll: Roll): Rolled {
  const { count, sides, plus = 0, times } = asDice(amount);
  const faces = range(1, countAt(count, scale)).map(() => roll(sides));
  return { faces, plus: countAt(plus, scale), times };
}

export function sumOf({ faces, plus, times = 1 }: Rolled): number {
  return faces.reduce((sum, face) => sum + face, plus) * times;
}

export function rollAmount(amount: Amount, scale: Scale, roll: Roll): number {
  return sumOf(rollDice(amount, scale, roll));
}

export function rollSeconds({ amount, unit }: Period, scale: Scale, roll: Roll, calendar: Calendar): number {
  return secondsIn({ [`${unit}s`]: Math.max(0, rollAmount(amount, scale, roll)) }, calendar);
}
