import { addsTo, bars, days, months, rounds, seasons, turns, weeks, type Period } from '@leyline/mechanics';
import type { ConditionKind } from '../../../words/conditions.js';
import type { Descriptions, Parts } from '../description.js';
import { later, lay, LEVEL, negates, radius, saveToEnd, until, type Laying } from '../notation.js';

const LIVING: Laying = { only: ['living'] };
const LESSER: Laying = { ...LIVING, hitDice: { most: 4 } };
const BEASTS: Laying = { only: ['animal'], except: ['undead'] };

const FURY = { 'modifier to its attacks': 2, 'modifier to its Armor Class': -2 };
const OWN_KIN = { 'on a further save, before attacking its own family': 5 };
const RAGING =
  'The furious never retreat or check morale. They go for whoever hurt them last, or else the nearest, and stand still if there is no one. Apply the spell with “facing kin” as one turns on its own family.';

const COWERING =
  'The frightened flee at full speed. One who is cornered or engaged cowers, at -2 to Armor Class.';
const EASY_PREY =
  'Dexterity and a shield add nothing to a victim’s Armor Class, and attacks on it are at +2, or +4 for an ambush or a backstab.';
const AT_MERCY = `${EASY_PREY} A foe of its size or more hits it in melee without a throw and, if not engaged, may kill it outright but not cleave.`;

const SLUMBER: Laying = { curedBy: ['dispel-magic', 'remove-curse'] };
export const FEAR: Laying = { curedBy: ['dispel-magic', 'remove-fear'] };

/** An option for ApplySpell: one who is under the spell saves again, when the Judge sees cause. */
function furtherSave(summary: string, condition: ConditionKind, modifier = 0): Parts {
  return {
    summary,
    targets: 1,
    save: negates('spells', { modifier }),
    effects: [{ kind: 'cure', conditions: [condition], save: 'made', triggered: true }],
  };
}

function fury(rest: Parts = {}) {
  const facingKin = furtherSave(
    'One who is about to attack its own family may come to itself.',
    'infuriated',
    5,
  );
  return {
    of: 'The occasion',
    usual: 'rage',
    options: { rage: {}, 'facing-kin': { ...facingKin, ...rest } },
  };
}

const ANY_ONE: Parts = { quota: { of: 'hit-dice', total: 4, orOneAbove: 4 } };

function charmedPlant(hitDice: Laying['hitDice'], wait: Period) {
  const course = [{ after: wait, repeats: true, does: [saveToEnd('spells')] }];
  return lay('charmed', { only: ['plant'], hitDice, course, endsWhen: ['died'] });
}

function lostMemory(int: { least?: number; most?: number }, wait: Period) {
  return lay('amnesic', {
    ...LESSER,
    score: { ability: 'int', ...int },
    lasts: 'until-ended',
    again: 'adds',
    course: [{ after: wait, does: [saveToEnd('spells')] }],
  });
}

export const ENCHANTMENTS: Descriptions = {
  // Ruling: the dreamer has a day to answer, or a player could escape both ends by never doing so.
  'corrupting-dream': {
    summary: 'Tempts a distant sleeper, who wakes either corrupted or shaken by doubt.',
    range: { miles: 500 },
    duration: rounds(LEVEL),
    targets: 1,
    inTrance: true,
    figures: {
      'corruption if believed': later('1d4'),
      'modifier to attack, proficiency and saving throws if doubted': -1,
      'hours of doubt': 24,
    },
    choice: {
      of: 'How the target is found',
      usual: 'asleep',
      options: {
        asleep: {
          save: negates('spells'),
          effects: [
            lay('tempted', {
              lasts: days(1),
              curedBy: [],
              again: 'adds',
              notIn: 'law',
              except: ['undead', 'construct', 'ooze', 'at-work'],
            }),
            // The wait is over, whatever the save.
            { kind: 'cure', conditions: ['dreaming'], on: 'caster', save: 'either' },
            lay('dreaming', { on: 'caster', dismissible: true }),
          ],
        },
        awake: { effects: [lay('dreaming', { on: 'caster', dismissible: true, lasts: 'until-ended' })] },
      },
    },
    leftToJudge:
      'The caster must know the target by a name, a title or a possession that no one shares. Whether an idle target sleeps: for a caster who waits, apply the spell when it does. What is said and seen in the dream is played out.',
  },
  'display-of-power': {
    summary: 'A show of might impresses those whom the caster meets, and charms the most impressed.',
    range: 'self',
    duration: turns(6),
    figures: { 'modifier to reactions': 2, 'reaction total that charms': 12 },
    effects: [lay('enchanted', { on: 'caster', hooks: [addsTo(['reaction'], 2)] })],
    leftToJudge:
      'The bonus counts with any creature. One whose reaction comes to 12 or more behaves as if charmed while the caster is there.',
  },
  'endless-slumber': {
    summary: 'Sinks a creature into a sleep that only magic, or a condition that the caster names, can end.',
    range: 60,
    duration: until('dispelled'),
    targets: 1,
    save: negates('spells'),
    is: ['sleep'],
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
    leftToJudge:
      'A condition for waking must be spoken aloud, and be possible without magic. End the effect when it is met. Divination and Fate tell what it is.',
  },
  ensorcellement: {
    summary: 'Holds one humanoid of up to 4+1 Hit Dice entranced and motionless.',
    range: 30,
    duration: rounds(12),
    targets: 1,
    save: negates('spells'),
    figures: { 'modifier to attacks on it': 2, 'modifier to an ambush or backstab': 4 },
    effects: [lay('mesmerized', { only: ['humanoid'], hitDice: { most: 4 } })],
    leftToJudge: EASY_PREY,
  },
  // Ruling: a plant of level 0 stands for all the ordinary ones, and one of just 7 Hit Dice saves each day.
  'forest-enchantment': {
    summary: 'The plants around the caster ease the way of friends and hinder intruders.',
    range: 0,
    duration: until('the plants save, or are badly harmed'),
    area: radius(240),
    save: negates('spells', {
      hitDice: { least: 2 },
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
    effects: [
      charmedPlant({ most: 0 }, seasons(1)),
      charmedPlant({ least: 1, most: 4 }, months(1)),
      charmedPlant({ least: 5, most: 6 }, weeks(1)),
      charmedPlant({ least: 7 }, days(1)),
    ],
    leftToJudge:
      'Within the area, plants never hurt the caster or those introduced to them, who have +1 to surprise; enemies have -1, and each side moves as the table says. End the effect if the caster lays the plants waste. It gives no speech with them.',
  },
  forgetfulness: {
    summary: 'Lesser creatures daydream for five minutes, and lose those and the five before.',
    range: 15,
    duration: rounds(30),
    fewestFirst: true,
    save: {
      versus: 'spells',
      success: 'partial',
      only: [],
      note: 'None at the casting. A later one brings the memories back.',
    },
    quota: { of: 'hit-dice', total: '3d6' },
    figures: { 'most Hit Dice of a target': 4, 'rounds of past memory lost': 30 },
    table: {
      of: 'The wait for a save, by Intelligence',
      rows: { '13 or more': 'A day', '9 to 12': 'A week', '8 or less': 'A month' },
    },
    effects: [
      lay('forgetful', { ...LESSER, hooks: [bars(['action'], 'cannot-act', { unlessJudge: true })] }),
      lostMemory({ least: 13 }, days(1)),
      lostMemory({ least: 9, most: 12 }, weeks(1)),
      lostMemory({ most: 8 }, months(1)),
    ],
    leftToJudge:
      'The daydreamers defend themselves and do nothing else. Afterwards they suspect nothing, and recall none of those ten minutes while they are “amnesic”.',
  },
  'frighten-beasts': {
    summary: 'Animals bolt or cower, the weakest first.',
    range: 60,
    duration: rounds(30),
    fewestFirst: true,
    save: negates('spells', { only: ['sapient'], note: 'Only intelligent animals have one.' }),
    quota: { of: 'hit-dice', total: 6 },
    figures: { 'modifier to Armor Class while cowering': -2 },
    is: ['fear'],
    effects: [lay('frightened', { ...BEASTS, ...FEAR })],
    leftToJudge: COWERING,
  },
  hypnotism: {
    summary: 'A few listeners follow one reasonable-sounding suggestion.',
    range: 15,
    duration: rounds(LEVEL),
    targets: '1d4',
    fewestFirst: true,
    save: negates('spells'),
    is: ['language'],
    effects: [lay('hypnotized', LIVING)],
    leftToJudge:
      'The suggestion is one sentence that the subjects understand, and it must sound reasonable. End the effect when it has been carried out, or if it is plainly harmful.',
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
    effects: [lay('insane', { ...LIVING, curedBy: ['dispel-magic', 'cure-disease', 'remove-curse'] })],
    leftToJudge:
      'Roll on the table in each round of a fight. The madman strikes back at whoever attacks it, gives attackers no edge, and babbles when it cannot do as the table says.',
  },
  'infuriate-beasts': {
    summary: 'Several lesser animals, or one great one, attack whatever is near.',
    range: 60,
    duration: rounds(12),
    save: negates('spells', {
      modifierIfAlone: -2,
      situational: {
        'for a lone target': -2,
        'on a further save, for a mother about to attack her young': 5,
      },
    }),
    quota: { of: 'hit-dice', total: '3d6', orOneAbove: 4 },
    figures: { 'most Hit Dice of each of several': 4, ...FURY },
    choice: fury(ANY_ONE),
    effects: [lay('infuriated', BEASTS)],
    leftToJudge: RAGING,
  },
  'infuriate-crowd': {
    summary: 'A throng of lesser creatures attack whatever is near.',
    range: 60,
    duration: rounds(12),
    save: negates('spells', { situational: OWN_KIN }),
    quota: { of: 'hit-dice', total: '3d6' },
    figures: { 'most Hit Dice of a target': 4, ...FURY },
    choice: fury(ANY_ONE),
    effects: [lay('infuriated', LESSER)],
    leftToJudge: RAGING,
  },
  'infuriate-person': {
    summary: 'A human or demi-human, or another humanoid of up to 4+1 Hit Dice, attacks whatever is near.',
    range: 60,
    duration: rounds(12),
    targets: 1,
    save: negates('spells', { situational: OWN_KIN }),
    figures: FURY,
    choice: fury(),
    effects: [
      lay('infuriated', { only: ['human', 'demi-human'] }),
      lay('infuriated', { only: ['humanoid'], except: ['human', 'demi-human'], hitDice: { most: 4 } }),
    ],
    leftToJudge: RAGING,
  },
  'inspire-awe': {
    summary: 'Evil creatures near the caster flee or cower.',
    range: 'self',
    duration: rounds(30),
    area: radius(15),
    save: negates('spells'),
    figures: { 'modifier to Armor Class while cowering': -2 },
    is: ['fear'],
    effects: [lay('frightened', { ...FEAR, against: 'evil' })],
    reverse: {
      name: 'Inspire Horror',
      shade: 'black',
      summary: 'Good creatures near the caster flee or cower.',
      effects: [lay('frightened', { ...FEAR, against: 'good' })],
    },
    leftToJudge: `Of those of another alignment, name only the hostile. ${COWERING}`,
  },
  paralyze: {
    summary: 'Freezes living creatures helpless, the weakest first.',
    range: 60,
    duration: rounds(LEVEL),
    fewestFirst: true,
    save: negates('paralysis'),
    quota: { of: 'hit-dice', total: '3d6' },
    effects: [lay('paralyzed', LIVING)],
    leftToJudge: AT_MERCY,
  },
  slumber: {
    summary: 'A few lesser creatures fall asleep; a blow or a shove wakes them, but noise does not.',
    range: 60,
    duration: turns('4d4'),
    targets: '1d4',
    save: negates('paralysis'),
    figures: { 'most Hit Dice of a target': 4 },
    is: ['sleep'],
    effects: [
      lay('asleep', {
        ...LESSER,
        except: ['ooze', 'elemental', 'asleep', 'felled', 'suspended'],
        hooks: [{ kind: 'ward', against: ['language'] }],
        endsWhen: ['harmed'],
      }),
    ],
    leftToJudge: `Name only those in sight, and none of a kind that never rests. End the effect for a sleeper who is moved, or attacked and missed. ${AT_MERCY}`,
  },
  'voice-of-command': {
    summary: 'A creature that understands the caster obeys short orders, short of hurting itself.',
    range: 120,
    duration: turns(6),
    targets: 1,
    save: negates('spells'),
    is: ['language'],
    effects: [lay('commanded', LIVING)],
    leftToJudge:
      'Each order is one sentence in the subject’s own tongue, and holds until the next. It may be risky, but no one obeys an order to hurt themselves.',
  },
  'voice-of-persuasion': {
    summary: 'A creature that understands the caster grants requests as a friend would.',
    range: 120,
    duration: turns(6),
    targets: 1,
    save: negates('spells', { situational: { 'while the caster’s side threatens or attacks it': 5 } }),
    is: ['language'],
    choice: {
      of: 'The occasion',
      usual: 'at-peace',
      options: {
        'at-peace': {},
        threatened: { save: negates('spells', { modifier: 5 }) },
        'against-its-nature': furtherSave(
          'One who is asked to go against its nature may break free.',
          'charmed',
        ),
      },
    },
    effects: [lay('charmed', LIVING)],
    leftToJudge:
      'The subject takes requests in its own tongue in the best light, but does nothing out of character. Apply the spell with “against its nature” to allow it another save.',
  },
};
