import { defineEvent, idOf, nullable, on, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../../characters/character.js';
import { Throw } from '../../throws.js';
import { Lair, Place } from '../place.js';
import { SOURCES } from '../power.js';

export const LairRitual = Type.Object({
  outcome: oneOf(['success', 'failure']),
  ...Throw.properties,
  roll: Type.Integer(),
  place: nullable(idOf(Place)),
  source: oneOf(SOURCES),
  cost: Type.Integer({ description: 'In gp' }),
  duration: Type.Integer(),
});
export type LairRitual = Static<typeof LairRitual>;

export const LairRitualPerformed = defineEvent(
  'LairRitualPerformed',
  'The character came to the end of Lair of Power.',
  LairRitual.properties,
  {
    tell: ({ outcome, source, roll, needed }, { subject }) =>
      `${subject} ${outcome === 'success' ? 'completed' : 'failed at'} Lair of Power for ${source}, rolling ${roll} against ${needed}.`,
  },
);

export const LairEmpowered = defineEvent(
  'LairEmpowered',
  'A ritual raised the place a rank in one source, or past supreme gave it a gate.',
  Lair.properties,
  {
    tell: ({ source, rank, gate }, { subject }) =>
      gate
        ? `A lasting gate to the sphere of ${source} opened in ${subject}.`
        : `A ritual made ${subject} a ${rank} place of ${source}.`,
  },
);

export const CataclysmStruck = defineEvent(
  'CataclysmStruck',
  'A ritual overreached, and ruin fell on the hex around the place.',
  { source: oneOf(SOURCES) },
  { tell: ({ source }, { subject }) => `A cataclysm of ${source} struck the land around ${subject}.` },
);

export const lairReducers = [
  on(LairEmpowered, (place: Place, { source, rank, gate }) => ({
    ...place,
    lairs: [...(place.lairs ?? []).filter((lair) => lair.source !== source), { source, rank, gate }],
  })),
  on(CataclysmStruck, (place: Place) => place),
];

export const lairRitualReducers = [on(LairRitualPerformed, (character: Character) => character)];
