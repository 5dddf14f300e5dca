import { describe, expect, it } from '@jest/globals';
import { player } from '@leyline/kernel/testing';
import { CLOCKED, FERDINAND, Game } from '../tabletop.fixture.js';

const TO_EVIL = { alignment: 'Chaotic Evil', ability: 'Charisma' };

function fallen(): Game {
  const game = new Game().with(FERDINAND);
  game.act('ChangeAlignment', 'ferdinand', TO_EVIL, player('ferdinand'));
  return game;
}

describe('by ability drain', () => {
  it('costs Ferdinand 4 Wisdom and 4 Charisma to go from chaotic good to chaotic evil', () => {
    const game = fallen();
    expect(game.sheet('ferdinand')).toMatchObject({
      alignment: 'chaotic-evil',
      abilities: { wis: 8, cha: 9 },
    });
    expect(game.story().at(-1)).toBe(
      'Ferdinand turned from chaotic good to chaotic evil, at a drain of 4 Wisdom and 4 Charisma.',
    );
  });

  it('gives them back at level 8, before his ability increase', () => {
    const game = fallen();
    game.advance({ years: 1 });
    expect(game.sheet('ferdinand').drain).toEqual({ wis: 4, cha: 4 });
    game.train('ferdinand', 'berserker', { abilityIncrease: 'cha' });
    expect(game.log.slice(-2).map(({ type }) => type)).toEqual(['DrainLifted', 'LevelGained']);
    expect(game.sheet('ferdinand')).toMatchObject({ level: 8, abilities: { wis: 12, cha: 14 } });
  });

  it('lifts when the Judge raises the level, even if the drained scores are sent back with it', () => {
    const game = fallen().update('ferdinand', { level: 7 });
    const { abilities } = game.sheet('ferdinand');
    expect(abilities.wis).toBe(8);
    game.update('ferdinand', { level: 8, abilities: { ...abilities, str: 18 } });
    expect(game.sheet('ferdinand').abilities).toMatchObject({ str: 18, wis: 12, cha: 13 });
  });

  it.each([
    ['neutral good', 'dex', { wis: 2, dex: 2 }],
    ['True Neutral', 'str', { wis: 4, str: 4 }],
    ['lawful evil', 'str', { wis: 8, str: 8 }],
    ['chaotic neutral', 'wis', { wis: 4 }],
  ])('to %s, choosing %s, drains %j', (alignment, ability, drain) => {
    expect(
      new Game().with(FERDINAND).act('ChangeAlignment', 'ferdinand', { alignment, ability }).drain,
    ).toEqual(drain);
  });

  it('can be agreed to at any time, even at rest, by the character’s own player', () => {
    const game = new Game(CLOCKED).with(FERDINAND);
    game.act('Rest', 'ferdinand');
    expect(game.refused('ChangeAlignment', 'ferdinand', TO_EVIL, player('another'))).toBe('forbidden');
    expect(game.act('ChangeAlignment', 'ferdinand', TO_EVIL, player('ferdinand')).notches).toBe(2);
  });

  it('cannot be named by any spell’s cure', () => {
    const effects = [{ kind: 'cure', conditions: ['drained'] }];
    expect(fallen().refusal('DefineSpell', { name: 'Absolve', level: 9, effects }).code).toBe(
      'invalid-request',
    );
  });

  it('adds up, but never empties a score', () => {
    const game = fallen();
    game.act('ChangeAlignment', 'ferdinand', { alignment: 'lawful evil', ability: 'str', deity: 'The Wick' });
    const { drain, deity } = game.sheet('ferdinand');
    expect([drain, deity]).toEqual([{ str: 4, wis: 8, cha: 4 }, 'The Wick']);
    expect(game.refused('ChangeAlignment', 'ferdinand', TO_EVIL)).toBe('drain-too-deep');
    expect(game.refused('ChangeAlignment', 'ferdinand', { ...TO_EVIL, alignment: 'lawful evil' })).toBe(
      'same-alignment',
    );
  });
});

it.each([
  [true, 'lawful-evil'],
  [false, 'chaotic-good'],
])(
  'by a quest, arranged in advance and completed: %p, leaves him %s and undrained',
  (completed, alignment) => {
    const game = new Game().with(FERDINAND);
    expect(game.refused('ResolveAlignmentQuest', 'ferdinand', { completed })).toBe('no-quest');
    game.act('ArrangeAlignmentQuest', 'ferdinand', {
      alignment: 'lawful evil',
      description: 'Serve the tyrant',
    });
    game.act('ResolveAlignmentQuest', 'ferdinand', { completed });
    expect(game.sheet('ferdinand')).toMatchObject({ alignment, quest: null, abilities: FERDINAND.abilities });
  },
);
