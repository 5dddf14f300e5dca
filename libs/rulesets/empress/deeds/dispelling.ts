import { effects } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { hexesOn, isSpell, spellsOn, type SpellEffect } from '../sheet/effect.js';
import type { DeedOf } from '../spells/deeds.js';
import { Spell } from '../spells/spell.js';
import type { DeedRule } from './rule.js';

/** A hold goes with the spell that made it. */
export function isPassing({ lasting, caught, firm }: SpellEffect): boolean {
  return !lasting && !caught && !firm;
}

export const COUNTER: DeedRule<DeedOf<'counter'>> = {
  apply: (_deed, { character: id }, _worked, world) =>
    spellsOn(world.get(Character, id))
      .filter(isPassing)
      .filter((effect) => effects.end(id, effect, { ending: 'dispelled' }, world)).length > 0,
};

export const DISPEL: DeedRule<DeedOf<'dispel'>> = {
  takes: () => ['number'],
  apply({ upToLevel }, { character: id }, { choices: { number } }, world) {
    const target = world.get(Character, id);
    const spells = spellsOn(target).filter(
      ({ spell, firm }) => !firm && world.get(Spell, spell).level <= upToLevel,
    );
    const undone = [...spells, ...hexesOn(target)].find((each) => {
      if (number !== undefined) return each.number === number;
      return isSpell(each) ? each.lasting : each.modifier < 0;
    });
    return undone !== undefined && effects.end(id, undone, { ending: 'dispelled' }, world);
  },
};
