import { defineEvent, on, oneOf } from '@leyline/kernel';
import { Lair, type Place } from '../place.js';
import { SOURCES } from '../power.js';

export const LairEmpowered = defineEvent(
  'LairEmpowered',
  'A ritual raised the place a rank in one source, or past supreme gave it a gate.',
  Lair.properties,
  {
    shownTo: { everyone: ['source', 'rank', 'gate'] },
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
  {
    shownTo: { everyone: ['source'] },
    tell: ({ source }, { subject }) => `A cataclysm of ${source} struck the land around ${subject}.`,
  },
);

export const lairReducers = [
  on(LairEmpowered, (place: Place, { source, rank, gate }) => ({
    ...place,
    lairs: [...(place.lairs ?? []).filter((lair) => lair.source !== source), { source, rank, gate }],
  })),
  on(CataclysmStruck, (place: Place) => place),
];
