import { describe, expect, it } from '@jest/globals';
import { Game, SORCERER } from '../tabletop.fixture.js';
import { BOOK_SPELLS } from './list/index.js';

/** Level, range, duration, area and save, from the text, for a caster of level 5 and power 7. */
const WORKED = {
  'Analyze magic': '1; self; 7 rounds; sight',
  'Ancient wisdom': '1; self; 210 minutes; self',
  'Alter appearance': '1; 10 feet; 70 minutes; 1 objects; mind',
  'Coven Magic': '1; 100 feet; until ended; 7 allies',
  'Dispel fatigue': '1; touch; immediate; 1 individuals',
  'Evil eye': '1; 30 feet; 7 rounds; 1 individuals',
  'Hidden pocket': '1; touch; until ended; 1 objects',
  'Light telekinesis': '1; 60 feet; 7 minutes; 1 objects',
  'Lucky charm': '1; 40 feet; until ended; 7 individuals',
  'Send short message': '1; unlimited; 7 rounds; 7 individuals',
  Sleep: '1; self; immediate; 20 feet in radius',
  'Ward evil': '1; touch; 5 rounds; 10 feet in radius; spirit',
  'Alter weather': '2; self; 1 hours; 0.5 miles in radius',
  'Charm animals': '2; 10 feet; 35 minutes; self; spirit',
  'Create mist': '2; 100 feet; immediate; 100 feet in radius',
  'Deflect arrows': '2; touch; 14 rounds; 1 individuals',
  'Great yawp': '2; self; immediate; 70 feet in radius; spirit',
  'Heal wound': '2; touch; immediate; 1 individuals',
  Ignite: '2; 30 feet; immediate; 1 feet in radius',
  'Implant suggestion': '2; hearing; until ended; 1 individuals; mind',
  Invisibility: '2; 10 feet; until ended; 1 individuals',
  'Protection from fire': '2; touch; 7 rounds; 1 individuals',
  Springheel: '2; touch; 7 rounds; 1 individuals',
  Strength: '2; 40 feet; 21 rounds; 1 individuals',
  Counterspell: '3; 140 feet; 1 rounds; 70 feet across',
  'Cure disease': '3; touch; immediate; 1 individuals; spirit',
  'Dominate mind': '3; eye contact or touch; 7 hours; 1 individuals; spirit',
  'Entangle area': '3; 140 feet; 14 rounds; 70 feet across; toughness',
  Enlarge: '3; 100 feet; 5 minutes; 1 objects; toughness',
  Flight: '3; 10 feet; 7 minutes; 1 individuals',
  'Illusionary house': '3; 40 feet; 35 minutes; 20 feet cubed',
  'Read minds': '3; 60 feet; 7 minutes; 1 individuals; mind',
  Seance: '3; self; 8 rounds; 7 allies',
  'Shape stone': '3; touch; 21 rounds; 1 individuals',
  'Strong telekinesis': '3; 30 feet; 7 rounds; 1 objects; toughness',
  'Talk to animals': '3; self; 5 minutes; self',
  'Control weather': '4; 7 miles; 210 minutes; 7 miles across',
  'Banish demon': '4; 20 feet; immediate; 1 individuals; spirit',
  'Binding oath': '4; 30 feet; indefinite; 1 individuals',
  'Dispel curse': '4; touch; immediate; 1 spells',
  'Edit memories': '4; 10 feet; 7 minutes; 1 individuals; mind',
  'Enslave beast': '4; touch; indefinite; 1 individuals; spirit',
  'Miraculous healing': '4; touch; immediate; 1 individuals; spirit',
  'Phantasmal castle': '4; 50 feet; 7 hours; 2450000 cubic feet',
  Polymorph: '4; 10 feet; indefinite; 1 objects; spirit',
  Prophesy: '4; self; as the Judge likes; self',
  'Stop time': '4; touch; 7 rounds; 1 allies',
  'Teleportation gate': '4; 10 feet; 5 minutes; 35 feet in radius',
  'Dimensional gate': '5; 10 feet; 7 hours; 35 feet across',
  Earthquake: '5; sight; 7 minutes; 1 miles in radius; toughness',
  'Imprison beyond': '5; 120 feet; indefinite; 1 individuals; spirit',
  'Raise zombie army': '5; 3 miles in radius; 21 days; 140 corpses',
  'Summon meteor': '5; sight; immediate; 1000 feet in radius',
  'Time travel': '5; self; immediate; 15 feet in radius',
};

const inWords = ({ amount, unit }: any) => (amount === undefined ? unit : `${amount} ${unit}`);

describe('the spell list', () => {
  it('has the 54 spells of the text', () => {
    expect([...BOOK_SPELLS.values()].map(({ name }) => name)).toEqual(Object.keys(WORKED));
    expect(BOOK_SPELLS.size).toBe(54);
  });

  it.each(Object.entries(WORKED))('works out %s', (name, expected) => {
    const { saveDc, parameters } = new Game().with(SORCERER).cast('vex', name);
    const { range, duration, area, save } = parameters;
    const level = saveDc - 14;
    expect([level, ...[range, duration, area].map(inWords), ...(save ? [save] : [])].join('; ')).toBe(
      expected,
    );
  });

  it.each([
    ['light-telekinesis', 5, 'atOnce', 3],
    ['strong-telekinesis', 5, 'weight', 350],
    ['polymorph', 5, 'weight', 1750],
    ['phantasmal-castle', 5, 'hitDice', 5],
    ['edit-memories', 5, 'memory', 7],
    ['time-travel', 8, 'farthest', 0.04],
    ['time-travel', 10, 'farthest', 1],
    ['time-travel', 13, 'farthest', 125],
  ])('scales %s at level %i: %s is %d', (spell, level, figure, amount) => {
    expect(new Game().with({ ...SORCERER, level }).cast('vex', spell).parameters.figures[figure].amount).toBe(
      amount,
    );
  });

  it.each([
    ['evil-eye', { damage: 1 }, [6], { gaze: '1d6' }],
    ['sleep', { hitPoints: 10 }, [4], {}],
    ['ignite', { damage: 5 }, [4], { flames: '1d4' }],
    ['control-weather', { minutesToChange: 1 }, [10], { footing: '1d3', exposure: '1d8' }],
    ['summon-meteor', { damage: 12, outerDamage: 6 }, [6], {}],
    ['enlarge', {}, [], { wood: '4d4', stone: '6d6', steel: '8d8' }],
    ['strong-telekinesis', {}, [], { fling: '7d6' }],
    ['light-telekinesis', {}, [], { blade: '1d2' }],
    ['shape-stone', {}, [], { hands: '2d6' }],
    ['earthquake', {}, [], { tremor: '1d6' }],
    [
      'phantasmal-castle',
      {},
      [],
      { 'sole-attack': '4d6', 'one-of-two-attacks': '2d6', 'one-of-four-attacks': '1d6' },
    ],
  ])('gives %s its dice', (spell, counts, sides, hazards) => {
    const game = new Game().with(SORCERER);
    const { rolled, parameters } = game.cast('vex', spell, { rolls: { effect: Array(18).fill(1) } });
    const { dice = [] } = game.recorded('SpellCast')[0];
    expect([rolled, [...new Set(dice.map((die: any) => die.sides))], parameters.hazards]).toEqual([
      counts,
      sides,
      hazards,
    ]);
  });
});
