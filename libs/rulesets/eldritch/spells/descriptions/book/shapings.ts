import { days, hours, perLevel, turns } from '@leyline/mechanics';
import type { Description, Descriptions, Parts } from '../description.js';
import { BY_SIZE, later, LEVEL, negates, radius, volume } from '../notation.js';

function weaveSolid(
  material: string,
  range: number,
  cubicFeet: number,
  figures: Description['figures'] = {},
): Description {
  return {
    summary: `Remoulds ${material} that no one holds or stands on, as finely as the caster’s craft allows.`,
    range,
    duration: 'permanent',
    area: volume(cubicFeet),
    figures: { 'gp of construction done': 250, ...figures },
  };
}

// Ruling: the text bars those under 4 Hit Dice and burns those over. One of exactly 4 passes, and is hurt.
function weaveBarrier(summary: string, range: number): Description {
  return {
    summary,
    range,
    duration: turns(2),
    area: volume(100),
    figures: { 'least Hit Dice to pass': 4, 'damage for passing': later('1d6') },
  };
}

const sheet = (squareFeet: number, pounds: number): Parts => ({
  area: { shape: 'any', squareFeet },
  figures: { 'pounds of the heaviest creature that is safe': pounds },
});

export const SHAPINGS: Descriptions = {
  'circling-winds': {
    summary: 'A whirlwind around the unmoving caster stops small missiles and batters those who approach.',
    range: 0,
    duration: 'concentration',
    area: radius(10, 'sphere'),
    save: negates('paralysis', {
      situational: BY_SIZE,
      note: 'To push inside. One caught as it forms saves versus Blast to dive clear.',
    }),
    figures: {
      'Hit Dice of its attack': 2,
      'damage of its attack': later('1d8'),
      'feet of its reach': 5,
      'feet pushed back': 5,
    },
  },
  'ice-floe': {
    summary: 'Freezes a small raft, which the caster can steer by touch.',
    range: 'touch',
    duration: hours(8),
    area: { shape: 'block', length: 10, width: 10, height: 1 },
    figures: {
      'pounds borne by each cubic foot': 5,
      'feet moved each turn': 20,
      'Armor Class': 2,
      'structural hit points': 5,
    },
  },
  'ice-sheet': {
    summary: 'Freezes open water, wide and thin or small and thick.',
    range: 30,
    duration: 'permanent',
    figures: {
      'pounds borne in all': 75_000,
      'chance in 6 a round to break through, for each size too large': 1,
      'cold damage a round in the water': 1,
      'throw to keep one’s feet at combat speed': 2,
      'Armor Class': 2,
      'cubic feet to a structural hit point': 20,
    },
    choice: {
      of: 'Its thickness',
      usual: '4-inches',
      options: {
        '1-inch': sheet(180_000, 34),
        '4-inches': sheet(45_000, 400),
        '1-foot': sheet(15_000, 2000),
        '10-feet': sheet(1500, 32_000),
      },
    },
  },
  'ring-of-fire': {
    summary:
      'A low wall of flame rings the caster, and burns twice as badly the undead and creatures of cold.',
    range: 0,
    duration: turns(1),
    area: { shape: 'cylinder', radius: 20, height: 4 },
    save: negates('blast', { note: 'Only for one caught as it forms, to dive clear.' }),
    figures: {
      'least radius in feet': 5,
      'damage within 5 feet outside it': later('1d6'),
      'more damage for crossing it': later('2d6'),
    },
  },
  'shrouding-fog': {
    summary: 'Mist blinds all but the caster and those who see the invisible; it needs open air.',
    range: 0,
    duration: turns(LEVEL),
    area: { shape: 'cylinder', diameter: perLevel(10), height: 10 },
  },
  'vitriolic-infusion': {
    summary: 'Flasks of water become acid, to be thrown like burning oil.',
    range: 0,
    duration: days(1),
    figures: { flasks: 6 },
  },
  'weave-fire': weaveBarrier(
    'Draws a fire out into an opaque barrier, twice as harmful to what fears flame.',
    60,
  ),
  'weave-metal': weaveSolid('metal', 120, 85),
  'weave-smoke': {
    summary: 'Moulds smoke or mist into a screen or any other figure.',
    range: 120,
    duration: turns(1),
    area: volume(1000),
    figures: { 'inches that block sight': 6, 'inches that block light': 12 },
  },
  'weave-stone': weaveSolid('earth or stone', 60, 500, {
    'feet of span beyond which an arch halves the volume': 20,
  }),
  'weave-water': weaveBarrier(
    'Draws water up into a barrier, twice as harmful to creatures of fire or heat.',
    120,
  ),
  'weave-wood': weaveSolid('dead wood', 120, 100, { 'most feet of span': 20 }),
};
