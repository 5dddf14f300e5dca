import type { RuleContext } from '@leyline/kernel/public';
import { hasTrait } from '@leyline/mechanics';
import { abilityModifier } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { effects } from '../conditions/effects.js';
import { isAbsent } from '../places/residents.js';
import { THROW_DIE } from '../throws.js';
import { DeathDefied } from './events.js';

const WOUND_DIE = 6;

/** The bands are the ACKS SRD's. Ruling: their bounds round down, since the text's example takes -7 to be a quarter of 31. */
function depthModifier({ hitPoints = 0, maxHitPoints = 0 }: Character): number {
  if (hitPoints === 0) return 5;
  if (-hitPoints >= Math.floor(maxHitPoints / 2)) return -5;
  return -hitPoints >= Math.floor(maxHitPoints / 4) ? -2 : 0;
}

/** Raises one who is felled, if an effect lets it, and says whether one did. */
export function defyDeath(id: string, world: RuleContext): boolean {
  const character = world.get(Character, id);
  const grantsIt = (effect: Effect) =>
    hasTrait([{ source: '', hooks: effects.behaviourOf(effect, 'hooks') }], 'defies-death');
  const effect = character.effects?.find(grantsIt);
  if (!effect || isAbsent(character)) return false;

  const roll = (sides: number) => world.roll(Character, id, 'mortalWound', sides);
  const modifier =
    (effect.level ?? character.level) +
    abilityModifier(character.abilities.con, world.rules) +
    depthModifier(character);
  const rolls = [roll(THROW_DIE) + modifier, roll(WOUND_DIE)];
  world.record(Character, id, DeathDefied({ rolls, hitPoints: 1, cause: 'spell' }));
  return true;
}
