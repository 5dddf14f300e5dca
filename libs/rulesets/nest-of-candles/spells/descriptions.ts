import { addsTo, minutes, perLevel, rounds, shifts, type Hook } from '@leyline/mechanics';
import { SAVES, type Ability } from '../terms/abilities.js';
import type { Deed } from './deeds.js';
import type { Terms } from './spell.js';

// The house rules describe no spell. These figures are from the d20 SRD 3.5 (github.com/olimot/srd-v3.5-md, spells/).

type Description = Partial<Terms>;

const upTo = (most: number) => perLevel(1, { upTo: most });
const TOUCH = { mostTargets: 1, harmless: true };
const MASS = { mostTargets: perLevel(1), harmless: true };
const A_MINUTE_A_LEVEL = minutes(perLevel(1));
const TEMPORARY_HIT_POINTS: Hook[] = [{ kind: 'absorb', each: 1 }];

const curing = (dice: number, mostBonus: number): Description => ({
  effects: [{ kind: 'heal', amount: { count: dice, sides: 8, plus: upTo(mostBonus) } }],
  leftToJudge: 'It wounds the undead, and does not heal them.',
});

/** The spell for one, and the one for many. */
function enhancing(id: string, ability: Ability, leftToJudge: string | null = null) {
  const effects: Deed[] = [
    { kind: 'lay', condition: `enhanced-${ability}`, lasts: A_MINUTE_A_LEVEL, hooks: [shifts(ability, 4)] },
  ];
  return { [id]: { ...TOUCH, effects, leftToJudge }, [`mass-${id}`]: { ...MASS, effects, leftToJudge } };
}

const blast = (type: string, mostDice: number, sides = 6): Description => ({
  save: 'reflex',
  effects: [{ kind: 'harm', amount: { count: upTo(mostDice), sides }, by: [type], halvedBySave: true }],
  leftToJudge: 'What it does to objects.',
});

const slumber = (hitDice: number): Description => ({
  save: 'will',
  hitDice,
  effects: [{ kind: 'lay', condition: 'asleep', lasts: A_MINUTE_A_LEVEL, except: ['elf', 'unconscious'] }],
  leftToJudge: 'It passes over constructs and the undead. Another can spend an action to wake a sleeper.',
});

const holding = (whom: string): Description => ({
  save: 'will',
  mostTargets: 1,
  effects: [
    {
      kind: 'lay',
      condition: 'paralyzed',
      lasts: rounds(perLevel(1)),
      course: [{ after: rounds(1), repeats: true, does: [{ kind: 'save' }] }],
    },
  ],
  leftToJudge: `The target must be ${whom}.`,
});

const wishing = (by: 'limited-wish' | 'wish'): Description => ({
  ...TOUCH,
  effects: [{ kind: 'uncurse', by }],
  leftToJudge: 'Its cost in experience, and every other use, for which name no target.',
});

const MISSILES = perLevel(1, { base: 1, every: 2, above: 1, upTo: 5 });

/** By id. Each other spell of the lists is the Judge's to apply. */
export const DESCRIPTIONS: Readonly<Record<string, Description>> = {
  'cure-minor-wounds': { ...TOUCH, ...curing(0, 0), effects: [{ kind: 'heal', amount: 1 }] },
  'cure-light-wounds': { ...TOUCH, ...curing(1, 5) },
  'cure-moderate-wounds': { ...TOUCH, ...curing(2, 10) },
  'cure-serious-wounds': { ...TOUCH, ...curing(3, 15) },
  'cure-critical-wounds': { ...TOUCH, ...curing(4, 20) },
  'mass-cure-light-wounds': { ...MASS, ...curing(1, 25) },
  'mass-cure-moderate-wounds': { ...MASS, ...curing(2, 30) },
  'mass-cure-serious-wounds': { ...MASS, ...curing(3, 35) },
  'mass-cure-critical-wounds': { ...MASS, ...curing(4, 40) },
  regenerate: { ...TOUCH, ...curing(4, 35), leftToJudge: 'Lost limbs grow back, and weariness ends.' },
  heal: {
    ...TOUCH,
    effects: [
      { kind: 'heal', amount: perLevel(10, { upTo: 150 }) },
      { kind: 'cure', conditions: ['dazed', 'stunned'] },
    ],
    leftToJudge: 'It ends ability damage (end each such effect) and most afflictions, and harms the undead.',
  },

  ...enhancing('bulls-strength', 'str'),
  ...enhancing('cats-grace', 'dex'),
  ...enhancing('bears-endurance', 'con', 'The hit points that the higher Constitution brings.'),
  ...enhancing('foxs-cunning', 'int'),
  ...enhancing('owls-wisdom', 'wis'),
  ...enhancing('eagles-splendor', 'cha'),

  resistance: { ...TOUCH, effects: [{ kind: 'lay', lasts: minutes(1), hooks: [addsTo([...SAVES], 1)] }] },
  heroism: {
    ...TOUCH,
    effects: [{ kind: 'lay', lasts: minutes(perLevel(10)), hooks: [addsTo([...SAVES, 'diplomacy'], 2)] }],
    leftToJudge: 'The same bonus to attacks and to other skills.',
  },
  virtue: { ...TOUCH, effects: [{ kind: 'lay', lasts: minutes(1), pool: 1, hooks: TEMPORARY_HIT_POINTS }] },
  'death-ward': {
    ...TOUCH,
    effects: [{ kind: 'lay', lasts: A_MINUTE_A_LEVEL, hooks: [{ kind: 'ward', against: ['death'] }] }],
    leftToJudge: 'It also stops energy drain and negative energy.',
  },

  'magic-missile': {
    mostTargets: 1,
    effects: [{ kind: 'harm', amount: { count: MISSILES, sides: 4, plus: MISSILES }, by: ['force'] }],
    leftToJudge: 'Missiles that are shared among several creatures, for which name no target.',
  },
  'burning-hands': blast('fire', 5, 4),
  fireball: blast('fire', 10),
  'lightning-bolt': blast('electricity', 10),
  'fire-storm': blast('fire', 20),
  'finger-of-death': {
    save: 'fortitude',
    mostTargets: 1,
    effects: [
      { kind: 'slay' },
      { kind: 'harm', amount: { count: 3, sides: 6, plus: upTo(25) }, save: 'made' },
    ],
    leftToJudge: 'The target must be a living creature.',
  },

  sleep: slumber(4),
  'deep-slumber': slumber(10),
  'hold-animal': holding('an animal'),
  'hold-person': holding('a humanoid'),
  'hold-monster': holding('a living creature'),

  'limited-wish': wishing('limited-wish'),
  wish: wishing('wish'),
};
