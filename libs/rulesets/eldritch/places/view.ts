import {
  defineCollection,
  facet,
  hinted,
  idOf,
  nullable,
  objectShowing,
  oneOf,
  quantity,
  term,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Standing } from './events.js';
import { modifiersIn, ZoneModifiers } from './modifiers.js';
import {
  Abatement,
  ALTAR_ALIGNMENTS,
  Corpse,
  Darkness,
  Elementals,
  Incursion,
  Lair,
  Place,
  type Presence,
} from './place.js';
import { kindOf, PLACE_NAMES, RANKS, SOURCES } from './power.js';
import { shrinesNeeded, standingOf, yearlyChance } from './sources.js';
import { coreArea } from './zones.js';

const Prospects = Type.Object({
  tookHold: Type.Boolean(),
  yearlyChance: quantity('percent', { description: 'In percent' }),
  nextRollAt: hinted(nullable(quantity('moment')), { title: 'Next roll' }),
});

export const PlaceView = objectShowing(
  [
    'id',
    'name',
    'area',
    'kind',
    'power',
    'fringe',
    'coreArea',
    'byFiat',
    'hidden',
    'altars',
    'dead',
    'creatures',
    'darkness',
    'modifiers',
    'smashedAltars',
    'shrines',
    'abatements',
    'corpses',
    'undead',
    'occupied',
    'elementals',
    'lairs',
  ],
  {
    id: idOf(Place),
    name: term(),
    area: quantity('square feet', { description: 'In square feet' }),
    ...Standing.properties,
    fringe: Standing,
    coreArea: quantity('square feet', { description: 'The square feet in which every source overlaps' }),
    byFiat: hinted(Type.Boolean(), { title: 'By the Judge’s decree' }),
    hidden: Type.Boolean(),
    altars: Type.Object({ lawful: quantity('gp'), chaotic: quantity('gp') }, { description: 'In gp' }),
    dead: Type.Object({ count: Type.Integer(), ...Prospects.properties }),
    creatures: Type.Object({ hitDice: Type.Integer(), ...Prospects.properties }),
    darkness: Type.Array(Darkness, { description: 'Of the undead that mishaps have brought' }),
    modifiers: Type.Object({ core: ZoneModifiers, fringe: ZoneModifiers }),
    smashedAltars: Type.Array(oneOf(ALTAR_ALIGNMENTS)),
    shrines: Type.Object({ value: quantity('gp'), needed: quantity('gp') }, { description: 'In gp' }),
    abatements: Type.Array(Abatement, { description: 'The blessings and banes on it' }),
    corpses: Type.Array(Corpse),
    undead: Type.Integer({ description: 'Corpses that have risen, and are still here' }),
    occupied: Type.Boolean({ description: 'By creatures that have no sheet' }),
    elementals: Type.Array(Elementals),
    incursions: Type.Array(Incursion, { description: 'Those that will come if the place is empty' }),
    lairs: Type.Array(Lair),
  },
);

export function placeView(place: Place, rules: WorldRules): Static<typeof PlaceView> {
  const { id, name, area, hidden, altars, dead, creatures } = place;
  const prospects = ({ amount, tookHold, nextRollAt }: Presence) => ({
    tookHold,
    yearlyChance: yearlyChance(amount, area),
    nextRollAt,
  });
  return {
    id,
    name,
    area,
    ...standingOf(place.core, rules),
    fringe: standingOf(place.fringe, rules),
    coreArea: coreArea(place),
    byFiat: place.fiat !== null,
    hidden,
    altars,
    dead: { count: dead.amount, ...prospects(dead) },
    creatures: { hitDice: creatures.amount, ...prospects(creatures) },
    darkness: [...(place.darkness ?? [])],
    modifiers: { core: modifiersIn(place, 'core', rules), fringe: modifiersIn(place, 'fringe', rules) },
    smashedAltars: [...(place.smashed ?? [])],
    shrines: { value: place.shrines ?? 0, needed: shrinesNeeded(dead.amount) },
    abatements: [...(place.abatements ?? [])],
    corpses: [...(place.corpses ?? [])],
    undead: place.undead ?? 0,
    occupied: place.occupied ?? false,
    elementals: [...(place.elementals ?? [])],
    incursions: [...(place.incursions ?? [])],
    lairs: [...(place.lairs ?? [])],
  };
}

const PRINTED_KINDS = PLACE_NAMES.rows.flatMap((names) => RANKS.map((rank) => names[rank]));

export const placeCollection = defineCollection(Place, {
  path: 'places',
  schema: PlaceView,
  presentation: {
    summary: ['kind', 'power.rank', 'power.source'],
    columns: ['kind', 'area'],
    effects: [{ list: 'abatements', source: ['against'] }],
    marks: [
      ['Sinkhole', 'bad', { 'power.source': 'chaos' }],
      ['Pinnacle', 'good', { 'power.source': 'law' }],
      ['Elemental', 'plain', { 'power.source': ['air', 'earth', 'fire', 'water'] }],
      ['Hidden', 'warn', { hidden: true }],
      ['Undead', 'bad', { undead: true }],
    ],
    watch: ['undead', 'corpses.length', 'elementals.length'],
    turningPoints: [
      { title: 'Is shadowed by its dead', tone: 'bad', field: 'dead.tookHold', becomes: true },
      { title: 'Is illuminated by its creatures', tone: 'good', field: 'creatures.tookHold', becomes: true },
      { title: 'Corpses rise', tone: 'bad', field: 'undead', becomes: 'higher' },
      { title: 'Elementals arrive', tone: 'warn', field: 'elementals.length', becomes: 'higher' },
    ],
  },
  view: placeView,
  facets: [
    facet.sortable('name'),
    facet.sortable('area'),
    {
      name: 'kind',
      of: ({ core }, rules) => kindOf(core, rules),
      filters: [{ name: 'kind', takes: PRINTED_KINDS }],
    },
    { name: 'source', of: ({ core }) => core?.source ?? null, filters: [{ name: 'source', takes: SOURCES }] },
    { name: 'rank', of: ({ core }) => core?.rank ?? null, filters: [{ name: 'rank', takes: RANKS }] },
  ],
});
