import { defineEvent, idOf, nullable, on, oneOf, type Telling } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { Effect, PHASES, type Phase } from './effect.js';

const ENDS = ['expired', 'dismissed', 'countered', 'disturbed', 'ended'] as const;
export type End = (typeof ENDS)[number];

const which = { number: Type.Integer(), spell: idOf(Spell) };
const whose = (spell: string, words: Telling) => `${words.subject}’s ${words.name(Spell, spell)}`;

export const SpellDelayed = defineEvent(
  'SpellDelayed',
  'A spell will take effect a round late.',
  { effect: Effect },
  {
    shownTo: { owner: ['effect'] },
    tell: ({ effect }, words) => `${whose(effect.spell, words)} hung in the air for a round.`,
  },
);

export const SpellTookEffect = defineEvent(
  'SpellTookEffect',
  'A spell did its work, or began to.',
  { ...which, effect: nullable(Effect, { description: 'Null if nothing of it lasts' }) },
  {
    shownTo: { owner: ['number', 'spell', 'effect'] },
    tell: ({ spell, effect }, words) =>
      `${whose(spell, words)} took effect${effect?.element ? ` (${effect.element})` : ''}.`,
    tally: () => ({ spellsTookEffect: 1 }),
  },
);

const CHANGES: Record<Phase, string> = {
  delayed: 'was held back',
  active: 'answered to its caster again',
  gathering: 'began to gather',
  dim: 'left the field half dark',
  dark: 'left the field wholly dark',
  lingering: 'was broken, though the field stayed dark for a turn',
  lifting: 'began to lift, leaving the field half dark',
  hostile: 'turned on its conjurer',
  rampaging: 'turned on the nearest figure',
  drifting: 'began to drift at random',
};

export const SpellChanged = defineEvent(
  'SpellChanged',
  'A lasting spell entered another phase.',
  { ...which, phase: oneOf(PHASES), until: nullable(Type.Integer()) },
  {
    shownTo: { owner: ['number', 'spell', 'phase', 'until'] },
    tell: ({ spell, phase }, words) => `${whose(spell, words)} ${CHANGES[phase]}.`,
  },
);

export const SpellEnded = defineEvent(
  'SpellEnded',
  'A lasting spell is over.',
  { ...which, cause: oneOf(ENDS) },
  {
    shownTo: { owner: ['number', 'spell', 'cause'] },
    tell: ({ spell, cause }, words) =>
      `${whose(spell, words)} ${cause === 'expired' ? 'ran out' : `was ${cause}`}.`,
    tally: () => ({ spellsEnded: 1 }),
  },
);

function replacing(character: Character, number: number, effect: Effect | null): Character {
  const others = character.effects.filter((each) => each.number !== number);
  return { ...character, effects: effect ? [...others, effect] : others };
}

export const effectReducers = [
  on(SpellDelayed, (character: Character, { effect }) => replacing(character, effect.number, effect)),
  on(SpellTookEffect, (character: Character, { number, effect }) => replacing(character, number, effect)),
  on(SpellChanged, (character: Character, { number, phase, until }) => ({
    ...character,
    effects: character.effects.map((each) => (each.number === number ? { ...each, phase, until } : each)),
  })),
  on(SpellEnded, (character: Character, { number }) => replacing(character, number, null)),
];
