import { defineEvent, idOf, on, oneOf } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { KnownSpell, type Character } from '../characters/character.js';
import { SHADES, SPELL_TYPES } from '../words/magic.js';
import { CastingReport } from './descriptions/index.js';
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
  {
    shownTo: { everyone: ['name', 'level', 'shade', 'types'] },
    tell: ({ level, shade }, { subject }) => `${subject} was defined as ${shade} magic of level ${level}.`,
  },
);

export const SpellLearned = defineEvent(
  'SpellLearned',
  'A spell joined the repertoire.',
  KnownSpell.properties,
  {
    shownTo: { owner: ['spell', 'level'] },
    tell: ({ spell }, words) => `${words.subject} learned ${words.name(Spell, spell)}.`,
  },
);

export const SpellUseCounted = defineEvent(
  'SpellUseCounted',
  'A spell with a limit of use took effect.',
  { spell: idOf(Spell), until: Type.Integer({ description: 'When it stops counting against the limit' }) },
  {
    shownTo: { owner: ['spell', 'until'] },
    tell: ({ spell, until }, words) =>
      `${words.subject} spent a use of ${words.name(Spell, spell)} until ${words.date(until)}.`,
  },
);

/** The field `effect` of the event of a working that succeeded. */
export const recordedEffect = Type.Optional(CastingReport);

export const SpellTookEffect = defineEvent(
  'SpellTookEffect',
  'What a spell did, where no event of its working says so.',
  { spell: idOf(Spell), effect: CastingReport },
  {
    shownTo: { owner: ['spell', 'effect'] },
    tell: ({ effect }, { subject }) => `${effect.name} took effect for ${subject} at level ${effect.level}.`,
  },
);

export const repertoireReducers = [
  on(SpellTookEffect, (character: Character) => character),
  on(SpellLearned, (character: Character, { spell, level }) => ({
    ...character,
    repertoire: [...character.repertoire, { spell, level }],
    ...(character.lostSpells && { lostSpells: character.lostSpells.filter((lost) => lost.spell !== spell) }),
  })),
  on(SpellUseCounted, (character: Character, { spell, until }, time) => ({
    ...character,
    recentUses: [...character.recentUses.filter((use) => use.until > time), { spell, until }],
  })),
];
