import type { RuleContext, WorldRules } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { failsIn6 } from '../conditions/effects.js';

const GARBLING_DIE = 6;

export const GARBLING_ROLLS = {
  garbling: { title: 'Garbled by deafness', sides: GARBLING_DIE, count: 1, rare: true },
};

/** The field of the report of any working that takes no throw. */
export const garbled = Type.Optional(Type.Boolean({ description: 'Deafness spoiled it' }));

/** The caster's next event records the die. */
export function garbles(caster: Character, world: RuleContext): boolean {
  const worst = failsIn6(caster, 'garbling', world.rules);
  return worst > 0 && world.roll(Character, caster.id, 'garbling', GARBLING_DIE) <= worst;
}

export function chanceOfGarbling(caster: Character, rules: WorldRules): number {
  return failsIn6(caster, 'garbling', rules) / GARBLING_DIE;
}
