import { expect, it } from '@jest/globals';
import { arcanist, Game } from '../tabletop.fixture.js';
import { CATALOGUE } from './catalogue.js';
import { Spell } from './spell.js';

it('has the druid’s list for the vaudin, level by level', () => {
  const levels = [...CATALOGUE.values()].map((spell) => spell.levels.vaudin);
  const counts = Array.from({ length: 10 }, (_, level) => levels.filter((each) => each === level).length);
  expect(counts).toEqual([13, 20, 26, 22, 17, 19, 18, 13, 11, 10]);
});

it('keeps a spell’s level on each list, and takes the lowest for a spell-like ability', () => {
  expect(new Game().view(Spell, 'dispel-magic')).toMatchObject({
    levels: { arcanist: 3, vaudin: 4 },
    level: 3,
  });
});

it('knows a spell by its spoken name and its printed one', () => {
  const game = new Game().with(
    arcanist(9, 18, ['Invisibility, Greater', 'greater invisibility', "Bull's Strength"]),
  );
  expect(game.sheet('ione').spells).toEqual(['greater-invisibility', 'bulls-strength']);
});

it('adds a spell of the world’s own, under a name that no other has', () => {
  const game = new Game();
  game.send('DefineSpell', { name: 'Candle Ward', level: 2, lists: ['Vaudin'] });
  expect(game.view(Spell, 'candle-ward')).toMatchObject({
    levels: { arcanist: null, vaudin: 2 },
    listed: false,
  });
  for (const name of ['candle ward', 'Fireball', 'Restoration, Lesser']) {
    expect(game.refusal('DefineSpell', { name, level: 1 }).code).toBe('already-exists');
  }
});
