import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  oneOf,
  oneRowEach,
  rowWhere,
  TURN,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CHAPTER } from '../book.js';

export const PACES = ['regular', 'hasty', 'methodical'] as const;
export type Pace = (typeof PACES)[number];

const Length = closedObject({
  amount: integerBetween(1, 1000),
  unit: oneOf(['rounds', 'turns', 'hours', 'days', 'weeks']),
});

const PaceRow = closedObject({
  pace: oneOf(PACES),
  takes: Length,
  complexTakes: Length,
  modifier: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
  botchesUpTo: integerBetween(1, 20),
  mishapDegrees: integerBetween(-3, 3),
  allowsAssistants: Type.Boolean(),
});
export type PaceRow = Static<typeof PaceRow>;

export const CEREMONY_PACES = defineTable({
  id: 'ceremony-paces',
  provenance: 'printed',
  source: `${CHAPTER}, Ceremonial Magic`,
  row: PaceRow,
  rows: [
    {
      pace: 'regular',
      takes: { amount: 1, unit: 'turns' },
      complexTakes: { amount: 1, unit: 'hours' },
      modifier: 0,
      botchesUpTo: 1,
      mishapDegrees: 0,
      allowsAssistants: true,
    },
    {
      pace: 'hasty',
      takes: { amount: 1, unit: 'rounds' },
      complexTakes: { amount: 1, unit: 'turns' },
      modifier: -4,
      botchesUpTo: 3,
      mishapDegrees: 0,
      allowsAssistants: false,
    },
    {
      pace: 'methodical',
      takes: { amount: 6, unit: 'hours' },
      complexTakes: { amount: 1, unit: 'weeks' },
      modifier: 4,
      botchesUpTo: 1,
      mishapDegrees: -1,
      allowsAssistants: true,
    },
  ],
  fault: oneRowEach('pace', PACES),
});

export function paceRow(pace: Pace, rules: WorldRules): PaceRow {
  return rowWhere(rules.table(CEREMONY_PACES), (row) => row.pace === pace);
}

export function ceremonyDuration(secondsToCast: number, pace: PaceRow, rules: WorldRules): number {
  const seconds = ({ amount, unit }: Static<typeof Length>) => rules.seconds({ [unit]: amount });
  return seconds(secondsToCast >= TURN ? pace.complexTakes : pace.takes);
}
