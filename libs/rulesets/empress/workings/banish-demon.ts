import { chanceOf, totalOf } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { D20, makeThrow, modifiersFor } from '../characters/throws.js';
import type { Working } from './working.js';

export const BANISH_DEMON: Working = {
  takes: ['opposingSpirit'],
  chance({ caster, choices: { opposingSpirit = 0 } }, world) {
    const spirit = totalOf(modifiersFor(world.get(Character, caster), { ability: 'spirit', dc: 0 }));
    return chanceOf([D20, D20], (magician, demon) => magician + spirit >= demon + opposingSpirit);
  },
  find({ caster, choices: { opposingSpirit = 0 } }, world) {
    const dc = world.roll(Character, caster, 'resist', D20) + opposingSpirit;
    return { banished: makeThrow(caster, 'banish', { ability: 'spirit', dc }, world).passed };
  },
};
