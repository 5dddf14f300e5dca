import {
  integerBetween,
  defineTable,
  closedObject,
  invalidField,
  nullable,
  Word,
  type Refusal,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { TEXT } from '../book.js';

export const LEVELS_A_TIER = 4;
export const LAST_TIER = 20;

export function highestCr(tier: number): number {
  return tier - 2;
}

const jallum = (level: number, creature: string, cr: number | null, more: object = {}) => ({
  loa: 'brother-jallum',
  level,
  creature,
  cr,
  count: 1,
  hiveMind: false,
  ...more,
});

export const LOA_ASPECTS = defineTable({
  id: 'loa-aspects',
  provenance: 'printed',
  source: `${TEXT}, Aspects of Brother Jallum`,
  row: closedObject({
    loa: Word,
    level: Type.Integer({ minimum: LEVELS_A_TIER, maximum: LAST_TIER, multipleOf: LEVELS_A_TIER }),
    creature: Word,
    cr: nullable(Type.Number({ exclusiveMinimum: 0 }), { description: 'Null where none is printed' }),
    count: integerBetween(1, 100),
    hiveMind: Type.Boolean({ description: 'Its CR is shared with vassals' }),
  }),
  rows: [
    jallum(4, 'stirges', 1.5, { count: 2 }),
    jallum(4, 'giant-ant', 2),
    jallum(8, 'shambling-mound', 6),
    jallum(8, 'phase-spiders', 6, { count: 2 }),
    jallum(12, 'treant', 10),
    jallum(12, 'hellwasp-swarm', null),
    jallum(16, 'colossal-monstrous-spider', 11),
    jallum(20, 'formians', 18, { hiveMind: true }),
  ],
  fault(rows) {
    for (const { loa, level, creature, cr, hiveMind } of rows) {
      const own = rows.filter((row) => row.loa === loa);
      if (own.filter((row) => row.creature === creature).length > 1)
        return `must have one row for ${loa}’s ${creature}`;
      if (own.filter((row) => row.level === level).length > 2)
        return `must give ${loa} two creatures at most at level ${level}`;
      if (cr !== null && cr > highestCr(level))
        return `must give ${creature} a CR of ${highestCr(level)} at most`;
      if (cr === null && hiveMind) return `must give ${creature} a CR for its hive to share`;
    }
    return undefined;
  },
});

export function checkLoa(loa: string | null, rules: WorldRules): Refusal | undefined {
  const known = new Set(rules.table(LOA_ASPECTS).map((row) => row.loa));
  if (loa === null || known.has(loa)) return undefined;
  return invalidField('loa', `must be one of the table loa-aspects: ${[...known].slice(0, 20).join(', ')}`);
}
