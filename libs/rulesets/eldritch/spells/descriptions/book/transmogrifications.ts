import { addsTo, days, perLevel, turns } from '@leyline/mechanics';
import type { Descriptions } from '../description.js';
import { alike, lay, LEVEL, negates, until } from '../notation.js';

const SELF_TRANSFORMED = lay('transformed', { on: 'caster', dismissible: true });

const SIX_TURNS_AND_ONE_PER_LEVEL = turns(perLevel(1, { base: 6 }));

export const TRANSMOGRIFICATIONS: Descriptions = {
  'bane-rune': {
    summary: 'A glyph makes weapons deadlier to one kind of creature, on top of any magic that they have.',
    range: 'touch',
    duration: turns(1),
    figures: { 'magic bonus': 2, arrows: 20, 'or one-handed weapons': 2, 'or two-handed weapons': 1 },
    choice: {
      of: 'The foe',
      usual: 'animals',
      options: alike([
        'animals',
        'beastmen',
        'enchanted-creatures',
        'dragons',
        'fantastic-creatures',
        'giants',
        'oozes',
        'undead',
        'vermin',
      ]),
    },
  },
  'bath-of-the-goddess': {
    summary: 'Changes the sex of a willing creature; a second casting changes it back.',
    range: 'touch',
    duration: 'permanent',
    targets: 1,
    effects: [lay('transformed', { again: 'ends' })],
  },
  crafting: {
    summary: 'Lends a rank of an art or craft for one piece of work; a grand master can make a magic item.',
    range: 'touch',
    duration: until('the work is done, or left for a day'),
    targets: 1,
    figures: {
      'ranks gained': 1,
      'least hours of work each day': 8,
      'times a mage’s cost and time for a magic item': 2,
    },
    effects: [lay('inspired', { hooks: [addsTo(['craftRanks'], 1)] })],
  },
  'guise-other': {
    summary: 'Someone willing takes any humanoid shape; to pass for a given person needs a Disguise throw.',
    range: 'touch',
    duration: days(1),
    targets: 1,
    effects: [lay('transformed')],
  },
  'guise-self': {
    summary: 'The caster takes any humanoid shape; to pass for a given person needs a Disguise throw.',
    range: 'self',
    duration: days(1),
    effects: [SELF_TRANSFORMED],
  },
  swimming: {
    summary: 'A creature swims well enough to fight and cast, but still needs air.',
    range: 0,
    duration: SIX_TURNS_AND_ONE_PER_LEVEL,
    targets: 1,
    figures: { 'feet swum each round': 20 },
  },
  // Ruling: here and in Transform Self the new form's statistics are in another book, so no score changes.
  'transform-other': {
    summary:
      'A creature becomes another living kind, of under twice its Hit Dice, keeping mind and hit points.',
    range: 'touch',
    duration: 'permanent',
    attackThrow: true,
    targets: 1,
    save: negates('spells', { note: 'Only the unwilling make one.' }),
    mastery: { proficiency: 'transmogrification', overSaves: true },
    figures: { 'most Hit Dice of the new form': LEVEL },
    effects: [lay('transformed')],
  },
  'transform-self': {
    summary: 'The caster becomes another living kind, with all its powers, keeping mind and hit points.',
    range: 'self',
    duration: SIX_TURNS_AND_ONE_PER_LEVEL,
    mastery: { proficiency: 'transmogrification' },
    figures: { 'most Hit Dice of the new form': LEVEL },
    effects: [SELF_TRANSFORMED],
  },
};
