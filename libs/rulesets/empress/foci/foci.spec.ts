import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { Game, MYSTIC, SOLDIER, SORCERER } from '../tabletop.fixture.js';

const STAFF = { focus: 'Staff', surface: 100 };

describe.each(['instant', 'clocked'])('making a focus in a world that is %s', (pacing) => {
  const carved = () => {
    const game = new Game({ pacing }).with(SORCERER);
    game.act('CraftFocus', 'vex', { ...STAFF, days: 2 });
    game.advance(2 * DAY + 8 * HOUR);
    return game;
  };

  it('takes a day a level, and may pause for eight hours', () => {
    const game = carved();
    game.act('CraftFocus', 'vex', { focus: 'staff', days: 3 });
    game.advance(3 * DAY);
    expect(game.sheet('vex').foci).toMatchObject([{ capacity: 5, sealed: false }]);
  });

  it('ends for good after a longer pause', () => {
    const game = carved();
    game.advance(1);
    expect(game.refused('CraftFocus', 'vex', { focus: 'Staff' })).toBe('focus-sealed');
    expect(game.sheet('vex').foci).toMatchObject([{ capacity: 2, sealed: true }]);
  });
});

describe('making a focus', () => {
  it('takes a sorcerer, and four square inches a level', () => {
    const game = new Game().with(SORCERER, MYSTIC);
    expect(game.refused('CraftFocus', 'oona', STAFF)).toBe('not-a-sorcerer');
    expect(game.refused('CraftFocus', 'vex', { focus: 'Ring', surface: 11, days: 3 })).toBe(
      'focus-too-small',
    );
    expect(game.act('CraftFocus', 'vex', { focus: 'Ring', surface: 12, days: 3 })).toMatchObject({
      capacity: 3,
      duration: 3 * DAY,
    });
  });

  it('stops at three times the level in all, until one is broken', () => {
    const game = new Game().with(SORCERER);
    game.act('CraftFocus', 'vex', { ...STAFF, days: 15 });
    game.cast('vex', 'flight', { focus: 'Staff' });
    const wand = { focus: 'Wand', surface: 8 };
    expect(game.refused('CraftFocus', 'vex', wand)).toBe('capacity-exceeded');
    expect(game.act('BreakFocus', 'vex', { focus: 'Staff' })).toEqual({ capacity: 15, spells: ['flight'] });
    expect(game.act('CraftFocus', 'vex', wand).capacity).toBe(1);
    expect(game.under('vex')).toEqual([]);
  });

  it('keeps the whole days when interrupted, and the pause starts then', () => {
    const game = new Game({ pacing: 'clocked' }).with(SORCERER);
    game.act('CraftFocus', 'vex', { ...STAFF, days: 5 });
    game.advance(2.5 * DAY);
    game.act('InterruptActivity', 'vex');
    expect(game.sheet('vex').foci).toMatchObject([{ capacity: 2, pausedAt: 2.5 * DAY, sealed: false }]);
  });
});

describe('using a focus', () => {
  const stocked = (pacing = 'instant') => {
    const game = new Game({ pacing }).with(SORCERER, SOLDIER);
    game.act('CraftFocus', 'vex', { ...STAFF, days: 4 });
    game.advance(4 * DAY);
    game.cast('vex', 'strength', { focus: 'Staff' });
    game.advance(HOUR);
    return game;
  };

  it('holds spell levels up to its capacity', () => {
    const game = stocked();
    expect(game.refused('CastSpell', 'vex', { spell: 'flight', focus: 'Staff' })).toBe('focus-full');
    expect(game.cast('vex', 'strength', { focus: 'Staff' })).toMatchObject({
      outcome: 'stored',
      duration: 600,
    });
    game.act('ReleaseSpell', 'vex', { spell: 'strength' });
    expect(game.sheet('vex').foci[0].spells).toHaveLength(1);
  });

  it('releases a spell once, in a round, at its first power, on a target chosen then', () => {
    const game = stocked();
    game.update('vex', { level: 9 });
    expect(game.act('ReleaseSpell', 'vex', { spell: 'strength', targets: ['bran'] })).toMatchObject({
      power: 7,
      duration: 10,
    });
    expect(game.under('bran')).toEqual(['strength']);
    expect(game.refused('ReleaseSpell', 'vex', { spell: 'strength' })).toBe('not-stored');
  });

  it('needs contact', () => {
    const game = stocked();
    game.act('SetFocusContact', 'vex', { focus: 'Staff', inContact: false });
    expect(game.refused('ReleaseSpell', 'vex', { spell: 'strength' })).toBe('out-of-contact');
    expect(game.refused('CastSpell', 'vex', { spell: 'sleep', focus: 'Staff' })).toBe('out-of-contact');
  });

  it.each([
    ['CastSpell', { spell: 'sleep', focus: 'Staff' }],
    ['ReleaseSpell', { spell: 'strength' }],
  ])('loses the spell of a %s if it breaks meanwhile', (command, body) => {
    const game = stocked('clocked');
    game.act(command, 'vex', body);
    game.act('BreakFocus', 'vex', { focus: 'Staff' });
    game.advance(HOUR);
    expect(game.recorded('SpellFizzled')).toMatchObject([{ outcome: 'lost' }]);
  });
});
