import { defineEvent, oneOf, on } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { KnownSpell, type Character } from '../characters/character.js';
import { SHADES, SPELL_TYPES } from './list/index.js';
import { Spell } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  {
    name: Type.String(),
    level: Type.Integer(),
    shade: oneOf(SHADES),
    types: Type.Array(oneOf(SPELL_TYPES)),
  },
  { tell: ({ level, shade }, { subject }) => `${subject} was defined as ${shade} magic of level ${level}.` },
);

export const SpellLearned = defineEvent(
  'SpellLearned',
  'A spell joined the repertoire.',
  KnownSpell.properties,
  { tell: ({ spell }, words) => `${words.subject} learned ${words.name(Spell, spell)}.` },
);

export const repertoireReducers = [
  on(SpellLearned, (character: Character, { spell, level }) => ({
    ...character,
    repertoire: [...character.repertoire, { spell, level }],
  })),
];
