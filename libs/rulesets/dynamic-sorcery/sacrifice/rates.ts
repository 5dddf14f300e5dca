import {
  integerBetween,
  defineTable,
  closedObject,
  oneOf,
  oneRowEach,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import { TEXT } from '../book.js';

const FUELS = ['health', 'hit-points', 'item', 'creature'] as const;

export const EXCHANGE_RATES = defineTable({
  id: 'exchange-rates',
  provenance: 'printed',
  source: `${TEXT}, Sacrifice`,
  row: closedObject({ fuel: oneOf(FUELS), points: integerBetween(1, 100), energy: integerBetween(1, 100) }),
  rows: [
    { fuel: 'health', points: 2, energy: 1 },
    { fuel: 'hit-points', points: 1, energy: 4 },
    { fuel: 'item', points: 4, energy: 1 },
    { fuel: 'creature', points: 4, energy: 1 },
  ],
  fault: oneRowEach('fuel', FUELS),
});

type Fuel = (typeof FUELS)[number];

const rateOf = (fuel: Fuel, rules: WorldRules) =>
  rowWhere(rules.table(EXCHANGE_RATES), (row) => row.fuel === fuel);

export function energyFrom(fuel: Fuel, points: number, rules: WorldRules): number {
  const rate = rateOf(fuel, rules);
  return Math.floor((points * rate.energy) / rate.points);
}

export function pointsFor(fuel: Fuel, energy: number, rules: WorldRules): number {
  const rate = rateOf(fuel, rules);
  return Math.ceil((energy * rate.points) / rate.energy);
}
