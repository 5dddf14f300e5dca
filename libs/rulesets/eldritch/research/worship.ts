import {
  closedObject,
  defineTable,
  integerBetween,
  oneRowEach,
  quantity,
  range,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { ACKS_CAMPAIGNS } from '../book.js';
import type { Character } from '../characters/character.js';
import { ResearchState, Undeath } from './state.js';

export const MOST_MORALE = 4;
const MORALES = range(-MOST_MORALE, MOST_MORALE);
const FLOCK = { congregants: 50, gpPerWeek: 10 };

export const DOMAIN_WORSHIP = defineTable({
  id: 'domain-worship',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({
    morale: integerBetween(-MOST_MORALE, MOST_MORALE),
    gpPerTenFamilies: integerBetween(0, 100),
  }),
  rows: MORALES.map((morale) => ({ morale, gpPerTenFamilies: morale + MOST_MORALE })),
  fault: oneRowEach('morale', MORALES),
});

/** The gp of divine power that a week of worship brings. */
function weeklyWorship({ research }: Character, rules: WorldRules): number {
  if (!research?.congregation) return 0;
  const { congregants, families, morale } = research.congregation;
  const { gpPerTenFamilies } = rowWhere(rules.table(DOMAIN_WORSHIP), (row) => row.morale === morale);
  return (
    Math.floor(congregants / FLOCK.congregants) * FLOCK.gpPerWeek +
    Math.floor(families / 10) * gpPerTenFamilies
  );
}

/** What a project of this length can draw on: the power held, and each whole week's worship. */
export function divinePowerFor(character: Character, duration: number, rules: WorldRules): number {
  const weeks = Math.floor(duration / rules.seconds({ weeks: 1 }));
  return (character.research?.divinePower ?? 0) + weeks * weeklyWorship(character, rules);
}

export const ResearchView = Type.Object({
  ...ResearchState.properties,
  undeath: Type.Optional(Undeath),
  worship: Type.Optional(
    Type.Object({
      powerPerWeek: quantity('gp', { description: 'The gp of divine power that a project gains' }),
      upkeepPerMonth: quantity('gp', { description: 'In gp. The purse belongs to the game' }),
    }),
  ),
});

export function researchView(character: Character, rules: WorldRules): Static<typeof ResearchView> {
  const { research } = character;
  if (!research?.congregation) return research ?? {};
  const upkeepPerMonth = research.congregation.congregants;
  return { ...research, worship: { powerPerWeek: weeklyWorship(character, rules), upkeepPerMonth } };
}
