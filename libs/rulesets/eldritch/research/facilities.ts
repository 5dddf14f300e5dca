import {
  clamp,
  defineCommand,
  field,
  hinted,
  isJudge,
  oneOf,
  quantity,
  refuse,
  required,
  rowWhere,
  withFields,
  type Refusal,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { TO_MOVE } from '../words/vocabulary.js';
import { RESEARCH_FACILITIES } from './costs.js';
import { FacilityChanged } from './events.js';
import { FACILITIES, MOST_GP, type Facility } from './state.js';

/** A project needs a facility fit for a `level` of spell, or else one that is worth its `cost`. */
export interface FacilityNeed {
  readonly facility: Facility;
  readonly level?: number;
  readonly cost: number;
}

/** With none named and none of their own that will do, the character borrows one that is just enough. */
export function facilityFor(
  { research }: Character,
  { facility, level, cost }: FacilityNeed,
  borrowed: number | undefined,
  rules: WorldRules,
): { bonus: number; owned: boolean } | Refusal {
  const row = rowWhere(rules.table(RESEARCH_FACILITIES), (each) => each.facility === facility);
  const least = level === undefined ? cost : row.gpForFirstLevel + row.gpPerFurtherLevel * (level - 1);
  const owned = research?.facilities?.[facility] ?? 0;
  const worth = borrowed ?? Math.max(owned, least);
  if (worth < least) {
    return refuse(
      'facility-inadequate',
      `This work needs a ${facility} worth ${least} gp, not ${worth}. Name a better one, or none.`,
    );
  }
  return {
    bonus: Math.min(Math.floor((worth - least) / row.gpPerBonus), row.mostBonus),
    owned: borrowed === undefined && owned >= least,
  };
}

export function changeFacility(id: string, facility: Facility, gp: number, world: RuleContext): number {
  const before = world.get(Character, id).research?.facilities?.[facility] ?? 0;
  const worth = clamp(before + gp, 0, MOST_GP);
  if (worth !== before)
    world.record(Character, id, FacilityChanged({ facility, change: worth - before, worth }));
  return worth;
}

class InvestInFacility extends withFields({
  character: field.actor,
  facility: required(
    field.word(FACILITIES),
    'A laboratory is for crossbreeds, and a mortuary for necromancy',
  ),
  gp: hinted(required(field.integer(-MOST_GP, MOST_GP, 'gp'), 'The Judge gives less than 0 for a loss'), {
    title: 'Amount',
  }),
}) {}

export const investInFacility = defineCommand({
  name: 'InvestInFacility',
  summary: 'Adds to the worth of a character’s own library, workshop, laboratory or mortuary.',
  presentation: {
    title: 'Invest in a facility',
    topic: 'Research',
    keywords: 'library workshop laboratory mortuary build',
    use: 'seldom',
    headlines: [['The books are balanced', 'plain']],
    leads: ['facility', 'worth'],
  },
  role: 'player',
  body: InvestInFacility,
  needs: TO_MOVE,
  result: Type.Object({
    facility: oneOf(FACILITIES),
    worth: quantity('gp'),
    cost: quantity('gp', { description: 'In gp. The purse belongs to the game' }),
  }),
  decide({ character, facility, gp }, world) {
    const owner = world.get(Character, character);
    if (gp < 0 && !isJudge(world.caller))
      return refuse('forbidden', 'Only the Judge records a loss. Give gp above 0.');
    const before = owner.research?.facilities?.[facility] ?? 0;
    const worth = changeFacility(character, facility, gp, world);
    return { facility, worth, cost: Math.max(0, worth - before) };
  },
});
