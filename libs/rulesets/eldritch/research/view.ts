import type { WorldRules } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { ResearchState } from './state.js';
import { weeklyWorship } from './worship.js';

export const ResearchView = Type.Object({
  ...ResearchState.properties,
  worship: Type.Optional(
    Type.Object({
      powerPerWeek: Type.Integer({ description: 'The gp of divine power that a project gains' }),
      upkeepPerMonth: Type.Integer({ description: 'In gp. The purse belongs to the game' }),
    }),
  ),
});

export function researchView(character: Character, rules: WorldRules): Static<typeof ResearchView> {
  const { research } = character;
  if (!research?.congregation) return research ?? {};
  const upkeepPerMonth = research.congregation.congregants;
  return { ...research, worship: { powerPerWeek: weeklyWorship(character, rules), upkeepPerMonth } };
}
