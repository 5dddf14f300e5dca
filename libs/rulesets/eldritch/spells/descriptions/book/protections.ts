import { addsTo, immuneTo, months, turns, type Hook } from '@leyline/mechanics';
import type { Circumstance } from '../../../words/vocabulary.js';
import type { Deed, DeedOf } from '../../doing/deeds.js';
import type { Description, Descriptions, Parts } from '../description.js';
import {
  bear,
  diameter,
  later,
  lay,
  LEVEL,
  negates,
  radius,
  until,
  volume,
  type Laying,
} from '../notation.js';

function immunity(type: Circumstance, to: string): Description {
  return {
    summary: `A creature and its gear take no harm from ${to}.`,
    range: 'touch',
    duration: turns(1),
    targets: 1,
    effects: [lay('protected', { hooks: [immuneTo(type)] })],
    leftToJudge: `What the subject wears or carries is as safe from ${to}.`,
  };
}

function resistance(type: Circumstance, to: string): Description {
  return {
    summary: `A creature shrugs off slight ${to}, and suffers less from worse.`,
    range: 'touch',
    duration: turns(6),
    targets: 1,
    figures: { 'modifier to saves': 2, 'modifier to each die of damage': -1, 'least damage of each die': 1 },
    effects: [
      lay('protected', {
        hooks: [addsTo(['saves'], 2, { against: [type] }), { kind: 'damage', against: [type], perDie: -1 }],
      }),
    ],
    leftToJudge: `Deal no damage for slight ${to}. From damage that you roll yourself, take 1 for each die above 1.`,
  };
}

const SPELLWARD = {
  duration: until('its layers are spent', turns(6)),
  figures: {
    layers: LEVEL,
    'what a layer adds to a save or to the level against dispelling, or takes from damage': later('1d4'),
    'layers regained each turn if made permanent': 2,
  },
};

/** For the caster and the subjects, who lose it with the caster. One who steps away may end their own. */
function around(hooks: Hook[], kept: Laying = {}): Deed[] {
  return [
    lay('protected', { hooks, dismissible: true }),
    bear('protected', { hooks, carries: true, ...kept }),
  ];
}

const PROOF_AGAINST_ARMS = [immuneTo('normal-weapon', 'normal-missile')];
const PROOF_AGAINST_BLASTS: Hook[] = [{ kind: 'ward', against: ['blast', 'wall'] }];
const WITHIN_5_FEET = 'Name those within 5 feet as subjects, and end the effect for one who moves off.';

const WARD_SPENT: DeedOf<'cure'> = {
  kind: 'cure',
  on: 'caster',
  conditions: ['warding'],
  oneOnly: true,
  triggered: true,
};

const LAYERS = { pool: LEVEL, cureNeeds: 'contest' } as const;

// Ruling: no one can be asked in the midst of a save, so the casting says how many layers one takes.
function spellward(laid: typeof lay): Parts & Pick<Description, 'duration' | 'choice' | 'leftToJudge'> {
  const spending = (onSave: number) => ({
    effects: [laid('protected', { ...LAYERS, spellward: { onSave, regains: 2 } })],
  });
  return {
    ...SPELLWARD,
    choice: {
      of: 'The layers that it spends on each save or dispelling',
      usual: '1',
      options: { 0: spending(0), 1: spending(1), 2: spending(2), 3: spending(3), all: spending(100) },
    },
    leftToJudge:
      'A power that is like a spell meets the ward if you apply it as a spell, or as damage of an element.',
  };
}

export const PROTECTIONS: Descriptions = {
  'banner-of-invincibility': {
    summary: 'While a flag is held up, ordinary weapons cannot hurt the friends around it.',
    range: 'touch',
    duration: turns(1),
    area: radius(10),
    figures: { 'least Hit Dice of a monster that can still wound them': 5 },
    choice: {
      of: 'Who bears the flag',
      usual: 'caster',
      options: {
        caster: { effects: around(PROOF_AGAINST_ARMS, { dismissible: true, endsWhen: ['felled', 'died'] }) },
        another: { effects: around(PROOF_AGAINST_ARMS, { dismissible: true, hooks: [] }) },
      },
    },
    leftToJudge:
      'Name the friends within 10 feet, or a platoon of formed foot, as subjects. The flag takes a hand. End the effect for the caster if it is dropped or destroyed, or the unit gives ground. Deal as “weapon” the damage of silver, of magic, and of monsters that have 5 Hit Dice or need such arms themselves. A unit that cannot hurt the platoon does not threaten it.',
  },
  counterspell: {
    summary: 'Ends one spell on a creature or thing, but no curse, disease, geas, quest or petrification.',
    range: 120,
    duration: 'instantaneous',
    targets: 1,
    save: negates('spells', { note: 'Only a hostile creature makes one.' }),
    figures: { 'percent chance to fail, for each level that the caster lacks': 5 },
    mastery: { proficiency: 'battle-magic' },
    effects: [
      { kind: 'counter', spares: ['beset', 'cursed', 'diseased', 'geased', 'lycanthropic', 'petrified'] },
    ],

    leftToJudge:
      'Send “willing” for a subject who is not hostile. A spell on an object, or on a creature with no sheet, is yours to end by the same odds.',
  },
  'eldritch-armor': {
    summary: 'Unseen force guards the caster in place of worn armor.',
    range: 'self',
    duration: turns(6),
    figures: { 'Armor Class': 7 },
    effects: [bear('protected', { hooks: [addsTo(['armor'], 7)] })],
    leftToJudge: 'Use the armor that it gives in place of any worn armor, and add other bonuses to it.',
  },
  'eldritch-protection': {
    summary: 'Charms make a creature harder to hit and luckier in its saves.',
    range: 0,
    duration: turns(9),
    targets: 1,
    figures: { 'modifier to Armor Class': 2, 'modifier to saves': 2 },
    effects: [lay('protected', { hooks: [addsTo(['armorClass', 'saves'], 2)] })],

    leftToJudge: 'Add its bonus to Armor Class to whatever else protects the subject.',
  },
  'home-ward': {
    summary: 'An unseen ward on a building tries once to banish a summoned intruder.',
    range: 15,
    duration: until('triggered or dispelled'),
    area: volume(20_000),
    save: negates('spells'),
    targets: 1,
    effects: [
      bear('warding', { again: 'adds', triggered: false }),
      lay('banished', { only: ['summoned'], curedBy: [], triggered: true }),
      { ...WARD_SPENT, save: 'failed' },
      { ...WARD_SPENT, save: 'made' },
    ],
    leftToJudge:
      'Which building each ward is on; a larger one takes several, and only magical sight shows them. When a summoned creature enters, apply the spell with it as the subject.',
  },
  'immunity-to-acid': immunity('acid', 'acid'),
  'immunity-to-cold': immunity('cold', 'cold or ice'),
  'immunity-to-electricity': immunity('electricity', 'lightning or any shock'),
  'immunity-to-fire': immunity('fire', 'flame or heat'),
  'protection-from-blast': {
    summary: 'Spells of force, fire, gas and the like cannot hurt the caster or those alongside.',
    range: 'self',
    duration: 'concentration',
    area: radius(5),
    effects: around(PROOF_AGAINST_BLASTS, { sustained: true }),
    leftToJudge: WITHIN_5_FEET,
  },
  // Ruling: it counts as described, though the text runs it into Protection from Blast without a heading.
  'protection-from-blast-sustained': {
    summary: 'As Protection from Blast, but it follows the caster and needs no concentration.',
    range: 'self',
    duration: turns(2),
    area: radius(5),
    effects: around(PROOF_AGAINST_BLASTS),
    leftToJudge: WITHIN_5_FEET,
  },
  'resist-acid': resistance('acid', 'acid'),
  'resist-electricity': resistance('electricity', 'shocks'),
  'safe-travels': {
    summary: 'A traveler is less apt to stray, or to be caught in rough country.',
    range: 0,
    duration: until('the journey ends', months(1)),
    targets: 1,
    figures: { 'modifier against getting lost': 2, 'modifier to evade, except in clear or grassland': 3 },
    effects: [
      lay('protected', {
        dismissible: true,
        hooks: [
          addsTo(['proficiency'], 2, { against: ['getting-lost'] }),
          addsTo(['proficiency'], 3, { against: ['evading'], unless: ['open-country'] }),
        ],
      }),
    ],
    leftToJudge: 'Make the throws of the journey with these bonuses, and end the effect when it is over.',
  },
  spellward: {
    summary: 'The caster spends layers of a ward at will, to blunt hostile magic.',
    range: 'self',
    ...spellward(bear),
  },
  'spellward-other': {
    summary: 'Another creature spends layers of a ward at will, to blunt hostile magic.',
    range: 'touch',
    targets: 1,
    ...spellward(lay),
  },
  'spellwarded-zone': {
    summary: 'A ward spends its layers by itself, to blunt hostile magic for all inside it.',
    range: 'touch',
    duration: SPELLWARD.duration,
    area: diameter(20, 'sphere'),
    figures: {
      ...SPELLWARD.figures,
      'layers spent on a save': 1,
      'points of damage that spend a layer': 5,
      'levels of a dispeller that spend a layer': 2,
    },
    effects: [
      lay('protected', { cureNeeds: 'contest', dismissible: true }),
      bear('protected', {
        ...LAYERS,
        carries: true,
        spellward: { onSave: 1, damagePerLayer: 5, levelsPerLayer: 2, regains: 2 },
      }),
    ],
    leftToJudge:
      'The sphere is around the caster, whose sheet shows its layers. Name the others in it as subjects, and end the effect for one who leaves. It shields the things in it too.',
  },
};
