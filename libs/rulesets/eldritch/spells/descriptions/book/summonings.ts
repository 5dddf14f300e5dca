import { days, months, perLevel, stepped, turns, weeks, type Amount, type Period } from '@leyline/mechanics';
import { ELEMENTS } from '../../../words/magic.js';
import type { Description, Descriptions, Parts } from '../description.js';
import { alike, bear, concentrating, later, LEVEL, until } from '../notation.js';

const BANISHINGS = ['dispel-magic', 'dispel-evil'];

/** To end the effect itself is to dismiss the creature safely. */
const CONTROLLED = bear('served', { sustained: true, dismissible: true, curedBy: BANISHINGS });

const WHILE_CONTROLLED =
  'The creature is yours to play. End the effect for “concentrating”, by its number, if the caster fights or moves at over half speed.';

const CONJURED = {
  effects: [{ ...CONTROLLED, onLapse: [{ kind: 'lay', condition: 'beset', curedBy: BANISHINGS }] }],
  leftToJudge: `${WHILE_CONTROLLED} Once loose, it attacks the caster and all in its way; end “beset” when it is slain or goes home.`,
} satisfies Partial<Description>;

function summoned(more = ''): Pick<Description, 'effects' | 'leftToJudge'> {
  return {
    effects: [bear('served', { again: 'adds' })],
    leftToJudge: `What is summoned is yours to play, from anywhere in range. End the effect when it is destroyed${more}.`,
  };
}

const TASKED = summoned(', or has done its one task, which it reads as perversely as its nature bids');

function cacodemon(name: string, hitDice: number, abilities: number, atMost: Period): Description {
  return {
    summary: `${name} of the Outer Darkness obeys while the caster concentrates, and turns on the caster after.`,
    range: 240,
    duration: concentrating(atMost),
    figures: { 'number summoned': 1, 'Hit Dice': hitDice, 'special abilities': abilities },
    ...CONJURED,
    leftToJudge: `${CONJURED.leftToJudge} The caster picks its form, and you its abilities and name. One that was safely sent back can be called again.`,
  };
}

const bull = (armorClass: number, hitDice: number, damage: Amount): Parts => ({
  figures: { 'Armor Class': armorClass, 'Hit Dice': hitDice, 'damage of its attack': later(damage) },
});

const SPHERE = { of: 'The element', usual: 'air', options: alike(ELEMENTS) };

export const SUMMONINGS: Descriptions = {
  'brazen-bull': {
    summary: 'A fire becomes an elemental in a sacred beast’s shape, which leaves when concentration fails.',
    range: 10,
    duration: 'concentration',
    figures: { 'number summoned': 1 },
    choice: {
      of: 'The fire',
      usual: 'torch',
      options: {
        torch: bull(1, 1, '1d3'),
        campfire: bull(3, 2, '1d4'),
        'small-bonfire': bull(5, 4, '1d6'),
        'large-bonfire': bull(7, 8, '1d8'),
      },
    },
    effects: [CONTROLLED],
    leftToJudge: `${WHILE_CONTROLLED} It uses up the fire, and may take the shape of any sacred beast that does not fly.`,
  },
  'conjure-cacodemon-spawn': cacodemon('A spawn', 2, 2, days(1)),
  'conjure-imp': cacodemon('An imp', 4, 2, days(1)),
  'conjure-hellion': cacodemon('A hellion', 8, 2, days(1)),
  'conjure-dybbuk': cacodemon('A dybbuk', 14, 3, turns(12)),
  'conjure-fiend': cacodemon('A fiend', 18, 4, turns(12)),
  'conjure-elemental': {
    summary: 'A great elemental obeys while the caster concentrates, and turns on the caster after.',
    range: 240,
    duration: 'concentration',
    figures: { 'number summoned': 1, 'Hit Dice': 16 },
    choice: SPHERE,
    ...CONJURED,
  },
  'conjure-genie': {
    summary: 'A genie obeys, wishes aside, while the caster concentrates, and turns on the caster after.',
    range: 240,
    duration: 'concentration',
    figures: { 'number summoned': 1 },
    choice: SPHERE,
    ...CONJURED,
    leftToJudge: `${CONJURED.leftToJudge} It cannot be made to grant a wish.`,
  },
  'summon-hell-hounds': {
    summary: 'Lesser hell hounds take on one task, and do it as destructively as they can.',
    range: 10,
    duration: until('the task is done', months(1)),
    figures: { 'number summoned': { count: 1, sides: 4, plus: stepped(3, [12, 14]) } },
    ...TASKED,
  },
  'summon-insect-swarm': {
    summary: 'A mindless mass of insects does as the caster wills.',
    range: 10,
    duration: days(1),
    figures: { 'number summoned': 1, 'Hit Dice': 4 },
    ...summoned(),
  },
  'summon-invisible-stalker': {
    summary: 'An unseen hunter takes on one task, and twists a long or intricate one.',
    range: 10,
    duration: until('the task is done'),
    figures: { 'number summoned': stepped(1, [13]) },
    ...TASKED,
  },
  'summon-manes': {
    summary: 'The least of demons come to be the caster’s slaves.',
    range: 30,
    duration: days(1),
    figures: { 'number summoned': LEVEL },
    ...summoned(),
  },
  'summon-ooze': {
    summary: 'A mindless slime, mold or jelly does as the caster wills.',
    range: 10,
    duration: days(1),
    figures: { 'number summoned': 1 },
    choice: {
      of: 'The ooze',
      usual: 'gelatinous-cube',
      options: alike(['gelatinous-cube', 'gray-ooze', 'green-slime', 'yellow-mold']),
    },
    ...summoned(),
  },
  'summon-shadows': {
    summary: 'Shadows serve the caster, and bend every order toward evil.',
    range: 10,
    duration: weeks(1),
    figures: { 'number summoned': '1d4', 'most that serve, with their spawn': 4 },
    ...summoned('. Their spawn serve too, up to four in all, and they twist each order to evil'),
  },
  // Ruling: the least level that casts it, from which its range grows, is the 9th, as for any fifth-level spell.
  'summon-weather': {
    summary: 'Brings any weather that is ordinary for the place and the season.',
    range: { miles: perLevel(1, { base: 5, above: 9 }) },
    duration: turns(perLevel(6)),
    effects: [bear('enchanted')],
    leftToJudge: 'The weather itself, which can be no freak and no disaster.',
  },
};
