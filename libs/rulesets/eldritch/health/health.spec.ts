import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { BALDUR, Game, PEASANT, RA_RAMSES } from '../tabletop.fixture.js';
import { healingRate } from './healing-rate.js';

const MARCUS = { ...PEASANT, name: 'Marcus', level: 9, hitPoints: 42 };
const mauled = (world: object = {}) => new Game(world).with({ ...MARCUS, hitPoints: 5, maxHitPoints: 42 });

describe('Marcus, who has 42 hit points,', () => {
  it('heals 2d6 a day, so that 38 on five days’ dice restore all 37 that the ogre took', () => {
    const game = new Game().with(MARCUS);
    expect(game.rule('AdjustHitPoints', 'marcus', { points: -37 }).hitPoints).toBe(5);
    expect(game.sheet('marcus').healingRate).toBe('2d6');
    const healing = [4, 4, 4, 4, 4, 4, 4, 4, 3, 3];
    expect(game.rule('AdjustHitPoints', 'marcus', { daysOfRest: 5, rolls: { healing } })).toEqual({
      points: 38,
      change: 37,
      hitPoints: 42,
    });
  });

  it('falls to -5 when the same dice, reversed, come to 47', () => {
    const healing = [5, 5, 5, 5, 5, 5, 5, 4, 4, 4];
    expect(
      new Game().with(MARCUS).rule('AdjustHitPoints', 'marcus', { daysOfRest: -5, rolls: { healing } })
        .hitPoints,
    ).toBe(-5);
  });

  it.each([1, 2, 3, 4])('rolls two d6 for each of %i days', (daysOfRest) => {
    const game = mauled();
    game.rule('AdjustHitPoints', 'marcus', { daysOfRest });
    const { dice } = game.recorded('HitPointsChanged').at(-1);
    expect(dice.map(({ sides }: any) => sides)).toEqual(Array(2 * daysOfRest).fill(6));
  });

  it.each([
    ['chaos', 'supreme', '2d6'],
    ['law', 'minor', '2d8'],
    ['law', 'major', '2d10'],
    ['law', 'supreme', '2d12'],
  ])('in a place of %s that is %s heals %s', (source, rank, dice) => {
    const game = mauled().withPlace('camp', source, rank);
    game.reside('marcus', 'camp');
    expect(game.odds('Rest', { character: 'marcus' }).healingRate).toBe(dice);
    const best = Number(dice.slice(2));
    expect(game.rest('marcus', { rolls: { healing: [best, best] } })).toMatchObject({
      healed: 2 * best,
      hitPoints: 5 + 2 * best,
    });
  });

  it('keeps his wounds when his maximum changes', () => {
    const game = mauled();
    game.update('marcus', { maxHitPoints: 50 });
    expect(game.sheet('marcus')).toMatchObject({ hitPoints: 13, maxHitPoints: 50, healingRate: '2d8' });
  });

  it('heals when a clocked rest ends, and not at all if a blow breaks it', () => {
    const game = mauled({ pacing: 'clocked' });
    game.rest('marcus');
    game.rule('AdjustHitPoints', 'marcus', { points: -6 });
    expect(game.rest('marcus', { days: 2, rolls: { healing: [1, 2, 3, 4] } }).completesAt).toBe(
      DAY + 9 * HOUR,
    );
    expect(game.sheet('marcus').hitPoints).toBe(-1);
    game.advance({ days: 2 });
    expect(game.sheet('marcus')).toMatchObject({ hitPoints: 9, nextRestAt: 2 * DAY });
  });
});

it('gives the healing rates of the book’s examples, and a die more for each 30 hit points past its table', () => {
  const { rules } = new Game();
  expect([12, 21, 170, 171, 200, 201].map((most) => healingRate(most, 0, rules))).toEqual([
    '1d4',
    '1d6',
    '5d10',
    '6d10',
    '6d10',
    '7d10',
  ]);
  expect(healingRate(1000, 3, rules)).toBe('36d10');
});

it('reports damage to a sheet without hit points, and has no rate to roll for it', () => {
  const game = new Game().with(PEASANT);
  expect(game.rule('AdjustHitPoints', 'peasant', { points: -4 })).toEqual({
    points: -4,
    change: -4,
    hitPoints: null,
  });
  const body = { character: 'peasant', reason: 'A salve' };
  expect(game.refusal('AdjustHitPoints', { ...body, daysOfRest: 1 }).code).toBe('no-hit-points');
  expect(game.refusal('AdjustHitPoints', body).code).toBe('invalid-request');
  expect(game.rest('peasant')).toMatchObject({ healed: 0, hitPoints: null });
});

it('botches the ceremony of a lead who is hurt, but not their study', () => {
  const game = new Game({ pacing: 'clocked' }).with({ ...RA_RAMSES, hitPoints: 20 });
  game.perform('ra-ramses', 'animate dead', {});
  game.rule('AdjustHitPoints', 'ra-ramses', { points: -3, rolls: { mishap: [20] } });
  expect(game.recorded('CeremonyPerformed')).toMatchObject([
    { outcome: 'botch', interrupted: true, mishapThrow: 20 },
  ]);
  game.send('StudySpell', { character: 'ra-ramses', spell: 'bless' });
  game.rule('AdjustHitPoints', 'ra-ramses', { points: -16 });
  expect(game.sheet('ra-ramses').activity.command).toBe('StudySpell');
  game.rule('AdjustHitPoints', 'ra-ramses', { points: -1 });
  expect(game.sheet('ra-ramses').activity).toBeNull();
});

describe('at rest,', () => {
  const spent = (weaknesses: object, world: object = {}) => {
    const game = new Game(world).with({ ...BALDUR, weaknesses, hitPoints: 1, maxHitPoints: 21 });
    game.cast('baldur', 'burning sparks');
    game.advance({ rounds: 1 });
    return game;
  };
  const left = (game: Game) => game.sheet('baldur').slots[1].left;

  it('the twice Sleepless lie awake on a 1 or a 2, and regain nothing', () => {
    const outcomes = range(1, 3).map((face) => {
      const game = spent({ sleepless: 2 });
      const { outcome, healed } = game.rest('baldur', { rolls: { sleepless: [face], healing: [4] } });
      return [outcome, healed, left(game)];
    });
    expect(outcomes).toEqual([
      ['failure', 0, 2],
      ['failure', 0, 2],
      ['success', 4, 3],
    ]);
  });

  it('the Sleepless have odds that agree with trials', () => {
    const game = spent({ sleepless: 3 });
    const body = { character: 'baldur', days: 2 };
    expect(game.odds('Rest', body)).toMatchObject({ success: 0.75, failure: 0.25 });
    const slept = game.trials('Rest', body, 400).filter(({ outcome }) => outcome === 'success');
    expect(Math.abs(slept.length / 400 - 0.75)).toBeLessThan(0.06);
  });

  it('the Nocturnal heal by night, but regain spells only by day', () => {
    const game = spent({ nocturnal: 1 });
    expect(game.odds('Rest', { character: 'baldur' }).warnings).toHaveLength(1);
    expect(game.rest('baldur', { rolls: { healing: [4] } })).toMatchObject({
      spellsRegained: false,
      healed: 4,
    });
    expect(left(game)).toBe(2);
    game.advance({ days: 1, hours: 8 });
    expect(game.rest('baldur').spellsRegained).toBe(true);
    expect(left(game)).toBe(3);
  });

  it('a player may call it day at a table, but not against a running clock', () => {
    const body = { character: 'baldur', byDay: true };
    expect(spent({ nocturnal: 1 }).send('Rest', body, player('baldur')).result.spellsRegained).toBe(true);
    expect(spent({ nocturnal: 1 }, { pacing: 'clocked' }).refusal('Rest', body, player('baldur')).code).toBe(
      'not-daytime',
    );
  });
});
