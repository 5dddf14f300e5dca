import type { Character } from './character.js';
import { aspectOn } from './effect.js';

export const MOST_HIT_POINTS = 100_000;
export const DEAD_AT = -10;
export const MOST_DAMAGE = MOST_HIT_POINTS - DEAD_AT;

export function fullHitPoints(character: Character): number {
  return aspectOn(character)?.hitPoints ?? character.maxHitPoints;
}

export function hitPointsOf(character: Character): number {
  return fullHitPoints(character) - character.damage;
}

/** What wounds have made of one who is below 0 hit points. */
export function fallOf(character: Character): 'dead' | 'dying' | 'stable' | undefined {
  const hitPoints = hitPointsOf(character);
  if (hitPoints >= 0) return undefined;
  if (hitPoints <= DEAD_AT) return 'dead';
  return character.stable ? 'stable' : 'dying';
}

export function isDead(character: Character): boolean {
  return fallOf(character) === 'dead';
}
