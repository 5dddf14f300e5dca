import { because, defineEvent, idOf, on, oneOf, pickFields, quantity, term } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { KnownSpell, type Character } from '../characters/character.js';
import { SHADES, SPELL_TYPES } from '../words/magic.js';
import { CastingReport } from './descriptions/index.js';
import { Doing } from './doing/doing.js';
import { Spell } from './spell.js';

export const SpellFacts = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  shade: oneOf(SHADES),
  types: Type.Array(oneOf(SPELL_TYPES)),
  ...Type.Partial(Doing).properties,
});
const FACTS = ['name', 'level', 'shade', 'types', 'effects', 'leftToJudge'] as const;

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  SpellFacts.properties,
  {
    shownTo: { everyone: FACTS },
    tell: ({ level, shade }, { subject }) => `${subject} was defined as ${shade} magic of level ${level}.`,
  },
);

export const SpellUpdated = defineEvent(
  'SpellUpdated',
  'The Judge corrected these parts of a spell of the world’s own.',
  { ...Type.Partial(SpellFacts).properties, reason: Type.String() },
  {
    shownTo: { everyone: FACTS },
    tell: ({ reason }, { subject }) => `The Judge corrected ${subject}${because(reason)}.`,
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

export const SpellUse = Type.Object({
  spell: idOf(Spell),
  option: Type.Optional(term({ description: 'Where each is counted apart' })),
  until: quantity('moment', { description: 'When it stops counting against the limit' }),
});

export const SpellUseCounted = defineEvent(
  'SpellUseCounted',
  'A spell with a limit of use took effect.',
  SpellUse.properties,
  {
    shownTo: { owner: ['spell', 'option', 'until'] },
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
  on(SpellUseCounted, (character: Character, counted, time) => ({
    ...character,
    recentUses: [...character.recentUses.filter((use) => use.until > time), pickFields(SpellUse, counted)],
  })),
];
