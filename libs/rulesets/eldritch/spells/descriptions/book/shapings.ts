import { days, hours, immuneTo, perLevel, turns } from '@leyline/mechanics';
import type { DeedOf } from '../../doing/deeds.js';
import type { Description, Descriptions, Parts } from '../description.js';
import { bear, BY_SIZE, harm, later, lay, LEVEL, negates, radius, volume } from '../notation.js';

function weaveSolid(
  material: string,
  thinnest: string,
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
    leftToJudge: `The new shape of the ${material}, which must rest on something firm and be no thinner than ${thinnest}. It is crude unless the caster has a fitting craft, it wears as any other, and each casting does 250 gp of building work.`,
  };
}

// Ruling: the text bars those under 4 Hit Dice and burns those over. One of exactly 4 passes, and is hurt.
function weaveBarrier(
  summary: string,
  range: number,
  element: 'fire' | 'water',
  doubledFor: string,
): Description {
  return {
    summary,
    range,
    duration: turns(2),
    area: volume(100),
    figures: { 'least Hit Dice to pass': 4, 'damage for passing': later('1d6') },
    effects: [
      harm('1d6', { by: [element], doubledFor: [doubledFor], hitDice: { least: 4 }, triggered: true }),
    ],
    leftToJudge: `The shape, at least an inch thick and joined to its source, of ${element} that no creature holds or is in. It bars those under 4 Hit Dice; apply the spell for any other who passes. At the end it is plain ${element} again.`,
  };
}

const sheet = (squareFeet: number, pounds: number): Parts => ({
  area: { shape: 'any', squareFeet },
  figures: { 'pounds of the heaviest creature that is safe': pounds },
});

const NO_SAVE = negates('blast', { only: [], note: 'None is thrown for this.' });
const OCCASION = 'What happens to the subjects. All but the first are for when the spell is applied later';

const SHELTER = { hooks: [immuneTo('normal-missile')], sustained: true };
const SHELTERED = lay('protected', { ...SHELTER, dismissible: true, triggered: true });

const burn = (amount: string): DeedOf<'harm'> =>
  harm(amount, { by: ['fire'], doubledFor: ['undead', 'of-cold'] });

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
    choice: {
      of: OCCASION,
      usual: 'caught',
      options: {
        caught: {
          save: negates('blast', {
            note: 'To dive clear as it forms. To push inside later is a save versus Paralysis.',
          }),
          effects: [
            harm('1d8', { by: ['air'], sparesCaster: true }),
            bear('protected', { ...SHELTER, triggered: false }),
          ],
        },
        struck: { save: NO_SAVE, effects: [harm('1d8', { by: ['air'], triggered: true })] },
        entering: { effects: [{ ...SHELTERED, save: 'made' }] },
        inside: { save: NO_SAVE, effects: [SHELTERED] },
      },
    },
    leftToJudge:
      'Who is where. The winds attack, as a monster of 2 Hit Dice, whoever comes within 5 feet, and push back 5 feet one who fails to enter. Those inside can shoot out and leave. End the effect if the caster moves.',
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

    leftToJudge:
      'The floe itself: where there is clear water for it, what it bears, its course, and the harm that great creatures, engines, fire and magic do it. Above freezing it melts when the spell ends or is dispelled; below, it only ceases to obey.',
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
    effects: [harm(1, { by: ['cold'], triggered: true })],
    leftToJudge:
      'The ice itself, until it is dispelled: where there is clear water for it, what it bears, who slips or breaks through, and what damages it. Apply the spell for each round that a creature is in the water, where it must swim or drown.',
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
    choice: {
      of: OCCASION,
      usual: 'caught',
      options: {
        caught: {
          effects: [
            { ...burn('2d6'), sparesCaster: true },
            bear('enchanted', { dismissible: true, triggered: false }),
          ],
        },
        near: { save: NO_SAVE, effects: [{ ...burn('1d6'), triggered: true }] },
        crossing: { save: NO_SAVE, effects: [{ ...burn('2d6'), triggered: true }] },
      },
    },
    leftToJudge:
      'Where the ring stands, what it sets alight, and who leaps or flies over it. Apply the spell with “near” for one who starts a round or moves within 5 feet outside it, and then with “crossing” if they pass through.',
  },
  'shrouding-fog': {
    summary: 'Mist blinds all but the caster and those who see the invisible; it needs open air.',
    range: 0,
    duration: turns(LEVEL),
    area: { shape: 'cylinder', diameter: perLevel(10), height: 10 },
    effects: [
      lay('blind', { except: ['sees-invisible'], sparesCaster: true, dismissible: true }),
      bear('enchanted', { carries: true }),
    ],
    leftToJudge:
      'Whether the air is open enough, and whose line of sight the cloud blocks. Name those in it as subjects, and end the effect for one who comes out.',
  },
  'vitriolic-infusion': {
    summary: 'Flasks of water become acid, to be thrown like burning oil.',
    range: 0,
    duration: days(1),
    figures: { flasks: 6 },

    leftToJudge:
      'The six flasks, which dry up in a day. Throw one as burning oil, and deal its damage as “acid”. Only plain water is changed.',
  },
  'weave-fire': weaveBarrier(
    'Draws a fire out into an opaque barrier, twice as harmful to what fears flame.',
    60,
    'fire',
    'flammable',
  ),
  'weave-metal': weaveSolid('metal', 'a coin', 120, 85),
  'weave-smoke': {
    summary: 'Moulds smoke or mist into a screen or any other figure.',
    range: 120,
    duration: turns(1),
    area: volume(1000),
    figures: { 'inches that block sight': 6, 'inches that block light': 12 },

    leftToJudge:
      'The shape, at least an inch thick and clear of creatures and things, and what it hides. It stops no one. Wind or water scatters it, as do Dispel Magic and Disintegrate.',
  },
  'weave-stone': weaveSolid('earth or stone', 'an inch', 60, 500, {
    'feet of span beyond which an arch halves the volume': 20,
  }),
  'weave-water': weaveBarrier(
    'Draws water up into a barrier, twice as harmful to creatures of fire or heat.',
    120,
    'water',
    'of-fire',
  ),
  'weave-wood': weaveSolid('dead wood', 'half an inch', 120, 100, { 'most feet of span': 20 }),
};
