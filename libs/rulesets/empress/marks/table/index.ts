import { defineTable, oneKeyEach, range } from '@leyline/kernel/public';
import { BOOK } from '../../book.js';
import { MARK_DIE, MARK_TYPES, MarkRow } from '../../sheet/mark.js';
import { WORST_SEVERITY } from '../../spells/price.js';
import { CORRUPTION_MARKS } from './corruption.js';
import { PURIFICATION_MARKS } from './purification.js';
import { TRANSFORMATION_MARKS } from './transformation.js';

const cell = (type: string, severity: number, roll: number) => `${type} ${severity}, roll ${roll}`;

const CELLS = MARK_TYPES.flatMap((type) =>
  range(1, WORST_SEVERITY).flatMap((severity) =>
    range(1, MARK_DIE).map((roll) => cell(type, severity, roll)),
  ),
);

export const MARKS = defineTable({
  id: 'marks',
  provenance: 'printed',
  source: `${BOOK}, Marks. The ids, and which marks are strictures, are model-labelled: a language model assigned them`,
  row: MarkRow,
  rows: [...PURIFICATION_MARKS, ...TRANSFORMATION_MARKS, ...CORRUPTION_MARKS],
  fault(rows) {
    const ids = rows.map(({ id }) => id);
    const vague = rows.find(({ test }) => test?.ability && test.ability !== 'luck' && test.dc === undefined);
    return (
      oneKeyEach(
        'the mark of',
        CELLS,
        rows.map(({ type, severity, roll }) => cell(type, severity, roll)),
      ) ??
      oneKeyEach('the id', ids, ids) ??
      (vague && `must give a DC for the test of ${vague.id}`)
    );
  },
});
