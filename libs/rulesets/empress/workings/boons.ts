import { counted, MINUTE, refuse } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import type { Working } from './working.js';

export const STRENGTH: Working = { effect: () => ({ changes: { toughness: 6 } }) };

export const ENLARGE: Working = {
  takes: ['accustomed'],
  effect: ({ caster, choices }, bearer) => ({
    changes: { toughness: 8, dexterity: bearer === caster || choices.accustomed ? -4 : -8 },
  }),
};

export const ANCIENT_WISDOM: Working = {
  takes: ['skill', 'adept'],
  effect: ({ choices: { skill, adept } }) => ({ ...(skill && { skill }), ...(adept && { note: adept }) }),
};

/** A spell that keeps the words on which it turns. Other words are another spell, and undo none before. */
export const CONDITIONAL: Working = {
  takes: ['condition'],
  effect: ({ choices: { condition } }) => ({ stacks: true, ...(condition && { note: condition }) }),
};

export const HIDDEN_POCKET: Working = {
  takes: ['object'],
  check({ caster, spell, parameters }, world) {
    const { name, effects } = world.get(Character, caster);
    const stowed = effects.filter((effect) => effect.spell === spell.id).length;
    if (stowed < (parameters.figures.mostStowed?.amount ?? 0)) return undefined;
    return refuse(
      'pockets-full',
      `${name} has ${counted(stowed, 'object')} stowed, one for each level. Take one out with EndEffect.`,
    );
  },
  effect: ({ choices: { object } }) => ({ stacks: true, ...(object && { note: object }) }),
};

const MIST_LASTS = { still: 30 * MINUTE, average: 15 * MINUTE, strong: 30 };

export const CREATE_MIST: Working = {
  takes: ['wind'],
  effect: ({ choices: { wind = 'average' } }, _bearer, { now }) => ({ until: now + MIST_LASTS[wind] }),
};
