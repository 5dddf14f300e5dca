import { addsTo, bars, grants, hours, rounds, turns } from '@leyline/mechanics';
import type { Deed } from '../../doing/deeds.js';
import type { Choice, Descriptions } from '../description.js';
import { later, lay, LEVEL, negates, partial, radius, until, type Laying } from '../notation.js';
import { FEAR } from './enchantments.js';

// Ruling: the table's own penalties stand for the deafened, in place of those that Deafness gives.
function word(against: 'evil' | 'good'): Deed[] {
  const reach = { against, save: 'either' } as const;
  return [
    { kind: 'slay', leavesCorpse: true, ...reach, hitDice: { most: 3 } },
    lay('paralyzed', { lasts: turns('1d4'), ...reach, hitDice: { least: 4, most: 7 } }),
    lay('slowed', {
      lasts: rounds('2d4'),
      hooks: [addsTo(['attacks'], -4), bars(['magic'], 'cannot-work-magic')],
      ...reach,
      hitDice: { least: 8, most: 11 },
    }),
    lay('deaf', {
      lasts: rounds('1d4'),
      hooks: [addsTo(['attacks'], -2), grants('garbling', 3)],
      ...reach,
      hitDice: { least: 12 },
    }),
  ];
}

/** The lesser ones are dead already, and an eater of souls only seems to be summoned. */
const OUTSIDERS: Pick<Laying, 'only' | 'except' | 'hitDice'> = {
  only: ['summoned'],
  except: ['human', 'demi-human'],
  hitDice: { least: 4 },
};

function planes(against: 'evil' | 'good'): Choice {
  const banishment = lay('banished', { ...OUTSIDERS, against, lasts: hours(24), curedBy: [] });
  return {
    of: 'Where the caster is',
    usual: 'home-plane',
    options: {
      'home-plane': { effects: [...word(against), banishment] },
      'other-plane': {
        save: partial('spells', { only: [], note: 'No one is banished, so no one throws it.' }),
        effects: word(against),
      },
    },
  };
}

const HEALING_RITUALS = ['restore-life-and-limb', 'regeneration', 'resurrection', 'miracle'];

const TRIGGERED = { triggered: true } as const;

export const RITUALS: Descriptions = {
  gate: {
    summary:
      'Opens a way for a named being of another plane, or its envoy, who acts freely and expects a price.',
    range: 30,
    duration: until('the being departs'),
    needsDivinePower: true,
    figures: {
      'gp of divine power needed': 4500,
      'gp that an ally usually asks for each of its Hit Dice': 1000,
    },
    leftToJudge:
      'Who comes through: a god or a demon lord mostly sends another. It is under no one’s control, and may help, leave, curse one who trifles with it or attack one who opposes it. It names its own price for help.',
  },
  'holy-word': {
    summary:
      'One word slays, paralyzes, slows or deafens the evil nearby, and banishes those of other planes.',
    range: 0,
    duration: 'instantaneous',
    area: radius(30),
    save: partial('spells', {
      ...OUTSIDERS,
      note: 'Only against the banishment, which needs the caster to be on the home plane.',
    }),
    needsDivinePower: true,
    figures: { 'gp of divine power needed': 3500, 'hours of banishment': 24 },
    table: {
      of: 'The effect, by Hit Dice',
      rows: {
        '3 or less': 'Killed',
        '4 to 7': 'Paralyzed for 1d4 turns',
        '8 to 11': 'For 2d4 rounds: half speed, -4 to attacks and no casting',
        '12 or more': 'Deaf for 1d4 rounds: -2 to attacks, and a casting fails 3 times in 6',
      },
    },
    is: ['sonic'],
    choice: planes('evil'),
    reverse: {
      name: 'Unholy Word',
      shade: 'black',
      summary:
        'One word slays, paralyzes, slows or deafens the good nearby, and banishes those of other planes.',
      choice: planes('good'),
    },
    leftToJudge:
      'Of those of another alignment, name only the hostile, and none whose resistance to magic holds. The slowed move at half speed.',
  },
  // Ruling: the text's volume of "100,000 square feet" is in cubic feet, as its examples show.
  'lair-of-power': {
    summary:
      'Raises the caster’s lair a rank as a place of power; past supreme, it gains a gate or is ruined.',
    range: 'special',
    duration: 'permanent',
    area: { shape: 'any', squareFeet: 10_000, cubicFeet: 100_000 },
    effects: [
      {
        kind: 'empower-lair',
        on: 'caster',
        mostSquareFeet: 10_000,
        mostCubicFeet: 100_000,
        savePastSupreme: 'spells',
      },
    ],
    leftToJudge: 'What lies beyond a gate, and what a cataclysm does to the land around.',
  },
  symbol: {
    summary: 'A rune in plain view waits to strike those who see, touch or pass it without the password.',
    range: 'touch',
    duration: until('triggered, and its active turns have passed'),
    area: radius(60),
    figures: { 'gp of special components needed': 4000, 'turns active once triggered': LEVEL },
    choice: {
      of: 'The symbol',
      usual: 'conflict',
      options: {
        conflict: {
          summary:
            'A waiting rune sets all near it quarrelling, and those of unlike alignment may come to blows.',
          save: negates('spells'),
          figures: {
            'rounds of quarrel': later('5d4'),
            'percent chance of a fight': 50,
            'rounds of fighting': later('2d4'),
          },
          effects: [lay('arguing', { lasts: rounds('5d4'), ...TRIGGERED })],
        },
        death: {
          summary: 'A waiting rune kills those nearest to it.',
          shade: 'black',
          save: negates('death'),
          quota: { of: 'hit-points', total: 80 },
          effects: [{ kind: 'slay', leavesCorpse: true, ...TRIGGERED }],
        },
        despair: {
          summary: 'A waiting rune robs all near it of the will to resist.',
          shade: 'black',
          save: negates('paralysis'),
          figures: { 'turns of despair': later('3d4'), 'percent chance each round to do nothing': 25 },
          effects: [lay('despairing', { lasts: turns('3d4'), ...TRIGGERED })],
        },
        fear: {
          summary: 'A waiting rune puts all near it to flight.',
          shade: 'black',
          save: negates('spells', { modifier: -4 }),
          is: ['fear'],
          figures: { 'rounds of flight': 30 },
          effects: [lay('frightened', { ...FEAR, lasts: rounds(30), ...TRIGGERED })],
        },
        insanity: {
          summary: 'A waiting rune maddens those nearest to it, past any cure but a ritual.',
          shade: 'black',
          save: negates('spells'),
          quota: { of: 'hit-points', total: 120 },
          effects: [
            lay('insane', { lasts: 'until-ended', only: ['living'], curedBy: HEALING_RITUALS, ...TRIGGERED }),
          ],
        },
        pain: {
          summary: 'A waiting rune racks all near it: -4 to attacks, and -1 to initiative and Armor Class.',
          shade: 'black',
          save: negates('spells'),
          figures: { 'turns of pain': later('2d10') },
          effects: [
            lay('in-pain', {
              lasts: turns('2d10'),
              hooks: [addsTo(['initiative', 'armorClass'], -1), addsTo(['attacks'], -4)],
              ...TRIGGERED,
            }),
          ],
        },
        sleep: {
          summary: 'A waiting rune sinks those near it into a sleep that only magic breaks.',
          save: negates('death'),
          is: ['sleep'],
          figures: { 'most Hit Dice of a target': 8, 'turns of sleep': later('1d12+4') },
          effects: [lay('asleep', { lasts: turns('1d12+4'), hitDice: { most: 8 }, ...TRIGGERED })],
        },
        stunning: {
          summary: 'A waiting rune stuns those nearest to it, who drop what they hold.',
          save: negates('paralysis'),
          quota: { of: 'hit-points', total: 160 },
          figures: { 'rounds of stun': later('3d4') },
          effects: [lay('stunned', { lasts: rounds('3d4'), ...TRIGGERED })],
        },
      },
    },
    leftToJudge:
      'What sets the rune off, which must be uncovered and within 60 feet, and who gives the password. Apply the spell for those in the area, nearest first, and again for each who enters while it glows. The victims’ fights, flight, surrender, idle rounds and dropped things are played out.',
  },
};
