import { describe, expect, it } from '@jest/globals';
import { schemaOf } from '@leyline/kernel';
import { player, SPECTATOR } from '@leyline/kernel/testing';
import { nestOfCandles } from '../index.js';
import { arcanist, CLOCKED, FERDINAND, Game, SMITH, vaudin } from '../tabletop.fixture.js';

describe('a sheet', () => {
  it('shows others only its id, name and level', () => {
    const game = new Game().with(SMITH, FERDINAND);
    for (const caller of [SPECTATOR, player('ferdinand')]) {
      expect(game.sheet('smith', caller)).toEqual({ id: 'smith', name: 'Smith', level: 6 });
    }
  });

  it('can be created again from its own view', () => {
    const game = new Game().with({ ...arcanist(5, 15, ['daze', 'web']), race: 'Half-Elf', damage: 2 });
    const view = game.sheet('ione');
    const fields = Object.keys(schemaOf(nestOfCandles.commands.get('CreateCharacter')!.body).properties);
    const copy = Object.fromEntries(fields.map((name) => [name, view[name]]));
    expect(Object.values(copy)).not.toContain(undefined);
    expect(new Game().with(copy).sheet('ione')).toEqual(view);
  });

  it('has no more class levels than levels', () => {
    const body = { name: 'X', level: 3, classes: { fighter: 2, rogue: 2 } };
    expect(new Game().refusal('CreateCharacter', body).extras.errors).toMatchObject([{ path: 'classes' }]);
  });

  it('moves a sole class with the level, and leaves several to the Judge', () => {
    const game = new Game().with(FERDINAND, { name: 'Two', level: 4, classes: { fighter: 2, rogue: 2 } });
    game.update('ferdinand', { level: 9 }).update('two', { level: 5 });
    expect(game.sheet('ferdinand').classes).toEqual({ berserker: 9 });
    expect(game.sheet('two').classes).toEqual({ fighter: 2, rogue: 2 });
  });

  it.each(['Mambo', 'houngan', 'Voudin'])('reads %s as vaudin', (name) => {
    const game = new Game().with({ name: 'X', level: 1, classes: { [name]: 1 } });
    expect(game.sheet('x').classes).toEqual({ vaudin: 1 });
  });

  it.each([0.25, -1, '2'])('refuses %p spell levels', (spellLevels) => {
    expect(new Game().refusal('CreateCharacter', { ...arcanist(1, 10), spellLevels }).code).toBe(
      'invalid-request',
    );
  });
});

describe('an ability effect', () => {
  it('ends on time and gives back just what it took, even from below 0', () => {
    const game = new Game().with(FERDINAND);
    const poison = { name: 'Poison', ability: 'Charisma', change: -20, duration: { hours: 1 } };
    expect(game.act('ApplyAbilityEffect', 'ferdinand', poison)).toEqual({ score: 0 });
    game.advance(3599);
    expect(game.sheet('ferdinand').abilities.cha).toBe(0);
    game.advance(1);
    expect(game.sheet('ferdinand')).toMatchObject({ abilities: { cha: 13 }, effects: [] });
  });

  it.each([
    ['wis', 'helpless', 'standing'],
    ['con', 'dead', 'dead'],
  ])('that empties %s stops all work, leaving one %s and afterwards %s', (ability, during, after) => {
    const game = new Game(CLOCKED).with(FERDINAND);
    game.act('Rest', 'ferdinand');
    game.act('ApplyAbilityEffect', 'ferdinand', { name: 'Poison', ability, change: -12, duration: 60 });
    expect(game.sheet('ferdinand')).toMatchObject({ condition: during, activity: null });
    expect(game.refused('Rest', 'ferdinand')).toBe('helpless');
    game.advance(60);
    expect(game.sheet('ferdinand').condition).toBe(after);
  });

  it('outlasts a correction of the score, which is given as it stands', () => {
    const game = new Game().with(FERDINAND);
    game.act('ApplyAbilityEffect', 'ferdinand', { name: 'Poison', ability: 'str', change: -4, duration: 60 });
    expect(game.update('ferdinand', { abilities: { str: 10 } }).sheet('ferdinand').abilities.str).toBe(10);
    game.advance(60);
    expect(game.sheet('ferdinand').abilities.str).toBe(14);
  });

  it('kills no one by ending in the same second as the poison that it offset', () => {
    const game = new Game().with(FERDINAND);
    for (const [name, change] of [
      ['Tonic', 4],
      ['Poison', -12],
    ])
      game.act('ApplyAbilityEffect', 'ferdinand', { name, ability: 'con', change, duration: 60 });
    game.advance(60);
    expect(game.sheet('ferdinand').condition).toBe('standing');
  });

  it.each([0, { years: 200_000 }])('cannot last %j', (duration) => {
    const body = { name: 'Poison', ability: 'str', change: -1, duration };
    expect(new Game().with(FERDINAND).refused('ApplyAbilityEffect', 'ferdinand', body)).toBe(
      'invalid-request',
    );
  });
});

it('stops the work of one who falls', () => {
  const game = new Game(CLOCKED).with(vaudin('Maman', 5));
  game.act('BrewPotion', 'maman', { spell: 'barkskin' });
  game.hurt('maman', 31);
  game.advance({ days: 1 });
  expect(game.sheet('maman')).toMatchObject({ activity: null, vaudin: { potions: [] } });
  expect(game.refused('Rest', 'maman')).toBe('helpless');
});

it('takes consent only from a character’s own player', () => {
  const game = new Game().with(SMITH, FERDINAND);
  expect(game.refused('GiveConsent', 'smith', { to: 'ferdinand' }, player('ferdinand'))).toBe('forbidden');
});

it('records nothing for a quiet year', () => {
  const game = new Game().with(SMITH, arcanist(5, 15), vaudin('Maman', 8));
  expect(game.advance({ years: 1 }).events.map(({ type }) => type)).toEqual(['TimeAdvanced']);
});
