import {
  bandFor,
  integerBetween,
  defineTable,
  closedObject,
  oneBandEach,
  type WorldRules,
} from '@leyline/kernel/public';
import { TEXT } from '../book.js';

const WIDEST_GAP = 39;

/** By how many levels the counterspeller is the weaker. */
export const COUNTERSPELL_SCORES = defineTable({
  id: 'counterspell-scores',
  provenance: 'printed',
  source: `${TEXT}, Counterspell`,
  row: closedObject({
    from: integerBetween(0, WIDEST_GAP),
    to: integerBetween(0, WIDEST_GAP),
    needed: integerBetween(2, 13),
  }),
  rows: [
    { from: 0, to: 0, needed: 7 },
    { from: 1, to: 1, needed: 8 },
    { from: 2, to: 2, needed: 9 },
    { from: 3, to: 4, needed: 10 },
    { from: 5, to: 6, needed: 11 },
    { from: 7, to: WIDEST_GAP, needed: 12 },
  ],
  fault: (rows) => oneBandEach(0, WIDEST_GAP, rows),
});

export function scoreToCounter(defenderLevel: number, casterLevel: number, rules: WorldRules): number {
  return bandFor(rules.table(COUNTERSPELL_SCORES), Math.max(0, casterLevel - defenderLevel)).needed;
}
