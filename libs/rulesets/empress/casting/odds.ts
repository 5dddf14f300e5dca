import { chance, idOf, objectShowing, Warnings, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { afterAThrow, throwOdds } from '../characters/throws.js';
import { isUnder } from '../effects/effect.js';
import { treatable } from '../workings/healing.js';
import { workingOf } from '../workings/index.js';
import type { Casting } from './aim.js';
import { defenceOf } from './manifest.js';

export const SpellOdds = objectShowing(['power', 'saveDc', 'success', 'warnings'], {
  power: Type.Integer(),
  saveDc: Type.Integer(),
  success: Type.Optional(chance('The caster’s own throw passes: the demon goes, or the gate opens true')),
  targets: Type.Array(
    Type.Object({
      character: idOf(Character),
      resisted: chance('It throws the spell off'),
      cured: Type.Optional(chance('A cure that takes hold succeeds')),
    }),
  ),
  warnings: Warnings,
});

export function spellOdds(casting: Casting, world: Scene): Static<typeof SpellOdds> {
  const { caster, spell, power, saveDc } = casting;
  if (isUnder(world.get(Character, caster), 'counterspell')) {
    return { power, saveDc, warnings: ['A Counterspell will undo any spell that takes effect this round.'] };
  }
  const success = workingOf(spell).chance?.(casting, world);
  const known = casting.targets.filter((id) => world.knows(Character, id));
  const targets = known.map((character) => {
    const target = world.get(Character, character);
    const defence = defenceOf(target, casting);
    const patient = defence ? afterAThrow(target) : target;
    const cure = treatable(target, casting) && {
      cured: throwOdds(patient, { ability: 'spirit', dc: saveDc }).success,
    };
    return { character, resisted: defence ? throwOdds(target, defence).success : 0, ...cure };
  });
  return { power, saveDc, ...(success !== undefined && { success }), targets, warnings: [] };
}
