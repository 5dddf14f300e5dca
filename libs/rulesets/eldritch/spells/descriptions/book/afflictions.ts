import { days, LEVEL, stepped, type Count } from '../amount.js';
import { gains, WOUND } from '../changes.js';
import { BLIND, DEAF, lasting, type Condition } from '../conditions.js';
import type { Description, Descriptions, Variation } from '../description.js';
import { alike, halves, later, lessens, negates, partial, until } from '../notation.js';

const EACH_ROUND = { note: 'Made again each round; a success ends the spell.' };

const BLOWS: Count = stepped(1, [3, 5, 7, 9, 11, 13]);

// Ruling: a save halves the dice as rolled, rounding down, and the caster gains twice what is then lost.
function drainLife(daysOfRest: number, summary: string): Description {
  return {
    summary,
    range: 0,
    duration: 'instantaneous',
    attackThrow: true,
    targets: 1,
    save: halves('death'),
    damage: { amount: { daysOfRest } },
    healing: { amount: { timesDamage: 2 } },
    changes: [WOUND, { kind: 'heal', on: 'caster', despiteSave: true }],
  };
}

function whisper(summary: string, curse: Partial<Condition>): Variation {
  const lifted = { lasts: 'until-ended', endedBy: ['remove-curse'], remedyNeeds: 'equal-level' } as const;
  return { summary, changes: [gains(lasting('cursed', { ...lifted, ...curse }))] };
}

export const AFFLICTIONS: Descriptions = {
  // Ruling: here and in Deafness, any spell that restores hit points is the "magical healing" that cures it.
  blindness: {
    summary: 'Ruins a creature’s eyes until magic heals them.',
    range: 60,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death'),
    figures: { 'modifier to surprise': -2, 'modifier to attacks': -4, 'percent of movement left': 25 },
    changes: [gains({ ...BLIND, lasts: 'until-ended', endedBy: ['cure-blindness', 'healing'] })],
  },
  'bloody-flux': {
    summary: 'The victim retches blood round after round, and can do nothing else.',
    range: 90,
    duration: until('the target saves'),
    targets: 1,
    save: negates('death', EACH_ROUND),
    damage: { amount: '1d12', eachRound: true },
    changes: [WOUND],
  },
  'choking-grip': {
    summary: 'An unseen hand throttles the victim, who can do nothing while it holds.',
    range: 30,
    duration: { until: 'the target saves or concentration ends', concentration: true },
    targets: 1,
    save: negates('death', EACH_ROUND),
    damage: { amount: '1d6', eachRound: true },
    changes: [WOUND],
  },
  'circle-of-agony': {
    summary: 'Pain leaves several victims helpless, and wears them down.',
    range: 30,
    duration: until('each target saves'),
    targets: LEVEL,
    save: negates('death', EACH_ROUND),
    damage: { amount: '1d4', eachRound: true },
    changes: [WOUND],
  },
  'dark-whisper': {
    summary: 'Words breathed in the ear leave a curse that only an equal’s Remove Curse lifts.',
    range: 'touch',
    duration: 'instantaneous',
    attackThrow: true,
    targets: 1,
    save: negates('death'),
    choice: {
      of: 'The curse',
      usual: 'voices',
      options: {
        voices: whisper('Dead voices distract the victim: -2 to hear noise and to surprise rolls.', {
          modifiers: { hearNoise: -2, surprise: -2 },
        }),
        muttering: whisper(
          'The victim never stops mumbling: no stealth, and -1 to initiative when casting.',
          { modifiers: { spellInitiative: -1 } },
        ),
        nightmares: whisper('Bad dreams spoil one rest in six.', { restFailsIn6: 1 }),
        craving: whisper('Saves worsen by 1 for each hour without smoke, drink or the like.', {
          savesPerHourOfWant: -1,
        }),
        other: whisper('A curse of the caster’s own devising, no worse than the book’s four.', {}),
      },
    },
  },
  deafness: {
    summary: 'Ruins a creature’s ears until magic heals them, which hampers its own magic.',
    range: 60,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death'),
    figures: {
      'modifier to surprise': -2,
      'modifier to ceremony and spellsinging throws': -4,
      'chance in 6 that a casting fails': 2,
    },
    changes: [gains({ ...DEAF, lasts: 'until-ended', endedBy: ['healing'] })],
  },
  'drain-life': drainLife(1, 'A touch steals a day’s healing from the victim, and gives the caster double.'),
  'drain-life-ii': drainLife(
    2,
    'A touch steals two days’ healing from the victim, and gives the caster double.',
  ),
  'drain-life-iii': drainLife(
    3,
    'A touch steals three days’ healing from the victim, and gives the caster double.',
  ),
  'flesh-to-ashes': {
    summary: 'Disintegrates a lesser creature of living flesh, with all that it carries.',
    range: 90,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death'),
    figures: { 'most Hit Dice of a target': 7 },
    changes: [{ kind: 'slay', leavesCorpse: false, hitDice: { most: 7 } }],
  },
  'inflict-lycanthropy': {
    summary: 'Infects a creature, which becomes a werebeast unless cured in time; one that cannot, dies.',
    range: 60,
    duration: 'permanent',
    targets: 1,
    save: negates('spells'),
    figures: { 'days until the change': later('2d6') },
    choice: {
      of: 'The beast',
      usual: 'werewolf',
      options: alike(['wererat', 'wereboar', 'werewolf', 'weretiger', 'werebear']),
    },
    changes: [
      gains(
        lasting('lycanthropy', {
          endedBy: ['cure-disease', 'miracle'],
          takesHold: { after: days('2d6'), thenEndedBy: ['miracle'] },
        }),
      ),
    ],
  },
  'iron-maiden': {
    summary: 'Unseen jaws pin the victim helpless and crush it; even breaking free hurts.',
    range: 90,
    duration: { until: 'the target saves or concentration ends', concentration: true },
    targets: 1,
    save: lessens('death', EACH_ROUND),
    damage: { amount: '1d12', onSave: '1d6', eachRound: true },
    changes: [WOUND],
  },
  // Ruling: the text lists the levels that add a blow up to the 13th, so seven is the most.
  'slicing-blow': {
    summary: 'Gashes open on one foe or on several, from afar.',
    range: 30,
    duration: 'instantaneous',
    attackThrow: true,
    targets: BLOWS,
    damage: { amount: '1d10', strikes: BLOWS },
    changes: [WOUND],
  },
  'soul-eating': {
    summary: 'Kills with a touch, and lends the caster the victim’s vigor and one piece of its knowledge.',
    range: 'touch',
    duration: days(1),
    attackThrow: true,
    targets: 1,
    save: partial('death', {
      note: 'The victim dies either way. A save keeps its soul, and the caster gains nothing.',
    }),
    healing: { amount: '1d10', plusSubjectLevel: true, onSave: 0, temporary: true },
    changes: [
      { kind: 'slay', leavesCorpse: true, eatsSoul: true, despiteSave: true },
      // The caster saves versus Spells against either remedy.
      { kind: 'temporary-hit-points', on: 'caster', endedBy: ['dispel-evil', 'dispel-magic'] },
      gains(lasting('soul-eater', { endedBy: ['dispel-evil', 'dispel-magic'] }), { on: 'caster' }),
    ],
  },
};
