import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, outcomes } from '../tabletop.fixture.js';

const spell = 'spell-5';
const memorize = (game: Game, level: number, more: object = {}) =>
  game.act('MemorizeSpell', { spell: `spell-${level}`, rolls: { spellcraft: [20] }, ...more });

function withBook(sheet: object = {}): Game {
  const game = new Game(sheet);
  game.act('BuySpellBook');
  game.act('ScribeSpell', { spell });
  return game;
}

it('memorizes in a minute a level, pays then, and casts later for nothing', () => {
  const game = new Game();
  expect(game.oddsGap('MemorizeSpell', { spell, extraTime: 2 }, outcomes('success'))).toBeLessThan(0.07);
  expect(memorize(game, 5)).toMatchObject({ dc: 20, drain: 14, duration: 5 * MINUTE });
  expect(game.act('CastMemorizedSpell', { spell })).toEqual({
    outcome: 'success',
    spell,
    effectLevel: 9,
    subjects: [],
  });
  expect(game.sheet().health).toBe(86);
  expect(game.refused('CastMemorizedSpell', { spell })).toBe('not-memorized');
  expect(memorize(game, 5, { extraTime: 2 })).toMatchObject({ total: 28, duration: 15 * MINUTE });
});

it('holds Intelligence in spell levels, and its modifier for each casting level', () => {
  expect(new Game({ castingLevel: 1, abilities: { int: 16 } }).sheet().memoryCapacity).toBe(19);
  expect(new Game({ castingLevel: 5, abilities: { int: 16 } }).sheet().memoryCapacity).toBe(31);
  const game = new Game();
  for (const level of [5, 5, 0]) memorize(game, level);
  expect(game.refused('MemorizeSpell', { spell: 'spell-1' })).toBe('memory-full');
});

describe('a spell book', () => {
  it('has its costs, and a week of study for a spell that the mage does not know', () => {
    const game = new Game({ spells: [] });
    expect(game.refused('ScribeSpell', { spell })).toBe('no-spell-book');
    expect(game.act('BuySpellBook')).toEqual({ purchaseDc: 15 });
    expect(game.refused('ScribeSpell', { spell }, player('mira'))).toBe('not-in-repertoire');
    expect(game.act('ScribeSpell', { spell })).toEqual({ purchaseDc: 15, learned: false });
    expect(game.refused('MemorizeSpell', { spell, fromBook: true })).toBe('not-in-book');
    expect(game.act('LearnBookSpell', { spell })).toEqual({ purchaseDc: 14, duration: 7 * DAY });
    expect(memorize(game, 5).outcome).toBe('success');
    expect(game.refused('CastSpell', { spell })).toBe('not-in-repertoire');
  });

  it('needs no week of study for a spell that was learned after it was scribed', () => {
    const game = withBook({ spells: [] });
    game.act('LearnSpell', { spell, rolls: { spellcraft: [20] } });
    expect(game.sheet().spellBook).toEqual([{ spell, learned: true }]);
    expect(game.refused('LearnBookSpell', { spell })).toBe('already-known');
    expect(memorize(game, 5).dc).toBe(14);
  });

  it('halves the level for the DC alone, after an hour of study each day', () => {
    const game = withBook();
    expect(memorize(game, 5)).toMatchObject({ dc: 14, energy: 14, duration: HOUR + 5 * MINUTE });
    expect(memorize(game, 5)).toMatchObject({ total: 26, duration: 5 * MINUTE });
    game.advance({ days: 1 });
    expect(game.refused('MemorizeSpell', { spell })).toBe('not-rested');
    game.act('Sleep');
    expect(memorize(game, 5).duration).toBe(HOUR + 5 * MINUTE);
  });

  it('strains the check to use another’s fetish, and not one to learn', () => {
    const game = withBook({ spells: [spell] }).with('odo', { spellcraft: 9, spells: ['spell-0'] });
    memorize(game, 5);
    game.act('HangSpell', { character: 'odo', spell: 'spell-0' });
    game.act('GiveVessel', { character: 'odo', vessel: 'fetish-1', to: 'mira' });
    expect(game.odds('UseFetish', { character: 'mira', fetish: 'fetish-1' }).needed).toBe(11);
    expect(game.odds('LearnSpell', { character: 'mira', spell: 'spell-3' }).needed).toBe(9);
  });

  it('puts dynamic casting at -2 while one of its spells is in mind', () => {
    const game = withBook();
    memorize(game, 5);
    expect(game.cast(0, 10)).toMatchObject({
      total: 14,
      modifiers: [{ value: 6 }, { source: 'memorized-spells', value: -2 }],
    });
    game.act('CastMemorizedSpell', { spell });
    expect(game.cast(0, 10).total).toBe(16);
  });
});

describe('memorized spells', () => {
  it('are lost in sleep, which restores health', () => {
    const game = new Game();
    memorize(game, 5);
    expect(game.act('Sleep')).toEqual({ health: 100, forgotten: 1, duration: 8 * HOUR });
    expect(game.sheet()).toMatchObject({ health: 100, memorized: [] });
  });

  it('lapse each after a day', () => {
    const game = new Game();
    memorize(game, 5);
    game.advance({ hours: 1 });
    memorize(game, 1);
    expect(game.after({ hours: 23 }).memorized).toMatchObject([{ level: 1 }]);
  });

  it.each([
    [15, 2],
    [14, 0],
  ])('after a faint and a Will save of %i, against 10 and the highest level, are %i', (roll, kept) => {
    const game = new Game({ health: 20 });
    memorize(game, 1);
    memorize(game, 5);
    game.cast(0, 20, { retain: [roll] });
    expect(game.sheet()).toMatchObject({ unconscious: true, memorized: { length: kept } });
  });

  it('stay in mind when a shaken caster balks', () => {
    const game = new Game();
    memorize(game, 5);
    game.cast(0, 1, { fortitude: [20] });
    expect(game.oddsGap('CastMemorizedSpell', { spell }, outcomes('success'))).toBeLessThan(0.07);
    expect(game.act('CastMemorizedSpell', { spell, rolls: { composure: [11] } }).outcome).toBe('balked');
    expect(game.sheet().memorized).toHaveLength(1);
  });
});
