import { addsTo, days, grants, stepped, type Count, type Hook } from '@leyline/mechanics';
import { HELPLESS } from '../../../conditions/natures.js';
import type { ConditionKind } from '../../../words/conditions.js';
import { FLESHLESS } from '../../../words/creatures.js';
import type { Deed } from '../../doing/deeds.js';
import type { Description, Descriptions, Parts } from '../description.js';
import {
  alike,
  eachRound,
  halves,
  harm,
  heal,
  later,
  lay,
  lessens,
  LEVEL,
  negates,
  partial,
  saveToEnd,
  until,
  type Laying,
} from '../notation.js';
import { MAGICAL_HEALING, TOUCHING } from './healing.js';

const EACH_ROUND = { note: 'Made again each round; a success ends the spell.' };

/** Ruling: the casting deals the first round's damage. Each later round begins with the save that follows it. */
function torment(condition: ConditionKind, amount: string, rest: Laying = {}): Deed[] {
  const course = eachRound(saveToEnd('death'), { kind: 'harm', amount, save: 'failed' });
  return [harm(amount, { eachRound: true }), lay(condition, { course, ...rest })];
}

const EASY_PREY =
  'The helpless lose Dexterity and shield from their Armor Class, and are attacked at +2, or at +4 by ambush or backstab. ' +
  'A melee attacker of their size or more always hits, and one who is not engaged may kill them outright, without cleaving.';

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
    effects: [
      harm({ daysOfRest }, { halvedBySave: true }),
      heal({ timesDamage: 2 }, { on: 'caster', save: 'either' }),
    ],
    leftToJudge: TOUCHING,
  };
}

function whisper(summary: string, ...hooks: Hook[]): Parts {
  return {
    summary,
    effects: [lay('cursed', { hooks, curedBy: ['remove-curse'], cureNeeds: 'equal-level', again: 'adds' })],
  };
}

const LYCANTHROPY: Laying = { curedBy: ['cure-disease', 'miracle'], again: 'adds' };

export const AFFLICTIONS: Descriptions = {
  // Ruling: here and in Deafness, any spell that restores hit points is the "magical healing" that cures it.
  blindness: {
    summary: 'Ruins a creature’s eyes until magic heals them.',
    range: 60,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death'),
    figures: { 'modifier to surprise': -2, 'modifier to attacks': -4, 'percent of movement left': 25 },
    effects: [lay('blind', { curedBy: ['cure-blindness', ...MAGICAL_HEALING] })],
    leftToJudge:
      'The blind move at a quarter of their speed. Their “penalties” are for the game’s attack and surprise rolls.',
  },
  'bloody-flux': {
    summary: 'The victim retches blood round after round, and can do nothing else.',
    range: 90,
    duration: until('the target saves'),
    targets: 1,
    save: negates('death', EACH_ROUND),
    effects: torment('vomiting', '1d12'),
    leftToJudge: 'The victim can still defend itself.',
  },
  'choking-grip': {
    summary: 'An unseen hand throttles the victim, who can do nothing while it holds.',
    range: 30,
    duration: { until: 'the target saves or concentration ends', concentration: true },
    targets: 1,
    save: negates('death', EACH_ROUND),
    effects: torment('choking', '1d6', { sustained: true }),
    leftToJudge: 'The victim can still defend itself.',
  },
  'circle-of-agony': {
    summary: 'Pain leaves several victims helpless, and wears them down.',
    range: 30,
    duration: until('each target saves'),
    targets: LEVEL,
    save: negates('death', EACH_ROUND),
    effects: torment('in-pain', '1d4', { hooks: HELPLESS, endsWhen: ['died'] }),
    leftToJudge: EASY_PREY,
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
        voices: whisper(
          'Dead voices distract the victim: -2 to hear noise and to surprise rolls.',
          addsTo(['hearNoise', 'surprise'], -2),
        ),
        muttering: whisper(
          'The victim never stops mumbling: no stealth, and -1 to initiative when casting.',
          addsTo(['spellInitiative'], -1),
        ),
        nightmares: whisper('Bad dreams spoil one rest in six.', grants('sleepless', 1)),
        craving: whisper(
          'Saves worsen by 1 for each hour without smoke, drink or the like.',
          grants('craving', 1),
        ),
        other: whisper('A curse of the caster’s own devising, no worse than the book’s four.'),
      },
    },
    leftToJudge:
      'The attack throw, unless the victim is helpless. One who mutters can neither sneak nor surprise anyone. What a curse of the caster’s own devising does.',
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
    effects: [lay('deaf', { curedBy: MAGICAL_HEALING })],
    leftToJudge: 'What it costs the victim in company.',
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
    effects: [
      {
        kind: 'slay',
        leavesCorpse: false,
        takesGear: true,
        hitDice: { most: 7 },
        only: ['living'],
        except: FLESHLESS,
      },
    ],
    leftToJudge: 'The loss of coin, books and common gear.',
  },
  // Ruling: only a human can become a lycanthrope.
  'inflict-lycanthropy': {
    summary: 'Infects a creature, which becomes a werebeast unless cured in time; one that cannot, dies.',
    range: 60,
    duration: 'permanent',
    targets: 1,
    save: negates('spells'),
    is: ['disease'],
    figures: { 'days until the change': later('2d6') },
    choice: {
      of: 'The beast',
      usual: 'werewolf',
      options: alike(['wererat', 'wereboar', 'werewolf', 'weretiger', 'werebear']),
    },
    effects: [
      lay('lycanthropic', {
        ...LYCANTHROPY,
        only: ['human'],
        except: ['undead'],
        course: [{ after: days('2d6'), does: [{ kind: 'take-hold', curedBy: ['miracle'] }] }],
      }),
      lay('diseased', {
        ...LYCANTHROPY,
        only: ['living'],
        except: ['human'],
        endsWhen: ['died'],
        lasts: days('2d6'),
        onExpiry: [{ kind: 'die' }],
      }),
    ],
    leftToJudge:
      'The body, temper and powers of the beast, which are in another book. Hit Dice and hit points do not change.',
  },
  'iron-maiden': {
    summary: 'Unseen jaws pin the victim helpless and crush it; even breaking free hurts.',
    range: 90,
    duration: { until: 'the target saves or concentration ends', concentration: true },
    targets: 1,
    save: lessens('death', EACH_ROUND),
    effects: [
      harm('1d12', { onSave: '1d6', eachRound: true }),
      lay('incapacitated', {
        endsWhen: ['died'],
        sustained: true,
        course: eachRound(
          saveToEnd('death'),
          { kind: 'harm', amount: '1d12', save: 'failed' },
          { kind: 'harm', amount: '1d6', save: 'made' },
        ),
      }),
    ],
    leftToJudge: EASY_PREY,
  },
  // Ruling: the text lists the levels that add a blow up to the 13th, so seven is the most.
  'slicing-blow': {
    summary: 'Gashes open on one foe or on several, from afar.',
    range: 30,
    duration: 'instantaneous',
    attackThrow: true,
    targets: BLOWS,
    effects: [harm('1d10', { strikes: BLOWS })],
    leftToJudge: 'Each blow needs its own attack throw. Name only those who are hit, and give their “hits”.',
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
    effects: [
      { kind: 'slay', leavesCorpse: true, eatsSoul: true, save: 'either', except: ['construct'] },
      heal('1d10', { plusSubjectLevel: true, temporary: true, on: 'caster' }),
      lay('soul-eater', { curedBy: ['dispel-evil', 'dispel-magic'], borrows: true, on: 'caster' }),
    ],
    leftToJudge:
      'The attack throw, unless the victim is helpless. Any knowledge other than a “proficiency”: facts, a class power, a formula or a language, which fade with the spell unless written down.',
  },
};
