import {
  closedObject,
  DAY,
  defineTable,
  hinted,
  HOUR,
  integerBetween,
  oneOf,
  oneRowEach,
  rowWhere,
  TURN,
  type WorldRules,
} from '@leyline/kernel/public';

const MATTERS = ['banked-cantrip', 'permanent-hex', 'drunkenness'] as const;

export const HOUSE_DURATIONS = defineTable({
  id: 'house-durations',
  provenance: 'house',
  source: 'Leyline’s defaults, for spans that the text leaves open. It gives a permanent hex some days',
  row: closedObject({
    matter: oneOf(MATTERS),
    duration: hinted(integerBetween(1, 1000 * DAY), { unit: 'span' }),
  }),
  rows: [
    { matter: 'banked-cantrip', duration: TURN },
    { matter: 'permanent-hex', duration: 3 * DAY },
    { matter: 'drunkenness', duration: 4 * HOUR },
  ],
  fault: oneRowEach('matter', MATTERS),
});

export function houseDuration(matter: (typeof MATTERS)[number], rules: WorldRules): number {
  return rowWhere(rules.table(HOUSE_DURATIONS), (row) => row.matter === matter).duration;
}
