import { counted, defineEvent, idOf, nullable, objectShowing, on, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { ALIGNMENTS, type Character } from '../characters/character.js';
import { CONDITION_KINDS, NATURES } from '../conditions/natures.js';
import { Place } from '../places/place.js';
import { SOURCES } from '../places/power.js';
import { Spell } from '../spells/spell.js';

export const RemedyFailed = defineEvent(
  'RemedyFailed',
  'A spell did not end a condition that a stronger caster had laid.',
  { spell: idOf(Spell), kind: oneOf(CONDITION_KINDS), percent: Type.Integer(), roll: Type.Integer() },
  {
    shownTo: { owner: ['spell', 'kind', 'percent', 'roll'] },
    tell: ({ spell, kind, percent, roll }, words) =>
      `${words.name(Spell, spell)} left ${words.subject} ${NATURES[kind].told}, on a roll of ${roll} against ${percent}%.`,
  },
);

export const DeathDefied = defineEvent(
  'DeathDefied',
  'The character was felled, and rose again with whatever the Mortal Wounds table gives.',
  {
    rolls: Type.Array(Type.Integer(), { description: 'The d20 with the caster’s level, and the d6' }),
    hitPoints: Type.Integer(),
    cause: oneOf(['spell']),
  },
  {
    shownTo: { owner: ['rolls', 'hitPoints', 'cause'] },
    tell: ({ rolls, hitPoints }, { subject }) =>
      `${subject} rose again with ${counted(hitPoints, 'hit point')}, and a mortal wound of ${rolls.join(' and ')}.`,
  },
);

export const Atoned = defineEvent(
  'Atoned',
  'The character stayed pure for as long as an atonement asked.',
  { alignment: nullable(oneOf(ALIGNMENTS), { description: 'The one regained, if any' }) },
  {
    shownTo: { owner: ['alignment'] },
    tell: ({ alignment }, { subject }) =>
      `${subject} completed an atonement${alignment === null ? '' : `, and was ${alignment} again`}.`,
    tally: ({ alignment }) => ({ atonements: 1, ...(alignment && { alignment }) }),
  },
);

export const Finding = objectShowing(['place', 'source', 'miles', 'direction'], {
  place: idOf(Place),
  source: oneOf(SOURCES),
  miles: nullable(Type.Integer(), { description: 'Null unless LocatePlace has placed it and the caster' }),
  direction: nullable(Type.String()),
});
export type Finding = Static<typeof Finding>;

export const PlaceSought = defineEvent(
  'PlaceSought',
  'The character sensed the most potent place of power in range, if there was one.',
  { found: nullable(Finding) },
  {
    shownTo: { owner: ['found'] },
    tell({ found }, words) {
      if (!found) return `${words.subject} sensed no place of power.`;
      const { place, miles, direction } = found;
      const way =
        miles === null || direction === null ? '' : `, ${counted(miles, 'mile')} to the ${direction}`;
      return `${words.subject} sensed the power of ${words.name(Place, place)}${way}.`;
    },
  },
);

export const effectReducers = [
  on(RemedyFailed, (character: Character) => character),
  on(PlaceSought, (character: Character) => character),
  on(DeathDefied, (character: Character, { hitPoints }) => ({ ...character, hitPoints })),
  on(Atoned, (character: Character, { alignment }) => {
    const { formerAlignment, ...restored } = character;
    return { ...(alignment ? { ...restored, alignment } : character), atonedAtLevel: character.level };
  }),
];
