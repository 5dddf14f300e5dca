import {
  clamp,
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  oneOf,
  oneRowEach,
  range,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { LAST_ROW, TEXT } from '../book.js';

const FIRST_ROW = 6;
const ROWS = range(FIRST_ROW, LAST_ROW);
const Row = integerBetween(FIRST_ROW, LAST_ROW);
const prices = (count: number, description: string) =>
  Type.Array(integerBetween(1, 1_000_000_000), { minItems: count, maxItems: count, description });

const rowFor = (levelOrCr: number) => clamp(levelOrCr, FIRST_ROW, LAST_ROW);

export const PREPARATION_COSTS = defineTable({
  id: 'preparation-costs',
  provenance: 'printed',
  source: `${TEXT}, Table 1`,
  row: closedObject({ level: Row, costs: prices(6, 'The gp for a bonus of +0 to +5') }),
  rows: [
    { level: 6, costs: [1000, 1900, 3000, 4400, 6200, 7500] },
    { level: 7, costs: [1250, 2350, 3750, 5550, 7850, 10850] },
    { level: 8, costs: [1500, 2900, 4700, 7000, 10000, 14000] },
    { level: 9, costs: [1750, 3550, 5850, 8850, 12850, 17350] },
    { level: 10, costs: [2000, 4300, 7300, 11300, 15800, 21800] },
    { level: 11, costs: [2500, 5500, 9500, 14000, 21000, 30000] },
    { level: 12, costs: [3000, 7000, 10500, 18500, 27500, 37500] },
    { level: 13, costs: [3500, 8000, 15000, 24000, 34000, 48000] },
    { level: 14, costs: [4000, 11000, 20000, 30000, 44000, 61000] },
    { level: 15, costs: [5000, 14000, 24000, 38000, 55000, 76000] },
    { level: 16, costs: [6000, 16000, 30000, 47000, 58000, 83000] },
    { level: 17, costs: [8000, 22000, 39000, 50000, 75000, 105000] },
    { level: 18, costs: [10000, 27000, 36000, 63000, 93000, 128000] },
    { level: 19, costs: [12000, 33000, 58000, 88000, 123000, 163000] },
    { level: 20, costs: [15000, 40000, 60000, 105000, 145000, 190000] },
  ],
  fault: (rows) =>
    oneRowEach('level', ROWS)(rows) ??
    (rows.every(({ costs }) => costs.every((cost, bonus) => cost > (costs[bonus - 1] ?? 0)))
      ? undefined
      : 'must have costs that rise with the bonus'),
});

/** The bonus that a preparation gives a binder of this level, or null and the gp that it falls short by. */
export function preparation(spent: number, level: number, rules: WorldRules) {
  const { costs } = rowWhere(rules.table(PREPARATION_COSTS), (row) => row.level === rowFor(level));
  const bonus = costs.findLastIndex((cost) => cost <= spent);
  return { bonus: bonus < 0 ? null : bonus, shortfall: Math.max(0, Math.min(...costs) - spent) };
}

const REASONS = [
  'purpose',
  'moderate-drawback',
  'severe-drawback',
  'theme',
  'aligned-power',
  'unaligned-power',
] as const;
export type Reason = (typeof REASONS)[number];

export const BINDING_MODIFIERS = defineTable({
  id: 'binding-modifiers',
  provenance: 'printed',
  source: `${TEXT}, Table 2`,
  row: closedObject({
    reason: oneOf(REASONS, { description: 'Of `theme`, the most allowed' }),
    modifier: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
  }),
  rows: [
    { reason: 'purpose', modifier: 1 },
    { reason: 'moderate-drawback', modifier: 2 },
    { reason: 'severe-drawback', modifier: 4 },
    { reason: 'theme', modifier: 2 },
    { reason: 'aligned-power', modifier: 1 },
    { reason: 'unaligned-power', modifier: -5 },
  ],
  fault: oneRowEach('reason', REASONS),
});

export function modifierFor(reason: Reason, rules: WorldRules): number {
  return rowWhere(rules.table(BINDING_MODIFIERS), (row) => row.reason === reason).modifier;
}

export const FAILURES = ['destroyed', 'cursed'] as const;
export type Failure = (typeof FAILURES)[number];

/** The lowest total of each column of values. */
const COLUMNS = [2, 18, 20, 22, 24, 26, 28, 30];

export const ITEM_VALUES = defineTable({
  id: 'item-values',
  provenance: 'printed',
  source: `${TEXT}, Table 3`,
  row: closedObject({
    cr: Row,
    failure: oneOf(FAILURES),
    values: prices(COLUMNS.length, `The gp for totals from ${COLUMNS.join(', ')}`),
  }),
  rows: [
    { cr: 6, failure: 'destroyed', values: [6000, 7800, 10000, 12800, 16400, 21000, 27000, 35000] },
    { cr: 7, failure: 'destroyed', values: [7800, 10000, 12800, 16400, 21000, 27000, 35000, 44000] },
    { cr: 8, failure: 'destroyed', values: [10000, 12800, 16400, 21000, 27000, 35000, 44000, 58000] },
    { cr: 9, failure: 'destroyed', values: [12800, 16400, 21000, 27000, 35000, 44000, 58000, 76000] },
    { cr: 10, failure: 'cursed', values: [16400, 21000, 27000, 35000, 44000, 58000, 76000, 96000] },
    { cr: 11, failure: 'cursed', values: [21000, 27000, 35000, 44000, 58000, 76000, 96000, 124000] },
    { cr: 12, failure: 'cursed', values: [27000, 35000, 44000, 58000, 76000, 96000, 124000, 158000] },
    { cr: 13, failure: 'cursed', values: [35000, 44000, 58000, 76000, 96000, 124000, 158000, 200000] },
    { cr: 14, failure: 'cursed', values: [44000, 58000, 76000, 96000, 124000, 158000, 200000, 250000] },
    { cr: 15, failure: 'cursed', values: [58000, 76000, 96000, 124000, 158000, 200000, 250000, 300000] },
    { cr: 16, failure: 'cursed', values: [76000, 96000, 124000, 158000, 200000, 250000, 300000, 350000] },
    { cr: 17, failure: 'cursed', values: [96000, 124000, 158000, 200000, 250000, 300000, 350000, 400000] },
    { cr: 18, failure: 'cursed', values: [124000, 158000, 200000, 250000, 300000, 350000, 400000, 450000] },
    { cr: 19, failure: 'cursed', values: [158000, 200000, 250000, 300000, 350000, 400000, 450000, 500000] },
    { cr: 20, failure: 'cursed', values: [200000, 250000, 300000, 350000, 400000, 450000, 500000, 550000] },
  ],
  fault: oneRowEach('cr', ROWS, 'the CR'),
});

/** What a binding roll makes: a value in gp, or a failure. */
export function readItemValue(cr: number, roll: number, total: number, rules: WorldRules): number | Failure {
  const { values, failure } = rowWhere(rules.table(ITEM_VALUES), (row) => row.cr === rowFor(cr));
  return roll === 1 ? failure : (values[COLUMNS.findLastIndex((lowest) => lowest <= total)] ?? failure);
}
