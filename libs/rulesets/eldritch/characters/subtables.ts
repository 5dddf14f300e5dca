import {
  integerBetween,
  defineTable,
  closedObject,
  objectShowing,
  oneKeyEach,
  oneOf,
  term,
  type WorldRules,
} from '@leyline/kernel/public';
import { shifts, type Roll } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { CHAPTER } from '../book.js';
import { ABILITIES } from '../words/creatures.js';

const SUBTABLES = ['mutation', 'spell-signature', 'mortal-wound', 'tampering-with-mortality'] as const;

/** A roll on a table of another book. */
export const SubtableRoll = objectShowing(['table', 'row', 'roll'], {
  table: oneOf(SUBTABLES),
  row: Type.Optional(term({ maxLength: 64 })),
  roll: integerBetween(1, 100_000),
});
export type SubtableRoll = Static<typeof SubtableRoll>;

const keyOf = ({ table, row = '', roll }: SubtableRoll) => `${table} ${row} ${roll}`;

export const SUBTABLE_MEANINGS = defineTable({
  id: 'subtable-meanings',
  provenance: 'derived',
  source: `${CHAPTER}: the results that its examples describe. The sub-tables are in other books`,
  row: closedObject({
    ...SubtableRoll.properties,
    meaning: Type.String({ minLength: 1, maxLength: 500 }),
    costs: Type.Optional(
      closedObject({
        scores: Type.Array(oneOf(ABILITIES), { uniqueItems: true }),
        die: integerBetween(1, 20),
      }),
    ),
  }),
  rows: [
    { table: 'mutation', roll: 8, meaning: 'Fangs that garble speech, but not spells' },
    { table: 'mutation', roll: 19, meaning: 'Flesh that rots, and breeds maggots and flies' },
    {
      table: 'tampering-with-mortality',
      row: '1-5',
      roll: 1,
      meaning: 'A hollow life, which costs 1d4 Constitution and Wisdom',
      costs: { scores: ['con', 'wis'], die: 4 },
    },
    {
      table: 'tampering-with-mortality',
      row: '11-15',
      roll: 2,
      meaning: 'Endless mumbling about what lies beyond',
    },
  ],
  fault: (rows) => oneKeyEach('the result', rows.map(keyOf), rows.map(keyOf)),
});

function rowOf(result: SubtableRoll, rules: WorldRules) {
  return rules.table(SUBTABLE_MEANINGS).find((row) => keyOf(row) === keyOf(result));
}

/** Null leaves it to the Judge. */
export function meaningOf(result: SubtableRoll, rules: WorldRules): string | null {
  return rowOf(result, rules)?.meaning ?? null;
}

/** What an effect holds of a result. Ruling: one roll is taken from each score that it costs. */
export function markOf(subtable: SubtableRoll, roll: Roll, rules: WorldRules) {
  const costs = rowOf(subtable, rules)?.costs;
  if (!costs) return { subtable };
  const points = roll(costs.die);
  return { subtable, hooks: costs.scores.map((score) => shifts(score, -points)) };
}
