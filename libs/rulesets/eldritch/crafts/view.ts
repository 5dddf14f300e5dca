import type { WorldRules } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';

export const CraftsView = Type.Object({});

export function craftsView(_character: Character, _rules: WorldRules): Static<typeof CraftsView> {
  return {};
}
