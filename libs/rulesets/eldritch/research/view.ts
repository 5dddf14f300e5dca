import type { WorldRules } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';

export const ResearchView = Type.Object({});

export function researchView(_character: Character, _rules: WorldRules): Static<typeof ResearchView> {
  return {};
}
