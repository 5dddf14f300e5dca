import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  nullable,
  oneBandEach,
  oneOf,
  oneRowEach,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { ACKS_SRD, CHAPTER, HANDBOOK_SRD } from '../book.js';
import { ALIGNMENTS } from '../words/creatures.js';
import { ELEMENTS } from '../words/magic.js';
import { MEANS } from './place.js';
import { RANKS, SOURCES } from './power.js';

const LARGEST_SPAN_DIE = 100;

/** One die's worth of a unit of time. */
const RolledSpan = closedObject({
  die: integerBetween(1, LARGEST_SPAN_DIE),
  unit: oneOf(['rounds', 'turns', 'hours', 'days', 'weeks', 'months']),
});

const oneForEachRank = oneRowEach('rank', RANKS);

export const CORPSE_RISING = defineTable({
  id: 'corpse-rising',
  provenance: 'printed',
  source: `${CHAPTER}, Sinkholes of Evil`,
  row: closedObject({
    rank: oneOf(RANKS),
    percent: hinted(integerBetween(0, 100), { unit: 'percent' }),
    after: RolledSpan,
  }),
  rows: [
    { rank: 'minor', percent: 10, after: { die: 12, unit: 'months' } },
    { rank: 'major', percent: 20, after: { die: 4, unit: 'days' } },
    { rank: 'supreme', percent: 80, after: { die: 4, unit: 'rounds' } },
  ],
  fault: oneForEachRank,
});

export const INCURSIONS = defineTable({
  id: 'elemental-incursions',
  provenance: 'public',
  source: HANDBOOK_SRD,
  // One event holds every check up to the first that succeeds, so the chance has a floor.
  row: closedObject({
    rank: oneOf(RANKS),
    percent: hinted(integerBetween(5, 100), { unit: 'percent' }),
    everyDays: integerBetween(1, LARGEST_SPAN_DIE),
    stay: nullable(RolledSpan),
  }),
  rows: [
    { rank: 'minor', percent: 10, everyDays: 12, stay: { die: 4, unit: 'days' } },
    { rank: 'major', percent: 20, everyDays: 12, stay: { die: 4, unit: 'weeks' } },
    { rank: 'supreme', percent: 80, everyDays: 12, stay: null },
  ],
  fault: oneForEachRank,
});

export const ABATEMENTS = defineTable({
  id: 'blessings-and-banes',
  provenance: 'public',
  source: `${CHAPTER}, Cleansing Sinkholes; the duration of Bless from the ${ACKS_SRD}, Chapter05.md`,
  row: closedObject({
    means: oneOf(MEANS),
    diameter: hinted(integerBetween(1, 10_000), { unit: 'feet' }),
    turns: hinted(integerBetween(1, 100_000), { unit: 'turns' }),
  }),
  rows: [
    { means: 'spell', diameter: 100, turns: 6 },
    { means: 'water', diameter: 10, turns: 6 },
  ],
  fault: oneRowEach('means', MEANS),
});

export const SIZES = ['small', 'large', 'huge'] as const;
export const SIZE_DIE = 6;

export const PLACE_SIZES = defineTable({
  id: 'place-sizes',
  provenance: 'printed',
  source: `${CHAPTER}, Places of Elemental Power`,
  row: closedObject({
    size: oneOf(SIZES),
    from: integerBetween(1, SIZE_DIE),
    to: integerBetween(1, SIZE_DIE),
    squareFeetPerPip: integerBetween(1, 1e10),
  }),
  rows: [
    { size: 'small', from: 1, to: 3, squareFeetPerPip: 500 },
    { size: 'large', from: 4, to: 5, squareFeetPerPip: 50_000 },
    { size: 'huge', from: 6, to: 6, squareFeetPerPip: 5_000_000 },
  ],
  fault: (rows) => oneRowEach('size', SIZES)(rows) ?? oneBandEach(1, SIZE_DIE, rows),
});

export const LAIR_REQUIREMENTS = defineTable({
  id: 'lair-requirements',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    source: oneOf(SOURCES),
    alignment: Type.Optional(oneOf(ALIGNMENTS)),
    leastWeaknesses: Type.Optional(integerBetween(0, 100)),
    mostWeaknesses: Type.Optional(integerBetween(0, 100)),
    spellsUpToLevel: Type.Optional(integerBetween(0, 9)),
  }),
  rows: [
    { source: 'law', alignment: 'lawful', mostWeaknesses: 0 },
    { source: 'chaos', alignment: 'chaotic', leastWeaknesses: 5 },
    ...ELEMENTS.map((source) => ({ source, spellsUpToLevel: 6 })),
  ],
  fault: oneRowEach('source', SOURCES),
});

/** The dice of a command that may leave a corpse in a worse sinkhole than it has known, or an elemental place empty. */
export const PLACE_ROLLS = {
  rising: { title: 'Corpse rises', sides: 100, rare: true },
  risingTime: { title: 'Time until it rises', sides: LARGEST_SPAN_DIE, rare: true },
  incursion: { title: 'Elemental incursion', sides: 100, rare: true },
  incursionDays: { title: 'Days until the incursion', sides: LARGEST_SPAN_DIE, rare: true },
};
