import { hooksOf, scoreWith, type Influence } from '@leyline/mechanics';
import { bonusFor, type Ability } from '../terms/abilities.js';
import type { Character } from './character.js';
import { aspectOn } from './effect.js';

/** Of several with one condition only the latest counts, as d20 bonuses of one type do not add up. */
function onScores({ effects }: Character): Influence[] {
  const counted = new Map(effects.map(({ condition, number, hooks = [] }) => [condition ?? number, hooks]));
  return [{ source: 'effects', hooks: [...counted.values()].flat() }];
}

/** That of the character's own body and mind, with its effects. */
export function ownScore(character: Character, ability: Ability): number {
  return Math.max(0, scoreWith(onScores(character), ability, character.abilities[ability]));
}

/** What effects add to a score. It reads no table, so a reducer may ask. */
export function shiftOf(character: Character, ability: Ability): number {
  return hooksOf(onScores(character), 'score').reduce(
    (sum, [{ score, add = 0 }]) => (score === ability ? sum + add : sum),
    0,
  );
}

/** The score that counts now: a loa's, where its aspect lends one. */
export function scoreOf(character: Character, ability: Ability): number {
  return aspectOn(character)?.abilities[ability] ?? ownScore(character, ability);
}

export function modifierOf(character: Character, ability: Ability): number {
  return bonusFor(scoreOf(character, ability));
}
