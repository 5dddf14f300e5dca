import { expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { Game, outcomes } from '../tabletop.fixture.js';

const potion = 'potion-1';

function prepared(levels: number): Game {
  const game = new Game({ alchemy: 20, spellcraft: 12, health: 200 });
  game.act('PreparePotion', { levels, rolls: { alchemy: [20] } });
  return game;
}

const charge = (game: Game, level: number) =>
  game.act('ChargePotion', { potion, spell: `spell-${level}`, rolls: { spellcraft: [20] } });

it('prepares a potion in an hour a level, with Alchemy at DC 10 and the level', () => {
  const game = new Game({ alchemy: 2 });
  const prepare = (roll: number) =>
    game.act('PreparePotion', { levels: 3, kind: 'oil', rolls: { alchemy: [roll] } });
  expect(game.oddsGap('PreparePotion', { levels: 3 }, outcomes('success'))).toBeLessThan(0.07);
  expect(prepare(10)).toMatchObject({
    outcome: 'failure',
    potion: null,
    dc: 13,
    purchaseDc: 11,
    duration: 3 * HOUR,
  });
  expect(prepare(11).potion).toBe('oil-1');
  expect(game.refused('PreparePotion', { character: 'tam', levels: 1 })).toBe('untrained');
});

it('charges it years later, for four times the energy and 10 more minutes a level', () => {
  const game = prepared(3);
  game.advance({ years: 5 });
  expect(game.refused('UsePotion', { potion })).toBe('inert');
  expect(game.refused('ChargePotion', { potion, spell: 'spell-4' })).toBe('vessel-full');
  expect(game.oddsGap('ChargePotion', { potion, spell: 'spell-3' }, outcomes('success'))).toBeLessThan(0.07);
  expect(charge(game, 3)).toMatchObject({
    outcome: 'success',
    dc: 16,
    energy: 40,
    drain: 40,
    duration: 1810,
  });
});

it.each([
  [[3], 270],
  [[3, 2], 210],
  [[9, 4], 1],
])('keeps spells of levels %j for %i days, and is then inert for good', (levels, days) => {
  const game = prepared(13);
  for (const level of levels) charge(game, level);
  expect(game.after(days * DAY - 1).vessels[0].charges).toHaveLength(levels.length);
  expect(game.after(1).vessels).toMatchObject([{ charges: [], spent: true }]);
  expect(game.refused('ChargePotion', { potion, spell: 'spell-0' })).toBe('inert');
});

it('is not extended by another spell, nor refreshed', () => {
  const game = prepared(3);
  charge(game, 3);
  game.advance({ months: 8 });
  charge(game, 0);
  expect(game.sheet().vessels[0].charges).toMatchObject([{ expiresAt: 270 * DAY }, { expiresAt: 270 * DAY }]);
  expect(game.refused('RefreshFetish', { fetish: potion })).toBe('not-found');
});

it('works for anyone, once', () => {
  const game = prepared(3);
  charge(game, 3);
  game.act('GiveVessel', { vessel: potion, to: 'tam' });
  expect(game.act('UsePotion', { character: 'tam', potion }).released).toMatchObject([
    { spell: 'spell-3', effectLevel: 9 },
  ]);
  expect(game.sheet('tam').vessels).toEqual([]);
});

it('takes no spell in a clocked world if it would spoil during the charging', () => {
  const game = new Game({ alchemy: 20 }, { pacing: 'clocked' });
  game.act('PreparePotion', { levels: 2, rolls: { alchemy: [20] } });
  game.advance({ hours: 2 });
  charge(game, 1);
  game.advance({ months: 11 });
  expect(game.refused('ChargePotion', { potion, spell: 'spell-1' })).toBe('inert');
  expect(charge(game, 0).outcome).toBe('pending');
});
