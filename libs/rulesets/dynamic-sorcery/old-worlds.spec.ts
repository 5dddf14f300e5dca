import { expect, it } from '@jest/globals';
import { Solo } from '../game.fixture.js';
import { dynamicSorcery } from './index.js';

const MIRA = {
  ...{ name: 'Mira', level: 3, castingLevel: 3, abilities: { int: 16, wis: 10 }, spells: ['gem'] },
  ...{ spellcraft: 8, alchemy: null, useMagicDevice: null, treatInjury: 0, will: 0, fortitude: 0 },
  ...{ maxHealth: 30, hitPoints: 20, sentient: true, corruption: 0, victims: 0, obsessed: false },
};

/** A world as release 0.1.0 stored it, with these events of Mira's. */
function stored(...events: [type: string, data: Record<string, unknown>][]): Solo {
  return new Solo(dynamicSorcery, 'mira', {}).resume([
    {
      stream: 'spell/gem',
      type: 'SpellDefined',
      data: { name: 'Gem', level: 1, summoning: false, componentsDc: 20 },
    },
    { stream: 'character/mira', type: 'CharacterCreated', data: MIRA },
    ...events.map(([type, data]) => ({ stream: 'character/mira', type, data })),
  ]);
}

it('opens conditions that go on, and end on time', () => {
  const game = stored(
    ['ConditionBegan', { condition: 'addled', until: 100, points: 2 }],
    ['ConditionBegan', { condition: 'addled', until: 200, points: 5 }],
    ['ConditionBegan', { condition: 'stunned', until: 30 }],
  );
  expect(game.sheet()).toMatchObject({
    abilities: { int: 11 },
    conditions: [
      { condition: 'addled', until: 200, points: 5 },
      { condition: 'stunned', until: 30 },
    ],
    effects: [],
  });
  expect(game.refused('CastSpell', { spell: 'gem' })).toBe('stunned');
  expect([30, 169, 1].map((span) => game.after(span).conditions.length)).toEqual([1, 1, 0]);
  expect(game.sheet().abilities.int).toBe(16);
});

it('takes the most hit points that a character has had for its maximum', () => {
  const game = stored(
    ['HitPointsChanged', { change: 4, total: 24, cause: 'judge' }],
    ['HitPointsChanged', { change: -9, total: 15, cause: 'judge' }],
  );
  expect(game.sheet()).toMatchObject({ hitPoints: 15, maxHitPoints: 24, reflex: 0 });
});

it('lets a fetish whose components were never recorded take any spell', () => {
  const vessel = {
    id: 'fetish-1',
    kind: 'fetish',
    name: 'Fetish',
    levels: 1,
    reusableFor: null,
    charges: [],
    spent: false,
  };
  const game = stored(['VesselMade', { vessel, purchaseDc: 6, costTimes: 1, componentsDcs: [20] }]);
  expect(game.act('HangSpell', { spell: 'gem', fetish: 'fetish-1' }).outcome).toBe('success');
});
