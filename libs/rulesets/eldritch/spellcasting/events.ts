import { defineEvent, hinted, idOf, nullable, on, oneOf, quantity, range } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Place } from '../places/place.js';
import { recordedEffect } from '../spells/events.js';
import { garbled } from '../spells/garbling.js';
import { Spell } from '../spells/spell.js';
import { HIGHEST_CEREMONY } from '../words/magic.js';

export const CastingReport = Type.Object({
  outcome: oneOf(['success', 'failure'], {
    description: 'A casting fails only if it is interrupted or garbled',
  }),
  garbled,
  spell: idOf(Spell),
  reversed: Type.Boolean(),
  slot: Type.Integer({ description: 'The level of the slot that it spent' }),
  slotsLeft: Type.Integer({ description: 'Of that level' }),
  effectLevel: hinted(Type.Integer(), { title: 'Level of effect' }),
  duration: quantity('span', { description: 'The seconds that casting takes' }),
  place: nullable(idOf(Place)),
});
export type CastingReport = Static<typeof CastingReport>;

export const SpellCast = defineEvent(
  'SpellCast',
  'The character spent a slot on a spell.',
  { ...CastingReport.properties, effect: recordedEffect },
  {
    shownTo: {
      owner: [
        'outcome',
        'garbled',
        'spell',
        'reversed',
        'slot',
        'slotsLeft',
        'effectLevel',
        'duration',
        'place',
        'effect',
      ],
    },
    tell({ outcome, garbled, spell, reversed, slot, effectLevel }, words) {
      const name = `${reversed ? 'the reverse of ' : ''}${words.name(Spell, spell)}`;
      return outcome === 'success'
        ? `${words.subject} cast ${name} at level ${effectLevel}.`
        : `${words.subject} ${garbled ? 'garbled' : 'was interrupted in casting'} ${name}, and lost a slot of level ${slot}.`;
    },
    tally: ({ outcome }) => ({ castings: { [outcome]: 1 } }),
  },
);

export const castingReducers = [
  on(SpellCast, (character: Character, { slot }) => ({
    ...character,
    slotsSpent: range(1, HIGHEST_CEREMONY).map(
      (level) => (character.slotsSpent?.[level - 1] ?? 0) + (level === slot ? 1 : 0),
    ),
  })),
];
