import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { SPECTATOR } from '@leyline/kernel/testing';
import { Game, PEASANT } from '../../tabletop.fixture.js';
import { byFiat } from '../site.fixture.js';
import { INCURSIONS } from '../tables.js';

describe('elementals', () => {
  const dueOnDay12 = (rank: string, percent: number) =>
    byFiat('fire', rank, { rolls: { incursionDays: [5, 7], incursion: [percent + 1, percent] } });

  it.each([
    ['minor', 10, DAY],
    ['major', 20, 7 * DAY],
  ])('come to an empty %s place on %i or less, and leave', (rank, percent, unit) => {
    const game = dueOnDay12(rank, percent);
    game.advance(12 * DAY - 1);
    expect(game.site.elementals).toEqual([]);
    game.advance(1);
    const [{ leavesAt }] = game.site.elementals;
    expect([1, 2, 3, 4]).toContain((leavesAt - game.time) / unit);
    expect(JSON.stringify([game.place('site', SPECTATOR), game.history(SPECTATOR)])).not.toMatch(
      /leavesAt|arrivesAt|dice/,
    );
    game.advance(leavesAt - game.time);
    expect(game.site).toMatchObject({ elementals: [], incursions: [{ element: 'fire' }] });
  });

  it('stay in a supreme place until they are driven off', () => {
    const game = dueOnDay12('supreme', 80);
    game.advance({ years: 100 });
    expect(game.recorded('ElementalsManifested')).toEqual([{ element: 'fire', leavesAt: null }]);
    expect(game.at('DriveOffCreatures', { creatures: 'elemental' })).toMatchObject({
      elementals: [],
      incursions: [{}],
    });
  });

  it('are checked for by an amended table from then on, and another amendment leaves their day alone', () => {
    const game = dueOnDay12('minor', 10);
    game.advance({ days: 2 });
    game.send('AmendRules', { options: { memorialRule: 'howard' }, reason: 'Darker days' });
    expect(game.site.incursions).toMatchObject([{ arrivesAt: 12 * DAY }]);
    const rows = INCURSIONS.rows.map((row) => ({ ...row, percent: 100, everyDays: 1 }));
    game.send('AmendRules', { tables: { 'elemental-incursions': rows }, reason: 'Thinner veils' });
    expect(game.site.incursions).toMatchObject([{ arrivesAt: 3 * DAY }]);
  });

  it('come to a place whose last resident has died', () => {
    const game = dueOnDay12('supreme', 80).housing(PEASANT);
    game.advance({ years: 1 });
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.advance({ years: 1 });
    expect(game.site.elementals).toHaveLength(1);
  });

  it('keep away from an occupied place, at no cost, until it is empty', () => {
    const game = dueOnDay12('supreme', 80).housing(PEASANT);
    game.at('OccupyPlace');
    expect(game.advance({ years: 100 }).events).toHaveLength(2);
    expect(game.at('OccupyPlace', { occupied: false }).incursions).toEqual([]);
    game.send('LeavePlace', { character: 'peasant' });
    game.advance({ years: 1 });
    expect(game.site.elementals).toHaveLength(1);
  });
});

describe('a place', () => {
  it.each([
    [3, 5000],
    [4, 500_000],
    [5, 500_000],
    [6, 50_000_000],
  ])('of random size, on a %i, has %i square feet', (size, area) => {
    const body = { name: 'Caldera', size: 'random', rolls: { size: [size], area: [2, 3, 5] } };
    expect(new Game().send('CreatePlace', body).result.area).toBe(area);
  });

  it.each([{}, { area: 100, size: 'small' }])('needs an area or a size, not %j', (body) => {
    expect(new Game().refusal('CreatePlace', { name: 'Caldera', ...body }).code).toBe('invalid-request');
  });

  it.each([
    ['chaos', 'minor', 'normal', 0, 0, 1],
    ['chaos', 'major', 'normal', -4, 0, 1],
    ['chaos', 'supreme', 'forbidden', 0, 2, 2],
    ['law', 'minor', 'normal', 0, 0, 1],
    ['law', 'major', 'normal', 4, 0, 1],
    ['law', 'supreme', 'automatic', 0, 0, 1],
    ['air', 'major', 'normal', 0, 0, 1],
    ['air', 'supreme', 'normal', 0, 2, 2],
  ])(
    'of %s and %s rank shows its modifiers',
    (source, rank, turning, turningLevels, bonus, hitDiceFactor) => {
      expect(byFiat(source, rank).site.modifiers.core).toMatchObject([
        {
          turning,
          turningLevels,
          combatBonus: bonus,
          hitPointsPerDie: bonus,
          hitDiceFactor,
          bloodSacrifice: source === 'chaos',
        },
      ]);
    },
  );
});
