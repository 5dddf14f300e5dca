import { idOf, nullable, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { countUse } from './limit-of-use.js';
import { Spell } from './spell.js';
import type { Manner, WorkingPlan } from './working.js';

/** What a spell did. */
export const SpellEffect = Type.Object({
  spell: idOf(Spell),
  reversed: Type.Boolean(),
  level: Type.Integer({ description: 'The caster level that its effects are worked out at' }),
  countsUntil: nullable(Type.Integer(), { description: 'Until when it counts against a limit of use' }),
});
export type SpellEffect = Static<typeof SpellEffect>;

/** The field of a command's result. */
export const effect = nullable(SpellEffect, { description: 'Null unless the magic worked' });

/**
 * Every ceremony, casting and song that succeeds ends here, after its own event and before its corruption.
 * Whatever a spell does, in whichever manner it was worked, belongs in this one place.
 */
export function takeEffect(plan: WorkingPlan, manner: Manner, level: number, world: Scene): SpellEffect {
  const { lead, spell, reversed } = plan;
  return { spell, reversed, level, countsUntil: countUse(lead, world.get(Spell, spell), manner, world) };
}
