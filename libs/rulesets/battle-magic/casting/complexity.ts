import {
  integerBetween,
  defineTable,
  closedObject,
  nullable,
  oneKeyEach,
  oneOf,
  oneRowEach,
  range,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { TEXT } from '../book.js';
import { HIGHEST_COMPLEXITY } from '../spells/spell.js';

export const TITLES = ['seer', 'magician', 'warlock', 'sorcerer', 'wizard'] as const;
type Title = (typeof TITLES)[number];

export const OUTCOMES = ['immediate', 'delayed', 'negated'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const CASTER_TITLES = defineTable({
  id: 'caster-titles',
  provenance: 'printed',
  source: TEXT,
  row: closedObject({ title: oneOf(TITLES), level: integerBetween(1, 40) }),
  rows: [
    { title: 'seer', level: 3 },
    { title: 'magician', level: 5 },
    { title: 'warlock', level: 7 },
    { title: 'sorcerer', level: 9 },
    { title: 'wizard', level: 11 },
  ],
  fault: oneRowEach('title', TITLES),
});

export function titleAt(level: number, rules: WorldRules): Title {
  const earned = rules.table(CASTER_TITLES).filter((row) => row.level <= level);
  return TITLES.findLast((title) => earned.some((row) => row.title === title)) ?? 'seer';
}

const ComplexityRow = closedObject({
  complexity: integerBetween(1, HIGHEST_COMPLEXITY),
  title: oneOf(TITLES),
  immediateFrom: nullable(Type.Integer({ minimum: 2, maximum: 12, description: 'Null: never' })),
  negatedUpTo: nullable(Type.Integer({ minimum: 2, maximum: 12, description: 'Null: never' })),
});
type ComplexityRow = Static<typeof ComplexityRow>;

type Cell = readonly [immediateFrom: number | null, negatedUpTo: number | null];

// prettier-ignore
const GRID: Record<Title, readonly Cell[]> = {
  //         1          2          3        4        5        6
  seer:     [[8, 5],    [9, 6],    [10, 7], [11, 8], [12, 9], [null, 10]],
  magician: [[7, 4],    [8, 5],    [9, 6],  [10, 7], [11, 8], [12, 9]],
  warlock:  [[6, 3],    [7, 4],    [8, 5],  [9, 6],  [10, 7], [11, 8]],
  sorcerer: [[5, null], [6, 3],    [7, 4],  [8, 5],  [9, 6],  [10, 7]],
  wizard:   [[4, null], [5, null], [6, 3],  [7, 4],  [8, 5],  [9, 6]],
};

const cellName = (title: Title, complexity: number) => `${title} at complexity ${complexity}`;

export const SPELL_COMPLEXITY = defineTable({
  id: 'spell-complexity',
  provenance: 'public',
  source: 'Chainmail, as given by github.com/bkurtisadams/chainmail-sim@f62b649 (demos/chainmail-board.html)',
  row: ComplexityRow,
  rows: TITLES.flatMap((title) =>
    GRID[title].map(([immediateFrom, negatedUpTo], index) => ({
      complexity: index + 1,
      title,
      immediateFrom,
      negatedUpTo,
    })),
  ),
  fault(rows) {
    if (rows.some(({ immediateFrom, negatedUpTo }) => (negatedUpTo ?? 0) >= (immediateFrom ?? 13))) {
      return 'must keep negatedUpTo below immediateFrom in every row';
    }
    const wanted = TITLES.flatMap((title) =>
      range(1, HIGHEST_COMPLEXITY).map((each) => cellName(title, each)),
    );
    return oneKeyEach(
      'a',
      wanted,
      rows.map(({ title, complexity }) => cellName(title, complexity)),
    );
  },
});

export function complexityRow(level: number, complexity: number, rules: WorldRules): ComplexityRow {
  const title = titleAt(level, rules);
  return rowWhere(
    rules.table(SPELL_COMPLEXITY),
    (row) => row.title === title && row.complexity === complexity,
  );
}

export function outcomeOf(total: number, { immediateFrom, negatedUpTo }: ComplexityRow): Outcome {
  if (immediateFrom !== null && total >= immediateFrom) return 'immediate';
  return negatedUpTo !== null && total <= negatedUpTo ? 'negated' : 'delayed';
}
