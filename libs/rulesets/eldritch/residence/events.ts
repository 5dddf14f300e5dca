import { because, defineEvent, idOf, nullable, on } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Place } from '../places/place.js';
import { Residence, Sway } from '../places/residents.js';
import { under } from './exposure.js';

export const ResidenceBegan = defineEvent(
  'ResidenceBegan',
  'The character now resides in a place.',
  {
    ...Residence.properties,
    influence: nullable(Sway),
  },
  {
    shownTo: { owner: ['place', 'zone', 'influence'] },
    tell: ({ place, zone }, words) =>
      `${words.subject} took up residence in ${zone === 'fringe' ? 'the fringe of ' : ''}${words.name(Place, place)}.`,
  },
);

export const ResidenceEnded = defineEvent(
  'ResidenceEnded',
  'The character left a place.',
  {
    place: idOf(Place),
  },
  {
    shownTo: { owner: ['place'] },
    tell: ({ place }, words) => `${words.subject} left ${words.name(Place, place)}.`,
  },
);

export const ExposureChanged = defineEvent(
  'ExposureChanged',
  'The place changed around its resident.',
  {
    place: idOf(Place),
    influence: nullable(Sway),
  },
  {
    shownTo: { owner: ['place', 'influence'] },
    tell: ({ place, influence }, words) =>
      influence
        ? `${words.name(Place, place)} began to ${influence.of === 'sinkhole' ? 'corrupt' : 'cleanse'} ${words.subject} by a point every ${words.span(influence.period)}.`
        : `${words.name(Place, place)} ceased to work on ${words.subject}.`,
  },
);

export const ExposurePaused = defineEvent(
  'ExposurePaused',
  'No place works on the character for now.',
  {
    reason: Type.Optional(Type.String()),
  },
  {
    shownTo: { owner: [] },
    tell: ({ reason }, { subject }) =>
      `The Judge stopped places from working on ${subject}${because(reason)}.`,
  },
);

export const ExposureResumed = defineEvent(
  'ExposureResumed',
  'Places work on the character again.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `The Judge let places work on ${subject} again.`,
  },
);

export const residenceReducers = [
  on(ResidenceBegan, (character: Character, { place, zone, influence }, time) => ({
    ...character,
    residence: { place, zone },
    exposure: under(influence, character.exposure, time),
  })),
  on(ResidenceEnded, (character: Character, _, time) => ({
    ...character,
    residence: null,
    exposure: under(null, character.exposure, time),
  })),
  on(ExposureChanged, (character: Character, { influence }, time) => ({
    ...character,
    exposure: under(influence, character.exposure, time),
  })),
  on(ExposurePaused, (character: Character) => ({
    ...character,
    exposure: { ...character.exposure, paused: true },
  })),
  on(ExposureResumed, (character: Character) => ({
    ...character,
    exposure: { ...character.exposure, paused: false },
  })),
];
