import type { Cure, Effect } from '../characters/effect.js';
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
