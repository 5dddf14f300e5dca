import {
  bandFor,
  integerBetween,
  defineTable,
  closedObject,
  oneBandEach,
  oneOf,
  type WorldRules,
} from '@leyline/kernel/public';
import type { Static } from '@sinclair/typebox';
import { BOOK } from '../book.js';
import type { Spell } from './spell.js';

export const LARGEST_ENERGY_DIE = 12;
export const WORST_SEVERITY = 4;

const PriceRow = closedObject({
  from: integerBetween(1, 100),
  to: integerBetween(1, 100),
  castingTime: closedObject({
    amount: integerBetween(1, 1000),
    unit: oneOf(['rounds', 'minutes', 'hours', 'days', 'weeks', 'months', 'years']),
  }),
  markSeverity: integerBetween(1, WORST_SEVERITY),
  energy: closedObject({ count: integerBetween(1, 12), sides: integerBetween(1, LARGEST_ENERGY_DIE) }),
});
export type PriceRow = Static<typeof PriceRow>;

function row(
  to: number,
  amount: number,
  unit: PriceRow['castingTime']['unit'],
  markSeverity: number,
  [count, sides]: [number, number],
): PriceRow {
  return { from: to - 1, to, castingTime: { amount, unit }, markSeverity, energy: { count, sides } };
}

const dearest = (rows: readonly PriceRow[]) => Math.max(...rows.map(({ to }) => to));

export const PRICES = defineTable({
  id: 'prices',
  provenance: 'printed',
  source: `${BOOK}, Price of magic`,
  row: PriceRow,
  rows: [
    row(2, 5, 'minutes', 1, [1, 3]),
    row(4, 10, 'minutes', 1, [1, 4]),
    row(6, 30, 'minutes', 2, [1, 5]),
    row(8, 2, 'hours', 2, [1, 6]),
    row(10, 6, 'hours', 3, [2, 4]),
    row(12, 1, 'days', 3, [2, 6]),
    row(14, 5, 'days', 4, [2, 8]),
    row(16, 1, 'months', 4, [3, 6]),
    row(18, 6, 'months', 4, [4, 6]),
    row(20, 4, 'years', 4, [5, 6]),
    row(22, 40, 'years', 4, [6, 6]),
    row(24, 500, 'years', 4, [7, 6]),
  ],
  fault: (rows) => oneBandEach(1, dearest(rows), rows),
});

export function priceOf({ defaultPrice }: Spell, magicianLevel: number): number {
  return Math.max(defaultPrice - magicianLevel, Math.ceil(defaultPrice / 2));
}

export function saveDcOf({ level }: Spell, power: number): number {
  return 10 + level + Math.ceil(power / 2);
}

export function priceRow(price: number, rules: WorldRules): PriceRow {
  const rows = rules.table(PRICES);
  return bandFor(rows, Math.min(price, dearest(rows)));
}

export function castingTime({ castingTime: { amount, unit } }: PriceRow, rules: WorldRules): number {
  return rules.seconds({ [unit]: amount });
}

export function energyDice({ energy }: PriceRow): string {
  return `${energy.count}d${energy.sides}`;
}
