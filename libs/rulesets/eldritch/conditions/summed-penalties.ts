import { totalOf, type WorldRules } from '@leyline/kernel/public';
import { modifiersTo } from '@leyline/mechanics';
import type { Character } from '../characters/character.js';
import type { Thrown } from '../words/penalties.js';
import { bonusesTo, effects } from './effects.js';

/** What deafness and the like take from a throw. */
export function conditionPenalty(character: Character, to: Thrown): number {
  return totalOf(modifiersTo(effects.influencesBorne(character), to));
}

/** What Nocturnal takes from a throw. */
export function sunlightPenalty(character: Character, sunlight: boolean, rules: WorldRules): number {
  return sunlight ? (bonusesTo(character, 'saves', ['sunlight'], rules).sunlight ?? 0) : 0;
}
