import { defineEvent, idOf, on, oneOf, quantity, signed } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { named } from '../holdings/events.js';
import { TALISMAN_TYPES } from '../holdings/state.js';
import { lessDivinePower } from '../research/events.js';
import { recordedEffect } from '../spells/events.js';
import { garbled } from '../spells/garbling.js';
import { Spell } from '../spells/spell.js';
import { Throw } from '../throws.js';

export const TrinketUsed = defineEvent(
  'TrinketUsed',
  'The character worked a ceremony from a trinket, well or ill.',
  {
    ...named,
    spell: idOf(Spell),
    outcome: oneOf(['success', 'failure']),
    garbled,
    effectLevel: Type.Integer(),
    effect: recordedEffect,
  },
  {
    shownTo: { owner: ['item', 'name', 'spell', 'outcome', 'garbled', 'effectLevel', 'effect'] },
    tell: ({ name, spell, outcome, garbled, effectLevel }, words) =>
      outcome === 'success'
        ? `${words.subject} worked ${words.name(Spell, spell)} from ${name} at level ${effectLevel}.`
        : `${words.subject} ${garbled ? 'garbled' : 'was interrupted in working'} ${words.name(Spell, spell)} from ${name}.`,
    tally: ({ outcome }) => ({ trinketsUsed: { [outcome]: 1 } }),
  },
);

export const TrinketTaintChecked = defineEvent(
  'TrinketTaintChecked',
  'The character rolled against corruption, for storing black magic.',
  { spell: idOf(Spell), roll: Type.Integer(), corrupts: Type.Boolean() },
  {
    shownTo: { owner: ['spell', 'roll', 'corrupts'] },
    tell: ({ spell, roll, corrupts }, words) =>
      `${words.subject} rolled ${roll} against the taint of storing ${words.name(Spell, spell)}, and was ${corrupts ? 'not ' : ''}spared.`,
  },
);

export const TalismanReport = Type.Object({
  outcome: oneOf(['success', 'failure']),
  ...Throw.properties,
  roll: Type.Integer(),
  bonus: quantity('modifier'),
  types: Type.Array(oneOf(TALISMAN_TYPES)),
  duration: quantity('span'),
  divinePower: Type.Optional(
    quantity('gp', { description: 'The gp of it that the work takes, used or not' }),
  ),
  cost: quantity('gp', {
    description: 'The gp to take from the purse, components that were not held included',
  }),
});

export const TalismanAttempted = defineEvent(
  'TalismanAttempted',
  'The character finished work on a talisman, well or ill.',
  TalismanReport.properties,
  {
    shownTo: {
      owner: [
        'outcome',
        'target',
        'modifiers',
        'needed',
        'roll',
        'bonus',
        'types',
        'duration',
        'divinePower',
        'cost',
      ],
    },
    tell: ({ outcome, bonus, roll, needed, cost }, { subject }) =>
      `${subject} ${outcome === 'success' ? 'completed' : 'failed at'} a ${signed(bonus)} talisman for ${cost} gp, rolling ${roll} against ${needed}.`,
    tally: ({ outcome }) => ({ talismans: { [outcome]: 1 } }),
  },
);

export const craftsReducers = [
  on(TrinketUsed, (maker: Character) => maker),
  on(TrinketTaintChecked, (maker: Character) => maker),
  on(TalismanAttempted, (maker: Character, data) => lessDivinePower(maker, data)),
];
