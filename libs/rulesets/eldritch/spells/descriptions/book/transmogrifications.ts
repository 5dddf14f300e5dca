import { addsTo, days, hours, perLevel, turns } from '@leyline/mechanics';
import type { Descriptions } from '../description.js';
import { alike, lay, LEVEL, negates, until, type Laying } from '../notation.js';

const ON_SELF: Laying = { on: 'caster', dismissible: true };
const BODY: NonNullable<Laying['shape']> = {
  scores: ['str', 'dex', 'con'],
  except: ['incorporeal', 'construct', 'elemental', 'undead'],
};
const LENT_RANK: Laying = { hooks: [addsTo(['craftRanks'], 1)] };

const GUISE =
  'The build, sex and coloring, within what is usual for the kind. Gear that the shape cannot wear merges with it. To pass for someone takes a Disguise throw.';
const NEW_FORM =
  'The form’s movement, Armor Class, attacks and powers. It is never gaseous, or the double of an individual. Without “into”, all else about it is the Judge’s too.';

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
    leftToJudge: 'Against the chosen foe, the weapons count as magic and have +2 more to hit and to damage.',
  },
  'bath-of-the-goddess': {
    summary: 'Changes the sex of a willing creature; a second casting changes it back.',
    range: 'touch',
    duration: 'permanent',
    targets: 1,
    effects: [lay('transformed', { only: ['living'], willing: true, again: 'ends' })],
    leftToJudge:
      'The subject looks like its own twin, with any alteration that it had. The caster chooses the result where there are more than two, and a kind with only one sex is no subject.',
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
    choice: {
      of: 'The work',
      usual: 'magical',
      options: { magical: {}, mundane: { effects: [lay('inspired', LENT_RANK)] } },
    },
    effects: [
      lay('inspired', {
        ...LENT_RANK,
        course: [{ after: days(1), repeats: true, does: [{ kind: 'lapse', unlessWorking: hours(8) }] }],
      }),
    ],
    leftToJudge:
      'Mundane work, such as a sword or a song: end the effect when it is done, or has had less than 8 hours in a day.',
  },
  'guise-other': {
    summary: 'Someone willing takes any humanoid shape; to pass for a given person needs a Disguise throw.',
    range: 'touch',
    duration: days(1),
    targets: 1,
    effects: [lay('transformed', { willing: true })],
    leftToJudge: GUISE,
  },
  'guise-self': {
    summary: 'The caster takes any humanoid shape; to pass for a given person needs a Disguise throw.',
    range: 'self',
    duration: days(1),
    effects: [lay('transformed', ON_SELF)],
    leftToJudge: GUISE,
  },
  swimming: {
    summary: 'A creature swims well enough to fight and cast, but still needs air.',
    range: 0,
    duration: SIX_TURNS_AND_ONE_PER_LEVEL,
    targets: 1,
    figures: { 'feet swum each round': 20 },
    effects: [lay('enchanted')],
    leftToJudge:
      'With three limbs free, the subject swims 20 feet a round, and can run, charge, cast and fight one-handed as it does. It cannot breathe water.',
  },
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
    effects: [
      lay('transformed', { except: ['incorporeal'], shape: { ...BODY, underTimes: 2 }, endsWhen: ['died'] }),
    ],
    leftToJudge: `${NEW_FORM} One who is unwilling and not helpless must be hit first; the gaseous are immune, and a shapechanger can turn back in a round.`,
  },
  'transform-self': {
    summary: 'The caster becomes another living kind, with all its powers, keeping mind and hit points.',
    range: 'self',
    duration: SIX_TURNS_AND_ONE_PER_LEVEL,
    mastery: { proficiency: 'transmogrification' },
    figures: { 'most Hit Dice of the new form': LEVEL },
    effects: [lay('transformed', { ...ON_SELF, shape: BODY, endsWhen: ['died'] })],
    leftToJudge: NEW_FORM,
  },
};
