import {
  bandFor,
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  nullable,
  oneBandEach,
  oneOf,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { TEXT } from '../book.js';

export const WILD_EFFECTS = [
  'none',
  'minor-harmless',
  'random',
  'random-damaging',
  'minor-damaging',
  'major-damaging',
] as const;

/** The row for this margin also stands for all above. */
const WIDEST_MARGIN = 100;

const Toll = closedObject({
  drainTimes: integerBetween(0, 10),
  effect: oneOf(WILD_EFFECTS),
  stunned: Type.Optional(Type.Boolean({ description: 'For 1d4 rounds' })),
  wounded: Type.Optional(
    Type.Boolean({ description: 'Loses 1d4 hit points, and half of the health that is left' }),
  ),
  struckDown: Type.Optional(Type.Boolean({ description: 'Falls to -10 health, and needs treatment' })),
});
export type Toll = Static<typeof Toll>;

const FailureBand = closedObject({
  from: integerBetween(1, WIDEST_MARGIN),
  to: integerBetween(1, WIDEST_MARGIN),
  willDc: nullable(integerBetween(1, 100)),
  saved: Toll,
  failed: Toll,
  intLossPercent: hinted(integerBetween(0, 100), { unit: 'percent' }),
});
export type FailureBand = Static<typeof FailureBand>;

const FIZZLE: Toll = { drainTimes: 1, effect: 'none' };

export const SPELLCRAFT_FAILURES = defineTable({
  id: 'spellcraft-failures',
  provenance: 'printed',
  source: `${TEXT}, Spellcraft failure`,
  row: FailureBand,
  rows: [
    { from: 1, to: 5, willDc: null, saved: FIZZLE, failed: FIZZLE, intLossPercent: 0 },
    {
      from: 6,
      to: 10,
      willDc: 12,
      saved: { drainTimes: 1, effect: 'minor-harmless' },
      failed: { drainTimes: 2, effect: 'minor-harmless' },
      intLossPercent: 0,
    },
    {
      from: 11,
      to: 15,
      willDc: 14,
      saved: { drainTimes: 2, effect: 'minor-harmless' },
      failed: { drainTimes: 4, effect: 'random-damaging', stunned: true },
      intLossPercent: 0,
    },
    {
      from: 16,
      to: 20,
      willDc: 16,
      saved: { drainTimes: 4, effect: 'minor-damaging', stunned: true },
      failed: { drainTimes: 4, effect: 'major-damaging', stunned: true, wounded: true },
      intLossPercent: 0,
    },
    {
      from: 21,
      to: WIDEST_MARGIN,
      willDc: 18,
      saved: { drainTimes: 1, effect: 'major-damaging' },
      failed: { drainTimes: 1, effect: 'major-damaging', struckDown: true },
      intLossPercent: 5,
    },
  ],
  fault: (rows) => oneBandEach(1, WIDEST_MARGIN, rows),
});

export const NATURAL_ONE = 'natural-1';
export const NATURAL_ONE_TOLL: Toll = { drainTimes: 4, effect: 'random' };

export function failureBand(margin: number, rules: WorldRules): FailureBand {
  return bandFor(rules.table(SPELLCRAFT_FAILURES), Math.min(margin, WIDEST_MARGIN));
}

export function bandName({ from, to }: FailureBand): string {
  return to === WIDEST_MARGIN ? `${from}+` : `${from}-${to}`;
}
