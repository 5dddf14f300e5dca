import { defineEvent, idOf, inWords, on, oneOf, term, type Reducer } from '@leyline/kernel/public';
import { withEffect, withoutEffect } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { SpellEffect, type Borne } from '../sheet/effect.js';
import { Spell } from '../spells/spell.js';
import { withBehaviour } from './upcasts.js';

export const EffectBegan = defineEvent(
  'EffectBegan',
  'The character bears a spell.',
  { effect: SpellEffect },
  {
    shownTo: { owner: ['effect'] },
    upcasts: [withBehaviour],
    tell({ effect: { spell, until, caught } }, words) {
      const end = until === null ? '' : `, until ${words.date(until)}`;
      return `${words.subject} ${caught ? 'was caught in' : 'came under'} ${words.name(Spell, spell)}${end}.`;
    },
  },
);

export const EffectChanged = defineEvent(
  'EffectChanged',
  'A spell that the character bears took a step of its course, or spent some of its pool.',
  {
    number: Type.Integer(),
    spell: idOf(Spell),
    course: SpellEffect.properties.course,
    pool: SpellEffect.properties.pool,
  },
  {
    shownTo: { owner: ['number', 'spell', 'course', 'pool'] },
    tell: ({ spell, pool }, words) =>
      `The ${words.name(Spell, spell)} on ${words.subject} ${pool === undefined ? 'ran on' : `had ${pool} left`}.`,
  },
);

const ENDINGS = ['expired', 'ended', 'used', 'replaced', 'dispelled', 'resisted', 'broken'] as const;
export type EffectEnding = (typeof ENDINGS)[number];

const ENDED_BY: Record<EffectEnding, string> = {
  expired: 'ran out',
  ended: 'was ended',
  used: 'was used up',
  replaced: 'gave way to a newer spell',
  dispelled: 'was dispelled',
  resisted: 'was thrown off',
  broken: 'was broken',
};

export const EffectEnded = defineEvent(
  'EffectEnded',
  'The character no longer bears a spell.',
  { number: Type.Integer(), spell: idOf(Spell), ending: oneOf(ENDINGS) },
  {
    shownTo: { owner: ['number', 'spell', 'ending'] },
    tell: ({ spell, ending }, words) =>
      `The ${words.name(Spell, spell)} on ${words.subject} ${ENDED_BY[ending]}.`,
    tally: ({ ending }) => (ending === 'expired' ? { effectsExpired: 1 } : undefined),
  },
);

export const HazardFaced = defineEvent(
  'HazardFaced',
  'Someone met a danger or a test of a spell that this character bears.',
  {
    spell: idOf(Spell),
    hazard: term(),
    damage: Type.Integer({ description: 'As rolled; 0 if avoided' }),
  },
  {
    shownTo: { owner: ['spell', 'hazard', 'damage'] },
    tell: ({ spell, hazard, damage }, words) =>
      `The ${words.name(Spell, spell)} on ${words.subject} came into play (${inWords(hazard)}${damage > 0 ? `, for ${damage} damage` : ''}).`,
  },
);

export const QuakeEnded = defineEvent(
  'QuakeEnded',
  'An earthquake ended with the character still trapped.',
  {
    swallowed: Type.Boolean(),
    duration: Type.Optional(Type.Integer({ description: 'Of the digging that will free it' })),
  },
  {
    shownTo: { owner: ['swallowed', 'duration'] },
    tell: ({ duration }, words) =>
      duration === undefined
        ? `The earth swallowed ${words.subject}, who is dead and lost.`
        : `${words.subject} lived through the earthquake, buried under ${words.span(duration)} of digging.`,
    tally: ({ swallowed }) => ({ swallowed }),
  },
);

export const DominationEnded = defineEvent(
  'DominationEnded',
  'The character’s mind is its own again.',
  { remembers: Type.Boolean() },
  {
    shownTo: { owner: ['remembers'] },
    tell: ({ remembers }, { subject }) =>
      `${subject} came to, remembering ${remembers ? 'everything' : 'only fragments'}.`,
  },
);

export const effectReducers: Reducer<Character>[] = [
  on(EffectBegan, (bearer: Character, { effect }) => withEffect<Borne, Character>(bearer, effect)),
  on(EffectChanged, (bearer: Character, { number, course, pool }) => ({
    ...bearer,
    effects: bearer.effects.map((each) =>
      each.number === number ? { ...each, ...(course && { course }), ...(pool && { pool }) } : each,
    ),
  })),
  on(EffectEnded, (bearer: Character, { number }) => withoutEffect(bearer, number)),
  on(HazardFaced),
  on(QuakeEnded, (victim: Character, { swallowed }) => ({ ...victim, dead: victim.dead || swallowed })),
  on(DominationEnded),
];
