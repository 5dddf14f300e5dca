import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  nullable,
  objectShowing,
  oneKeyEach,
  oneOf,
  oneRowEach,
  rowWhere,
  Word,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CHAPTER, HANDBOOK_SRD } from '../book.js';
import { ELEMENTS } from '../words/magic.js';

export const SOURCES = ['chaos', 'law', ...ELEMENTS] as const;
export type Source = (typeof SOURCES)[number];

export const RANKS = ['minor', 'major', 'supreme'] as const;
export type Rank = (typeof RANKS)[number];

export const Power = objectShowing(['source', 'rank'], { source: oneOf(SOURCES), rank: oneOf(RANKS) });
export type Power = Static<typeof Power>;

/** A rank as a number, from 0 for none to 3 for supreme. */
export function strengthOf(rank: Rank | null | undefined): number {
  return rank ? RANKS.indexOf(rank) + 1 : 0;
}

export const TURNINGS = ['normal', 'forbidden', 'automatic'] as const;

const PowerRow = closedObject({
  ...Power.properties,
  throwBonus: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
  bonusForAnyMagic: Type.Optional(Type.Boolean({ description: 'Not only for the magic that it favours' })),
  favouredLevels: integerBetween(-14, 14),
  opposedLevels: integerBetween(-14, 14),
  healingSteps: Type.Optional(integerBetween(0, 10)),
  pointEvery: nullable(oneOf(['week', 'month', 'season']), { description: 'For chaos and law' }),
  turning: Type.Optional(oneOf(TURNINGS, { description: 'Of undead, by the Lawful' })),
  turningLevels: Type.Optional(integerBetween(-14, 14)),
  natives: Type.Optional(
    closedObject({
      combatBonus: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
      hitPointsPerDie: integerBetween(0, 20),
      hitDiceFactor: integerBetween(1, 10),
    }),
  ),
});

export type PowerEffects = Static<typeof PowerRow> & {
  /** The other powers of a lair that has several. */
  readonly stacked?: readonly PowerEffects[];
};

const minor = { rank: 'minor', throwBonus: 1, favouredLevels: 2, opposedLevels: 0 } as const;
const major = { rank: 'major', throwBonus: 2, favouredLevels: 2, opposedLevels: 0 } as const;
const supreme = { rank: 'supreme', throwBonus: 3, favouredLevels: 2, opposedLevels: -2 } as const;

export const NO_NATIVES = { combatBonus: 0, hitPointsPerDie: 0, hitDiceFactor: 1 };
const natives = { combatBonus: 2, hitPointsPerDie: 2, hitDiceFactor: 2 };

export const PLACES_OF_POWER = defineTable({
  id: 'places-of-power',
  provenance: 'printed',
  source: `${CHAPTER}, Places of Power`,
  row: PowerRow,
  rows: [
    { source: 'chaos', ...minor, pointEvery: 'season' },
    { source: 'chaos', ...major, pointEvery: 'month', turningLevels: -4 },
    { source: 'chaos', ...supreme, pointEvery: 'week', turning: 'forbidden', natives },
    { source: 'law', ...minor, healingSteps: 1, pointEvery: 'season' },
    { source: 'law', ...major, healingSteps: 2, pointEvery: 'month', turningLevels: 4 },
    {
      source: 'law',
      ...supreme,
      healingSteps: 3,
      pointEvery: 'week',
      bonusForAnyMagic: true,
      turning: 'automatic',
    },
    ...ELEMENTS.flatMap((source) =>
      [minor, major, { ...supreme, natives }].map((rank) => ({ source, ...rank, pointEvery: null })),
    ),
  ],
  fault: (rows) =>
    oneKeyEach(
      'the power',
      SOURCES.flatMap((source) => RANKS.map((rank) => `${rank} ${source}`)),
      rows.map(({ source, rank }) => `${rank} ${source}`),
    ),
});

export const PLACE_NAMES = defineTable({
  id: 'place-of-power-names',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({ source: oneOf(SOURCES), minor: Word, major: Word, supreme: Word }),
  rows: [
    { source: 'chaos', minor: 'shadowed', major: 'blighted', supreme: 'forsaken' },
    { source: 'law', minor: 'illuminated', major: 'hallowed', supreme: 'sacrosanct' },
    { source: 'air', minor: 'gusting', major: 'roaring', supreme: 'howling' },
    { source: 'earth', minor: 'resilient', major: 'enduring', supreme: 'unbreakable' },
    { source: 'fire', minor: 'smoldering', major: 'flaming', supreme: 'blazing' },
    { source: 'water', minor: 'azure', major: 'cerulean', supreme: 'ultramarine' },
  ],
  fault: oneRowEach('source', SOURCES),
});

export function effectsOf({ source, rank }: Power, rules: WorldRules): PowerEffects {
  return rowWhere(rules.table(PLACES_OF_POWER), (row) => row.source === source && row.rank === rank);
}

export function kindOf(power: Power | null, rules: WorldRules): string | null {
  return power && rowWhere(rules.table(PLACE_NAMES), ({ source }) => source === power.source)[power.rank];
}
