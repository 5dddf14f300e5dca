import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { conditionOf, type Cure, type Effect } from '../characters/effect.js';
import { hasRisen } from '../places/hauntings/bodies.js';
import { NATURES } from './natures.js';

export const CURE_ALLS = ['wish', 'miracle'];

export function cureFor({ condition, cure }: Effect): Cure {
  const { spells, ...least } = cure ?? { spells: NATURES[condition].cures ?? [] };
  return { spells: [...new Set([...spells, ...CURE_ALLS])], ...least };
}

export function isCuredBy(effect: Effect, spell: string, level: number): boolean {
  const { spells, casterLevel = 0 } = cureFor(effect);
  return CURE_ALLS.includes(spell) || (spells.includes(spell) && level >= casterLevel);
}

/** Whether the character's corpse is up as undead. For one that rose under release 0.1.0, only its place knows. */
export function isWalking(id: string, world: RuleContext): boolean {
  const character = world.get(Character, id);
  if (!conditionOf(character, 'dead')) return false;
  return conditionOf(character, 'risen') !== undefined || hasRisen(id, world);
}

/** Only a wish or a miracle gives life to a corpse that walks. */
export function isPastCure(id: string, { condition }: Effect, spell: string, world: RuleContext): boolean {
  return condition === 'dead' && !CURE_ALLS.includes(spell) && isWalking(id, world);
}
