import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  objectShowing,
  oneKeyEach,
  range,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import type { Static } from '@sinclair/typebox';
import { ACKS_SRD } from '../book.js';
import { ABILITIES } from '../words/creatures.js';

export const LOWEST_SCORE = 3;
export const HIGHEST_SCORE = 18;

const Score = integerBetween(LOWEST_SCORE, HIGHEST_SCORE);

export const Abilities = objectShowing(ABILITIES, {
  str: Score,
  int: Score,
  wis: Score,
  dex: Score,
  con: Score,
  cha: Score,
});
export type Abilities = Static<typeof Abilities>;

export const AVERAGE_ABILITIES: Abilities = { str: 10, int: 10, wis: 10, dex: 10, con: 10, cha: 10 };

export const ABILITY_MODIFIERS = defineTable({
  id: 'ability-modifiers',
  provenance: 'public',
  source: `${ACKS_SRD}, Chapter02.md`,
  row: closedObject({
    min: Score,
    max: Score,
    modifier: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
  }),
  rows: [
    { min: 3, max: 3, modifier: -3 },
    { min: 4, max: 5, modifier: -2 },
    { min: 6, max: 8, modifier: -1 },
    { min: 9, max: 12, modifier: 0 },
    { min: 13, max: 15, modifier: 1 },
    { min: 16, max: 17, modifier: 2 },
    { min: 18, max: 18, modifier: 3 },
  ],
  fault: (rows) =>
    oneKeyEach(
      'the score',
      range(LOWEST_SCORE, HIGHEST_SCORE),
      rows.flatMap(({ min, max }) => range(min, max)),
    ),
});

export function abilityModifier(score: number, rules: WorldRules): number {
  return rowWhere(rules.table(ABILITY_MODIFIERS), ({ min, max }) => min <= score && score <= max).modifier;
}
