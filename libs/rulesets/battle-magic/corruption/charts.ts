import {
  bandFor,
  integerBetween,
  clamp,
  defineTable,
  closedObject,
  oneBandEach,
  oneOf,
  ownValue,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { TEXT } from '../book.js';
import { CHARTS, type Chart } from '../sheet/affliction.js';
import { BENIGN } from './benign.js';
import { GREATER } from './greater.js';
import { MAJOR } from './major.js';
import { MINOR } from './minor.js';
import type { Result } from './onset.js';

/** Sends the roll on to the next chart. */
export const WORSE = 'worse';

const RESULTS = { ...BENIGN, ...MINOR, ...MAJOR, ...GREATER };
export const RESULT_NAMES = Object.keys(RESULTS);

/** The rows for these totals also stand for all below and above. */
const LOWEST = 0;
const HIGHEST = 20;

type Name = keyof typeof RESULTS | typeof WORSE;

const band = (from: number, to: number, ...results: Name[]) => ({ from, to, results });
const at = (total: number, ...results: Name[]) => band(total, total, ...results);

function chartTable(chart: Chart, rows: ReturnType<typeof band>[]) {
  const allowed = chart === 'greater' ? RESULT_NAMES : [WORSE, ...RESULT_NAMES];
  return defineTable({
    id: `${chart}-corruption`,
    provenance: 'printed',
    source: `${TEXT}, after adventuresintodarkness.blogspot.com/2014/10/critical-spell-failures-and-wild-magic.html`,
    row: closedObject({
      from: integerBetween(LOWEST, HIGHEST),
      to: integerBetween(LOWEST, HIGHEST),
      results: Type.Array(oneOf(allowed), {
        minItems: 1,
        maxItems: 10,
        description: 'A die chooses among several',
      }),
    }),
    rows,
    fault: (given) => oneBandEach(LOWEST, HIGHEST, given),
  });
}

export const CORRUPTION_CHARTS = {
  benign: chartTable('benign', [
    band(LOWEST, 1, WORSE),
    at(2, 'forgotten'),
    at(3, 'places-exchanged'),
    at(4, 'monster-summoned'),
    at(5, 'rebound'),
    at(6, 'uncancellable'),
    at(7, 'burst'),
    at(8, 'reversed'),
    at(9, 'doors-open'),
    band(10, HIGHEST, 'swoon'),
  ]),
  minor: chartTable('minor', [
    band(LOWEST, 1, WORSE),
    at(2, 'pustules', 'melting-skin'),
    at(3, 'long-leg'),
    at(4, 'eyes'),
    at(5, 'lesions'),
    at(6, 'ears'),
    at(7, 'chills'),
    at(8, 'disfigured'),
    at(9, 'hair'),
    band(10, HIGHEST, 'wounded'),
  ]),
  major: chartTable('major', [
    at(LOWEST, WORSE),
    at(1, 'nosferatu'),
    at(2, 'second-face'),
    at(3, 'consumption'),
    at(4, 'corpulence'),
    at(5, 'crackling'),
    at(6, 'height'),
    at(7, 'demonic-taint'),
    at(8, 'forked-tongue'),
    at(9, 'horns'),
    band(10, HIGHEST, 'unearthly-skin'),
  ]),
  greater: chartTable('greater', [
    at(LOWEST, 'annihilated'),
    at(1, 'soul-claimed'),
    at(2, 'decay'),
    at(3, 'bestial-head'),
    at(4, 'tentacle-limbs'),
    at(5, 'face-tentacles'),
    at(6, 'third-eye'),
    at(7, 'crab-claw'),
    at(8, 'beak'),
    at(9, 'transformation'),
    band(10, HIGHEST, 'tail'),
  ]),
};

export function resultsAt(chart: Chart, total: number, rules: WorldRules): readonly string[] {
  return bandFor(rules.table(CORRUPTION_CHARTS[chart]), clamp(total, LOWEST, HIGHEST)).results;
}

export function chartsFrom(chart: Chart): Chart[] {
  return CHARTS.slice(CHARTS.indexOf(chart));
}

export function resultNamed(name: string): Result {
  const result = ownValue<Result>(RESULTS, name);
  if (!result) throw new Error(`A corruption chart names "${name}", which its schema does not allow.`);
  return result;
}
