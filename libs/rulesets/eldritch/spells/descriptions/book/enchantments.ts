import { days, rounds, turns } from '@leyline/mechanics';
import type { Descriptions } from '../description.js';
import { later, lay, LEVEL, negates, radius, until, type Laying } from '../notation.js';

const UP_TO_4_HIT_DICE = { hitDice: { most: 4 } };

const FURY = { 'modifier to its attacks': 2, 'modifier to its Armor Class': -2 };
const OWN_KIN = { 'on a further save, before attacking its own family': 5 };

const SLUMBER: Laying = { curedBy: ['dispel-magic', 'remove-curse'] };

export const ENCHANTMENTS: Descriptions = {
  // Ruling: the dreamer has a day to answer, or a player could escape both ends by never doing so.
  'corrupting-dream': {
    summary: 'Tempts a distant sleeper, who wakes either corrupted or shaken by doubt.',
    range: { miles: 500 },
    duration: rounds(LEVEL),
    targets: 1,
    save: negates('spells'),
    figures: {
      'corruption if believed': later('1d4'),
      'modifier to attack, proficiency and saving throws if doubted': -1,
      'hours of doubt': 24,
    },
    effects: [lay('tempted', { lasts: days(1), curedBy: [], again: 'adds', notIn: 'law' })],
  },
  'display-of-power': {
    summary: 'A show of might impresses those whom the caster meets, and charms the most impressed.',
    range: 'self',
    duration: turns(6),
    figures: { 'modifier to reactions': 2, 'reaction total that charms': 12 },
  },
  'endless-slumber': {
    summary: 'Sinks a creature into a sleep that only magic, or a condition that the caster names, can end.',
    range: 60,
    duration: until('dispelled'),
    targets: 1,
    save: negates('spells'),
    choice: {
      of: 'Whether a condition for waking is spoken',
      usual: 'unconditional',
      options: {
        unconditional: {
          figures: { 'percent chance that a remedy fails, for each level that its caster lacks': 5 },
          effects: [lay('asleep', { ...SLUMBER, cureNeeds: 'contest' })],
        },
        conditional: {
          summary:
            'Sinks a creature into a sleep that only the spoken condition or a greater caster can end.',
          effects: [lay('asleep', { ...SLUMBER, cureNeeds: 'higher-level' })],
        },
      },
    },
  },
  ensorcellement: {
    summary: 'Holds one humanoid of up to 4+1 Hit Dice entranced and motionless.',
    range: 30,
    duration: rounds(12),
    targets: 1,
    save: negates('spells'),
    figures: { 'modifier to attacks on it': 2, 'modifier to an ambush or backstab': 4 },
    effects: [lay('mesmerized', UP_TO_4_HIT_DICE)],
  },
  'forest-enchantment': {
    summary: 'The plants around the caster ease the way of friends and hinder intruders.',
    range: 0,
    duration: until('the plants save, or are badly harmed'),
    area: radius(240),
    save: negates('spells', {
      note: 'At first only for plant monsters of 2 Hit Dice or more. Later, ordinary plants save each season; monsters each month to 4 Hit Dice, each week to 6, else each day.',
    }),
    figures: { 'modifier to friends’ surprise': 1, 'modifier to enemies’ surprise': -1 },
    table: {
      of: 'Movement',
      rows: {
        'hills, forest or scrub': 'Friends × 1, enemies × 1/2',
        'jungle or swamp': 'Friends × 2/3, enemies × 1/3',
      },
    },
  },
  forgetfulness: {
    summary: 'Lesser creatures daydream for five minutes, and lose those and the five before.',
    range: 15,
    duration: rounds(30),
    fewestFirst: true,
    save: {
      versus: 'spells',
      success: 'partial',
      note: 'None at the casting. A later one brings the memories back.',
    },
    quota: { of: 'hit-dice', total: '3d6' },
    figures: { 'most Hit Dice of a target': 4, 'rounds of past memory lost': 30 },
    table: {
      of: 'The wait for a save, by Intelligence',
      rows: { '13 or more': 'A day', '9 to 12': 'A week', '8 or less': 'A month' },
    },
    effects: [lay('forgetful', { ...UP_TO_4_HIT_DICE, save: 'either' })],
  },
  'frighten-beasts': {
    summary: 'Animals bolt or cower, the weakest first.',
    range: 60,
    duration: rounds(30),
    fewestFirst: true,
    save: negates('spells', { note: 'Only intelligent animals have one.' }),
    quota: { of: 'hit-dice', total: 6 },
    figures: { 'modifier to Armor Class while cowering': -2 },
  },
  hypnotism: {
    summary: 'A few listeners follow one reasonable-sounding suggestion.',
    range: 15,
    duration: rounds(LEVEL),
    targets: '1d4',
    fewestFirst: true,
    save: negates('spells'),
    effects: [lay('hypnotized')],
  },
  'incite-madness': {
    summary: 'Drives a creature insane, to rave or lash out at random until cured.',
    range: 60,
    duration: 'permanent',
    targets: 1,
    save: negates('spells'),
    table: {
      of: 'What it does each round, on 2d6',
      rows: { '2 to 5': 'Attacks the caster’s side', '6 to 8': 'Babbles', '9 to 12': 'Attacks its own side' },
    },
    effects: [lay('insane', { curedBy: ['dispel-magic', 'cure-disease', 'remove-curse'] })],
  },
  'infuriate-beasts': {
    summary: 'Several lesser animals, or one great one, attack whatever is near.',
    range: 60,
    duration: rounds(12),
    save: negates('spells', {
      situational: {
        'for a lone target': -2,
        'on a further save, for a mother about to attack her young': 5,
      },
    }),
    quota: { of: 'hit-dice', total: '3d6' },
    figures: { 'most Hit Dice of each of several': 4, ...FURY },
  },
  'infuriate-crowd': {
    summary: 'A throng of lesser creatures attack whatever is near.',
    range: 60,
    duration: rounds(12),
    save: negates('spells', { situational: OWN_KIN }),
    quota: { of: 'hit-dice', total: '3d6' },
    figures: { 'most Hit Dice of a target': 4, ...FURY },
    effects: [lay('infuriated', UP_TO_4_HIT_DICE)],
  },
  'infuriate-person': {
    summary: 'A human or demi-human, or another humanoid of up to 4+1 Hit Dice, attacks whatever is near.',
    range: 60,
    duration: rounds(12),
    targets: 1,
    save: negates('spells', { situational: OWN_KIN }),
    figures: FURY,
    effects: [lay('infuriated')],
  },
  'inspire-awe': {
    summary: 'Evil creatures near the caster flee or cower.',
    range: 'self',
    duration: rounds(30),
    area: radius(15),
    save: negates('spells'),
    figures: { 'modifier to Armor Class while cowering': -2 },
    effects: [lay('frightened', { against: 'evil' })],
    reverse: {
      name: 'Inspire Horror',
      shade: 'black',
      summary: 'Good creatures near the caster flee or cower.',
      effects: [lay('frightened', { against: 'good' })],
    },
  },
  paralyze: {
    summary: 'Freezes living creatures helpless, the weakest first.',
    range: 60,
    duration: rounds(LEVEL),
    fewestFirst: true,
    save: negates('paralysis'),
    quota: { of: 'hit-dice', total: '3d6' },
    effects: [lay('paralyzed')],
  },
  slumber: {
    summary: 'A few lesser creatures fall asleep; a blow or a shove wakes them, but noise does not.',
    range: 60,
    duration: turns('4d4'),
    targets: '1d4',
    save: negates('paralysis'),
    figures: { 'most Hit Dice of a target': 4 },
    effects: [lay('asleep', { ...UP_TO_4_HIT_DICE, endsWhen: ['harmed'] })],
  },
  'voice-of-command': {
    summary: 'A creature that understands the caster obeys short orders, short of hurting itself.',
    range: 120,
    duration: turns(6),
    targets: 1,
    save: negates('spells'),
    effects: [lay('commanded')],
  },
  'voice-of-persuasion': {
    summary: 'A creature that understands the caster grants requests as a friend would.',
    range: 120,
    duration: turns(6),
    targets: 1,
    save: negates('spells', { situational: { 'while the caster’s side threatens or attacks it': 5 } }),
    effects: [lay('charmed')],
  },
};
