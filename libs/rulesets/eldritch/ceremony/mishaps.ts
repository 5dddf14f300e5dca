import {
  between,
  defineTable,
  exactly,
  nullable,
  oneOf,
  oneRowEach,
  range,
  rowWhere,
  type Scene,
  type WorldRules,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { HIGHEST_CEREMONY } from '../spells/spell.js';
import { CHAPTER } from '../book.js';
import type { Ceremony } from './ceremony-throw.js';
import { MISHAP_DIE, MishapEffect, TABLED_DEGREES } from './mishap-effect.js';
import { CEREMONY_MISHAPS } from './mishap-table.js';
import { TRADITIONS } from './traditions.js';

const DEGREES = ['implements-lost', ...TABLED_DEGREES] as const;
type Degree = (typeof DEGREES)[number];

export const Mishap = Type.Object({
  degree: oneOf(DEGREES),
  roll: nullable(Type.Integer(), { description: 'On the tradition’s table; null for implements-lost' }),
  effect: nullable(MishapEffect, { description: 'The table’s cell, for the Judge to apply' }),
});
export type Mishap = Static<typeof Mishap>;

export const MISHAP_DEGREES = defineTable({
  id: 'mishap-degrees',
  provenance: 'printed',
  source: `${CHAPTER}, Botched Ceremonies`,
  row: exactly({ level: between(1, HIGHEST_CEREMONY), degree: oneOf(TABLED_DEGREES) }),
  rows: [
    { level: 1, degree: 'minor' },
    { level: 2, degree: 'minor' },
    { level: 3, degree: 'minor' },
    { level: 4, degree: 'major' },
    { level: 5, degree: 'major' },
    { level: 6, degree: 'catastrophic' },
  ],
  fault: (rows) =>
    oneRowEach(
      'level',
      range(1, HIGHEST_CEREMONY),
      rows.map(({ level }) => level),
    ),
});

export function mishapDegree({ spell, pace }: Ceremony, rules: WorldRules): Degree {
  const { degree } = rowWhere(rules.table(MISHAP_DEGREES), ({ level }) => level === spell.level);
  return DEGREES[Math.max(0, DEGREES.indexOf(degree) + pace.mishapDegrees)] ?? 'catastrophic';
}

export function rollMishap(lead: string, tradition: string, ceremony: Ceremony, world: Scene): Mishap {
  const { rules } = world;
  const degree = mishapDegree(ceremony, rules);
  if (degree === 'implements-lost') return { degree, roll: null, effect: null };
  const { mishapTable } = rowWhere(rules.table(TRADITIONS), (row) => row.tradition === tradition);
  const roll = world.roll(Character, lead, 'mishapTable', MISHAP_DIE);
  const cells = rowWhere(
    rules.table(CEREMONY_MISHAPS),
    (row) => row.table === mishapTable && row.roll === roll,
  );
  return { degree, roll, effect: cells[degree] };
}
