import { addsTo, immuneTo, months, turns } from '@leyline/mechanics';
import type { Circumstance } from '../../../words/vocabulary.js';
import type { Description, Descriptions } from '../description.js';
import { diameter, later, lay, LEVEL, negates, radius, until, volume } from '../notation.js';

function immunity(type: Circumstance, to: string): Description {
  return {
    summary: `A creature and its gear take no harm from ${to}.`,
    range: 'touch',
    duration: turns(1),
    targets: 1,
    effects: [lay('protected', { hooks: [immuneTo(type)] })],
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

export const PROTECTIONS: Descriptions = {
  'banner-of-invincibility': {
    summary: 'While a flag is held up, ordinary weapons cannot hurt the friends around it.',
    range: 'touch',
    duration: turns(1),
    area: radius(10),
    figures: { 'least Hit Dice of a monster that can still wound them': 5 },
  },
  counterspell: {
    summary: 'Ends one spell on a creature or thing, but no curse, disease, geas, quest or petrification.',
    range: 120,
    duration: 'instantaneous',
    targets: 1,
    save: negates('spells', { note: 'Only a hostile creature makes one.' }),
    figures: { 'percent chance to fail, for each level that the caster lacks': 5 },
    mastery: { proficiency: 'battle-magic' },
    effects: [{ kind: 'counter', spares: ['cursed', 'lycanthropic'] }],
  },
  'eldritch-armor': {
    summary: 'Unseen force guards the caster in place of worn armor.',
    range: 'self',
    duration: turns(6),
    figures: { 'Armor Class': 7 },
  },
  'eldritch-protection': {
    summary: 'Charms make a creature harder to hit and luckier in its saves.',
    range: 0,
    duration: turns(9),
    targets: 1,
    figures: { 'modifier to Armor Class': 2, 'modifier to saves': 2 },
    effects: [lay('protected', { hooks: [addsTo(['armorClass', 'saves'], 2)] })],
  },
  'home-ward': {
    summary: 'An unseen ward on a building tries once to banish a summoned intruder.',
    range: 15,
    duration: until('triggered or dispelled'),
    area: volume(20_000),
    save: negates('spells'),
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
  },
  // Ruling: it counts as described, though the text runs it into Protection from Blast without a heading.
  'protection-from-blast-sustained': {
    summary: 'As Protection from Blast, but it follows the caster and needs no concentration.',
    range: 'self',
    duration: turns(2),
    area: radius(5),
  },
  'resist-acid': resistance('acid', 'acid'),
  'resist-electricity': resistance('electricity', 'shocks'),
  'safe-travels': {
    summary: 'A traveler is less apt to stray, or to be caught in rough country.',
    range: 0,
    duration: until('the journey ends', months(1)),
    targets: 1,
    figures: { 'modifier against getting lost': 2, 'modifier to evade, except in clear or grassland': 3 },
  },
  spellward: {
    summary: 'The caster spends layers of a ward at will, to blunt hostile magic.',
    range: 'self',
    ...SPELLWARD,
  },
  'spellward-other': {
    summary: 'Another creature spends layers of a ward at will, to blunt hostile magic.',
    range: 'touch',
    targets: 1,
    ...SPELLWARD,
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
  },
};
