import { Character } from '../characters/character.js';
import { closeEffect } from '../effects/aftermath.js';
import { endsEarly } from '../effects/effect.js';
import { HexEnded } from '../folk-magic/events.js';
import { HIGHEST_SPELL_LEVEL, Spell } from '../spells/spell.js';
import { laySpell, type Working } from './working.js';

export const COUNTERSPELL: Working = {
  touch({ id, effects }, wrought, world) {
    const temporary = effects.filter((effect) => !effect.lasting && !effect.caught && endsEarly(effect));
    for (const effect of temporary) closeEffect(id, effect, 'dispelled', world);
    laySpell(id, wrought, undefined, world);
    return 'affected';
  },
};

export const DISPEL_CURSE: Working = {
  takes: ['number'],
  touch({ id, effects, hexes }, { choices: { number } }, world) {
    const effect = effects
      .filter(({ spell }) => world.get(Spell, spell).level < HIGHEST_SPELL_LEVEL)
      .find((each) => (number === undefined ? each.lasting : each.number === number));
    const hex = hexes.find((each) => (number === undefined ? each.modifier < 0 : each.number === number));
    if (effect) closeEffect(id, effect, 'dispelled', world);
    else if (hex) world.record(Character, id, HexEnded({ hex, ending: 'dispelled' }));
    return (effect ?? hex) ? 'affected' : 'unaffected';
  },
};
