import type { Scene } from '@leyline/kernel';
import { nextSunrise } from '../options.js';
import { Character } from '../sheet/character.js';
import { isImposed, type Borne, type Loss } from '../sheet/effect.js';
import type { TextsCondition } from '../vocabulary.js';
import { effects, type AnyEnding } from './effects.js';
import { ConditionBegan, SpellLost } from './events.js';

/** A condition never cuts short one of its own kind. */
export function beginCondition(id: string, condition: TextsCondition, until: number, world: Scene): void {
  const earlier = effects.borneBy(id, world).find((each) => isImposed(each) && each.condition === condition);
  world.record(Character, id, ConditionBegan({ condition, until: Math.max(until, earlier?.until ?? 0) }));
}

export function loseSpell(id: string, spell: string, cause: Loss['cause'], world: Scene): void {
  world.record(Character, id, SpellLost({ spell, until: nextSunrise(world), cause }));
}

export function endEach(id: string, over: readonly Borne[], ending: AnyEnding, world: Scene): void {
  for (const effect of over) effects.end(id, effect, ending, world);
}
