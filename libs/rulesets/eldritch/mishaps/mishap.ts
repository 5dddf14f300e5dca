import {
  integerBetween,
  defineTable,
  closedObject,
  nullable,
  objectShowing,
  oneOf,
  oneRowEach,
  range,
  rowWhere,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CHAPTER } from '../book.js';
import { Character } from '../characters/character.js';
import { HIGHEST_CEREMONY, type AnySpell } from '../words/magic.js';
import { MISHAP_DIE } from '../words/rolls.js';
import { MishapEffect, TABLED_DEGREES } from './effect.js';
import type { Line } from './lines.js';

const DEGREES = ['implements-lost', ...TABLED_DEGREES] as const;
type Degree = (typeof DEGREES)[number];

export const Mishap = objectShowing(['degree', 'roll', 'effect'], {
  degree: oneOf(DEGREES),
  roll: nullable(Type.Integer(), { description: 'On the mishap table; null for `implements-lost`' }),
  effect: nullable(MishapEffect, { description: 'The table’s cell; the events that follow apply it' }),
});
export type Mishap = Static<typeof Mishap>;

export const MISHAP_DEGREES = defineTable({
  id: 'mishap-degrees',
  provenance: 'printed',
  source: `${CHAPTER}, Botched Ceremonies`,
  row: closedObject({ level: integerBetween(1, HIGHEST_CEREMONY), degree: oneOf(TABLED_DEGREES) }),
  rows: [
    { level: 1, degree: 'minor' },
    { level: 2, degree: 'minor' },
    { level: 3, degree: 'minor' },
    { level: 4, degree: 'major' },
    { level: 5, degree: 'major' },
    { level: 6, degree: 'catastrophic' },
  ],
  fault: oneRowEach('level', range(1, HIGHEST_CEREMONY), 'level'),
});

/** `shift` is how many degrees worse the circumstances make it. */
export function mishapDegree(spell: AnySpell, shift: number, rules: WorldRules): Degree {
  const { degree } = rowWhere(rules.table(MISHAP_DEGREES), ({ level }) => level === spell.level);
  return DEGREES[Math.max(0, DEGREES.indexOf(degree) + shift)] ?? 'catastrophic';
}

/** A sheet that does not say is taken to have a companion, since only the shamanic tradition asks. */
export function canSuffer({ companion }: Character, { needsCompanion }: MishapEffect): boolean {
  return !needsCompanion || companion !== false;
}

export function rollMishap(
  lead: Character,
  degree: Degree,
  table: readonly (Line & { roll: number })[],
  world: RuleContext,
): Mishap {
  if (degree === 'implements-lost') return { degree, roll: null, effect: null };
  const mayRollAgain = table.some((line) => canSuffer(lead, line[degree]));
  for (;;) {
    const roll = world.roll(Character, lead.id, 'mishapTable', MISHAP_DIE);
    const effect = rowWhere(table, (line) => line.roll === roll)[degree];
    if (canSuffer(lead, effect) || !mayRollAgain) return { degree, roll, effect };
  }
}
