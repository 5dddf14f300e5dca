import { defineEvent, idOf, Modifier, on, oneOf } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { used } from '../day/today.js';
import { Spell } from '../spells/spell.js';
import { Spirit } from './service.js';

export const SpiritBound = defineEvent(
  'SpiritBound',
  'A vaudin came to terms with a task spirit.',
  { spirit: Spirit },
  {
    shownTo: { owner: ['spirit'] },
    tell: ({ spirit: { name, spellLevel, hitDice } }, { subject }) =>
      `${subject} bound ${name}, a task spirit of ${hitDice} HD, for spells up to level ${spellLevel}.`,
  },
);

export const SpiritReleased = defineEvent(
  'SpiritReleased',
  'A task spirit left the vaudin’s service.',
  { spirit: Type.String() },
  {
    shownTo: { owner: ['spirit'] },
    tell: ({ spirit }, { subject }) => `${spirit} left ${subject}’s service.`,
  },
);

export const Tasking = Type.Object({
  outcome: oneOf(['success', 'failure']),
  spirit: Type.String(),
  spell: idOf(Spell),
  dc: Type.Integer(),
  roll: Type.Integer(),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
  casterLevel: Type.Integer(),
  casts: Type.Integer({ description: 'Today’s, with this one' }),
});

export const SpiritTasked = defineEvent(
  'SpiritTasked',
  'A vaudin asked a task spirit for its one spell of the day.',
  Tasking.properties,
  {
    shownTo: {
      owner: ['outcome', 'spirit', 'spell', 'dc', 'roll', 'modifiers', 'total', 'casterLevel', 'casts'],
    },
    tell: ({ outcome, spirit, spell, dc, total }, words) =>
      `${spirit} ${outcome === 'success' ? 'cast' : 'would not cast'} ${words.name(Spell, spell)} for ${words.subject}, on Diplomacy of ${total} against DC ${dc}.`,
  },
);

export const spiritReducers = [
  on(SpiritBound, (character: Character, { spirit }) => ({
    ...character,
    spirits: [...character.spirits, spirit],
  })),
  on(SpiritReleased, (character: Character, { spirit }) => ({
    ...character,
    spirits: character.spirits.filter(({ name }) => name !== spirit),
  })),
  on(SpiritTasked, (character: Character, { spirit, spell, casts }, time) => ({
    ...character,
    spirits: character.spirits.map((each) =>
      each.name === spirit ? { ...each, task: { spell, casts } } : each,
    ),
    today: used(character.today, time),
  })),
];
