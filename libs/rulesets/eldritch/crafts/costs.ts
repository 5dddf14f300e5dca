import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  oneRowEach,
  range,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import { HANDBOOK_SRD } from '../book.js';
import type { TrinketKind } from '../holdings/state.js';
import type { Price } from '../research/item-work.js';
import type { Spell } from '../spells/spell.js';
import { HIGHEST_CEREMONY } from '../words/magic.js';

export const HIGHEST_BONUS = 4;

const Gp = integerBetween(1, 1_000_000);

export const TRINKET_COSTS = defineTable({
  id: 'trinket-costs',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({ level: integerBetween(1, HIGHEST_CEREMONY), disposable: Gp, rechargeable: Gp }),
  rows: [
    { level: 1, disposable: 5, rechargeable: 50 },
    { level: 2, disposable: 10, rechargeable: 100 },
    { level: 3, disposable: 15, rechargeable: 150 },
    { level: 4, disposable: 25, rechargeable: 225 },
    { level: 5, disposable: 35, rechargeable: 300 },
    { level: 6, disposable: 50, rechargeable: 400 },
  ],
  fault: oneRowEach('level', range(1, HIGHEST_CEREMONY), 'level'),
});

export const TALISMAN_COSTS = defineTable({
  id: 'talisman-costs',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    bonus: hinted(integerBetween(1, HIGHEST_BONUS), { unit: 'modifier' }),
    costPerType: Gp,
    monthsPerType: integerBetween(1, 120),
  }),
  rows: [
    { bonus: 1, costPerType: 5000, monthsPerType: 1 },
    { bonus: 2, costPerType: 10_000, monthsPerType: 2 },
    { bonus: 3, costPerType: 15_000, monthsPerType: 3 },
    { bonus: 4, costPerType: 20_000, monthsPerType: 4 },
  ],
  fault: oneRowEach('bonus', range(1, HIGHEST_BONUS)),
});

export function trinketCost(spell: Spell, kind: TrinketKind, rules: WorldRules): number {
  return rowWhere(rules.table(TRINKET_COSTS), ({ level }) => level === spell.level)[kind];
}

export function talismanPrice(bonus: number, types: number, rules: WorldRules): Price {
  const { costPerType, monthsPerType } = rowWhere(rules.table(TALISMAN_COSTS), (row) => row.bonus === bonus);
  const duration = rules.seconds({ months: monthsPerType * types });
  return { cost: costPerType * types, duration, difficulty: bonus * types };
}
