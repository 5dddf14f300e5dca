import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { AT_ONCE, Game, gap } from '../tabletop.fixture.js';

const DUEL = { character: 'merlin', against: 'morgana', spell: 'haste' };
const WINS = { counterspell: [6, 6], save: [20] };
const dice = (total: number) => [Math.ceil(total / 2), Math.floor(total / 2)];

it.each([
  [14, 7],
  [11, 7],
  [10, 8],
  [9, 9],
  [8, 10],
  [7, 10],
  [6, 11],
  [5, 11],
  [4, 12],
  [1, 12],
])('at level %i against level 11 needs %i', (level, needed) => {
  const game = new Game({ level });
  const attempt = (total: number) =>
    game.act('Counterspell', { ...DUEL, rolls: { ...WINS, counterspell: dice(total) } });
  expect(attempt(needed - 1)).toMatchObject({ needed, countered: false, save: null });
  game.advance({ rounds: 1 });
  expect(attempt(needed)).toMatchObject({ needed, countered: true });
});

it('takes the rest of the round from both, win or lose', () => {
  const game = new Game();
  game.advance(4);
  game.act('Counterspell', { ...DUEL, rolls: { counterspell: [1, 1] } });
  game.advance(5);
  for (const character of ['merlin', 'morgana'])
    expect(game.refused('CastSpell', { character, spell: 'haste' })).toBe('duelling');
  expect(game.refused('Counterspell', DUEL)).toBe('duelling');
  game.advance(1);
  expect(game.cast('haste', AT_ONCE, { character: 'morgana' }).outcome).toBe('immediate');
});

it('takes the spell from its caster’s memory until sunrise', () => {
  const game = new Game();
  game.act('Counterspell', { ...DUEL, rolls: WINS });
  game.advance(6 * HOUR - 1);
  expect(game.refused('CastSpell', { character: 'morgana', spell: 'haste' })).toBe('spell-lost');
  game.advance(1);
  expect(game.sheet('morgana').lostSpells).toEqual([]);
});

it('makes the one who countered save, or be corrupted', () => {
  const game = new Game();
  game.act('Counterspell', { ...DUEL, rolls: { ...WINS, save: [9], corruption: [4, 10] } });
  expect(game.sheet().corruptions).toMatchObject([{ result: 'chills' }]);
  expect(game.sheet('morgana').corruptions).toEqual([]);
});

it('ends a spell that is in effect, even at a player’s word', () => {
  const game = new Game();
  game.cast('polymorph', AT_ONCE, { character: 'morgana' });
  expect(game.askOdds('Counterspell', { ...DUEL, spell: 'polymorph' }, player('merlin'))).toMatchObject({
    needed: 7,
  });
  game.act('Counterspell', { ...DUEL, spell: 'polymorph', rolls: WINS });
  expect(game.sheet('morgana').effects).toEqual([]);
});

describe('a spell that has taken effect', () => {
  const cast = (spell: string, rolls: object = AT_ONCE) => {
    const game = new Game();
    game.cast(spell, rolls, { character: 'morgana' });
    return game;
  };

  it.each(['darkness', 'polymorph', 'conjuration of an elemental'])(
    'can be countered if it is %s',
    (spell) => {
      const game = cast(spell);
      game.act('Counterspell', { ...DUEL, spell, rolls: WINS });
      expect(game.sheet('morgana').effects).toEqual([]);
    },
  );

  it.each(['wizard light', 'haste', 'cloudkill', 'levitate'])('is past countering if it is %s', (spell) => {
    for (const caller of [undefined, player('merlin')])
      expect(cast(spell).refused('Counterspell', { ...DUEL, spell }, caller)).toBe('not-casting');
  });

  it('stays when a second casting is declared and countered', () => {
    const game = cast('haste');
    game.act('Counterspell', { ...DUEL, declared: true, rolls: WINS });
    expect(game.sheet('morgana')).toMatchObject({
      effects: [{ spell: 'haste' }],
      lostSpells: [{ spell: 'haste' }],
    });
  });

  it('is not one that is only delayed', () => {
    const game = cast('haste', { complexity: [2, 2] });
    game.act('Counterspell', { ...DUEL, rolls: WINS });
    game.advance({ rounds: 1 });
    expect(game.sheet('morgana').effects).toEqual([]);
  });
});

it('shows a player that another is casting, and not what', () => {
  const [haste, slowness] = ['haste', 'slowness'].map((spell) => {
    const game = new Game({}, { pacing: 'clocked' });
    game.cast(spell, AT_ONCE, { character: 'morgana' });
    return game;
  });
  const merlin = player('merlin');
  expect(slowness.odds('Counterspell', DUEL, merlin)).toEqual(haste.odds('Counterspell', DUEL, merlin));
  expect([haste, slowness].map((game) => game.act('Counterspell', DUEL, merlin).futile)).toEqual([
    undefined,
    true,
  ]);
});

describe('against another’s character', () => {
  const MERLIN = player('merlin');
  const POLYMORPH = { ...DUEL, spell: 'polymorph' };

  function after(...spells: string[]): Game {
    const game = new Game();
    game.send('UpdateCharacter', { character: 'morgana', level: 11, reason: 'To cast a shell' });
    for (const spell of spells) {
      game.cast(spell, AT_ONCE, { character: 'morgana' });
      game.advance({ rounds: 6 });
    }
    return game;
  }

  it('has the same odds whether or not the spell, or a shell, is there', () => {
    const [none, ...others] = [after(), after('polymorph'), after('polymorph', 'anti-magic shell')].map(
      (game) => game.odds('Counterspell', POLYMORPH, MERLIN),
    );
    expect(others).toEqual([none, none]);
    expect(none.warnings).toContainEqual(expect.stringContaining('assume that the spell is there'));
  });

  it.each([[[]], [['polymorph', 'anti-magic shell']]])(
    'after %j costs the round, and touches no one else',
    (spells) => {
      const game = after(...spells);
      const before = game.sheet('morgana');
      expect(game.act('Counterspell', POLYMORPH, MERLIN)).toMatchObject({ futile: true, countered: false });
      expect(game.refused('Counterspell', POLYMORPH, MERLIN)).toBe('duelling');
      expect(game.sheet('morgana')).toEqual(before);
    },
  );
});

it('is not for one’s own spell', () => {
  expect(new Game().refused('Counterspell', { ...DUEL, against: 'merlin' })).toBe('invalid-request');
});

describe('in a clocked world', () => {
  it.each([
    [WINS, 14, 0],
    [{ counterspell: [1, 1] }, 12, 1],
  ])('with %j leaves CON %i and %i spells in effect', (rolls, con, effects) => {
    const game = new Game({}, { pacing: 'clocked' });
    expect(game.refused('Counterspell', DUEL)).toBe('not-casting');
    game.cast('haste', AT_ONCE, { character: 'morgana' });
    expect(game.refused('Counterspell', { ...DUEL, spell: 'slowness' })).toBe('not-casting');
    game.act('Counterspell', { ...DUEL, rolls });
    game.advance({ rounds: 3 });
    expect(game.sheet('morgana')).toMatchObject({
      abilities: { con },
      effects: { length: effects },
      activity: null,
    });
  });

  it('counters the elemental that is named, and not another that is being conjured', () => {
    const spell = 'conjuration-of-an-elemental';
    const game = new Game({}, { pacing: 'clocked' });
    game.cast(spell, AT_ONCE, { character: 'morgana', element: 'fire' });
    game.advance({ rounds: 9 });
    game.cast(spell, AT_ONCE, { character: 'morgana', element: 'air' });
    expect(game.refused('Counterspell', { ...DUEL, spell, element: 'water' })).toBe('not-casting');
    game.act('Counterspell', { ...DUEL, spell, element: 'fire', rolls: WINS });
    game.advance({ rounds: 3 });
    expect(game.sheet('morgana').effects).toMatchObject([{ element: 'air' }]);
  });
});

it('has odds that agree with many duels', () => {
  const game = new Game({ level: 10 });
  const [odds, trials] = [game.odds('Counterspell', DUEL), game.trials('Counterspell', DUEL, 800)];
  expect(odds).toMatchObject({ needed: 8, countered: 15 / 36 });
  expect(gap(trials, (each) => each.countered, odds.countered)).toBeLessThan(0.05);
  expect(gap(trials, (each) => each.corruption.length > 0, odds.corruption)).toBeLessThan(0.04);
});
