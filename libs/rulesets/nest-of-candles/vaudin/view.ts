import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { Creature, Potion, Spirit } from '../sheet/service.js';
import { openSpiritLevels } from './bind-spirit.js';
import { openTiers } from './choose-aspect.js';
import { aspectsPerDay, highestVaudinSpell, vaudinLevel } from './service.js';

export const VaudinView = Type.Object({
  highestSpellLevel: Type.Integer(),
  potions: Type.Array(Potion),
  spirits: Type.Array(Spirit),
  openSpiritLevels: Type.Array(Type.Integer(), { description: 'Spell levels that have no task spirit yet' }),
  creatures: Type.Array(Creature),
  openTiers: Type.Array(Type.Integer(), {
    description: 'Levels whose choice of a creature is still to make',
  }),
  aspectsPerDay: Type.Integer(),
  aspectsLeft: Type.Integer(),
});

export function vaudinView(character: Character): Static<typeof VaudinView> | null {
  if (vaudinLevel(character) === 0) return null;
  const { potions, spirits, creatures, today } = character;
  return {
    highestSpellLevel: highestVaudinSpell(character),
    potions,
    spirits,
    openSpiritLevels: openSpiritLevels(character),
    creatures,
    openTiers: openTiers(character),
    aspectsPerDay: aspectsPerDay(character),
    aspectsLeft: Math.max(0, aspectsPerDay(character) - today.aspects),
  };
}
