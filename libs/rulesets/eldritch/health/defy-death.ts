import type { Scene } from '@leyline/kernel';
import { hasTrait } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { effects } from '../conditions/effects.js';
import { isAbsent } from '../places/residents.js';
import { THROW_DIE } from '../throws.js';
import { DeathDefied } from './events.js';

const WOUND_DIE = 6;

/** Raises one who is felled, if an effect lets it, and says whether one did. */
export function defyDeath(id: string, world: Scene): boolean {
  const character = world.get(Character, id);
  const grantsIt = (effect: Effect) =>
    hasTrait([{ source: '', hooks: effects.partOf(effect, 'hooks') }], 'defies-death');
  const effect = character.effects?.find(grantsIt);
  if (!effect || isAbsent(character)) return false;

  const roll = (sides: number) => world.roll(Character, id, 'mortalWound', sides);
  const rolls = [roll(THROW_DIE) + (effect.level ?? character.level), roll(WOUND_DIE)];
  world.record(Character, id, DeathDefied({ rolls, hitPoints: 1, cause: 'spell' }));
  return true;
}
