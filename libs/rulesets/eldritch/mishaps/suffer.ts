import { ownValue, TURN, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { rollNotation } from '../characters/dice-notation.js';
import { afflict, kill, NO_REMAINS } from '../conditions/afflict.js';
import { inLight } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { hasRoomForWeakness } from '../corruption/weaknesses.js';
import type { AnySpell } from '../words/magic.js';
import { CONSEQUENCES } from './consequences.js';
import type { MishapEffect } from './effect.js';
import { ImplementsLost, MishapSuffered } from './events.js';
import { canSuffer, type Mishap } from './mishap.js';

/** The magic that went wrong. */
export interface Miscasting {
  readonly lead: string;
  readonly spell: AnySpell;
  readonly sunlight: boolean;
  /** Of the implements in use; a song has none. */
  readonly tradition?: string;
}

type Save = NonNullable<MishapEffect['save']>;

/** Applies a mishap to one who took part. Each rolls their own dice and saves, but foes appear only once. */
export function sufferMishap(id: string, mishap: Mishap, miscasting: Miscasting, world: RuleContext): void {
  const { lead, spell, tradition } = miscasting;
  const { effect } = mishap;
  const isTouched =
    effect !== null &&
    canSuffer(world.get(Character, id), effect) &&
    (id === lead || effect.kind !== 'hostile-summons');
  const amount =
    isTouched && effect.dice !== undefined ? rollNotation(effect.dice, id, 'mishapEffect', world) : undefined;
  world.record(
    Character,
    id,
    MishapSuffered({ lead, spell: spell.id, ...mishap, ...(amount && { amount }) }),
  );
  if (tradition !== undefined && (effect === null || effect.destroysImplements))
    loseImplements(id, tradition, world);
  if (!isTouched) return;

  const { save } = effect;
  if (save && !save.orElse && saves(id, save, miscasting, world)) return;
  CONSEQUENCES[effect.kind]({ id, spell, effect, amount: amount ?? 1 }, world);
  if (!save?.orElse || (save.onlyAtWeaknessCap && hasRoomForWeakness(world.get(Character, id)))) return;
  if (!saves(id, save, miscasting, world)) perish(id, save.orElse, spell, world);
}

function saves(id: string, { versus, modifier }: Save, miscasting: Miscasting, world: RuleContext): boolean {
  return throwSave(id, versus, { mishap: modifier }, world, ['spell', ...inLight(miscasting.sunlight)]);
}

function perish(id: string, how: NonNullable<Save['orElse']>, spell: AnySpell, world: RuleContext): void {
  const source = { cause: 'mishap', spell: spell.id } as const;
  if (how === 'death-in-a-turn') afflict(id, { condition: 'dying', ...source, duration: TURN }, world);
  else if (how === 'death') kill(id, source, world);
  else kill(id, { ...source, note: 'disintegrated', ...NO_REMAINS }, world);
}

function loseImplements(id: string, tradition: string, world: RuleContext): void {
  if (ownValue(world.get(Character, id).implements, tradition) === undefined) return;
  world.record(Character, id, ImplementsLost({ tradition }));
}
