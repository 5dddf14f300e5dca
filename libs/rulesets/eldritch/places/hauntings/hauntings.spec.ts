import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, ROUND } from '@leyline/kernel';
import { SPECTATOR } from '@leyline/kernel/testing';
import { Game, PEASANT } from '../../tabletop.fixture.js';
import { byFiat, Site } from '../site.fixture.js';

const rising = (...risingTime: number[]) => ({ rolls: { rising: [1], risingTime } });

describe('a corpse', () => {
  it.each([
    ['minor', 10, 30 * DAY, 0],
    ['major', 20, DAY, 0],
    ['supreme', 80, ROUND, 2],
  ])('in a %s sinkhole rises on %i or less', (rank, percent, unit, hitPointsPerDie) => {
    const game = byFiat('chaos', rank);
    game.at('LeaveCorpse', { count: 2, rolls: { rising: [percent, percent + 1], risingTime: [3] } });
    game.advance(3 * unit - 1);
    expect(game.site.undead).toBe(0);
    game.advance(1);
    expect(game.recorded('CorpseRose')).toMatchObject([{ id: 1, hitPointsPerDie }]);
    game.advance({ years: 5 });
    expect(game.site).toMatchObject({ undead: 1, corpses: [{ id: 2, risesAt: null }] });
    expect(game.at('DriveOffCreatures', { creatures: 'undead' }).undead).toBe(0);
  });

  it('keeps its fate from all but the Judge', () => {
    const game = byFiat('chaos', 'minor');
    game.at('LeaveCorpse', rising(3));
    expect(JSON.stringify([game.place('site', SPECTATOR), game.history(SPECTATOR)])).not.toMatch(
      /risesAt|rising|Fated/,
    );
  });

  it('has its chance when a sinkhole comes, and loses it when that is cleansed', () => {
    const game = new Site();
    game.at('LeaveCorpse');
    expect(game.at('ErectAltar', { alignment: 'chaotic', value: 100, ...rising(1) }).corpses[0].risesAt).toBe(
      30 * DAY,
    );
    expect(game.at('DestroyAltar', { alignment: 'chaotic' }).corpses[0].risesAt).toBeNull();
  });

  it('waits out a blessing', () => {
    const game = byFiat('chaos', 'minor');
    game.at('LeaveCorpse', rising(1));
    game.advance(30 * DAY - 1);
    game.at('DeclareSpellOnPlace', { spell: 'bless' });
    game.advance(HOUR - 1);
    expect(game.site.undead).toBe(0);
    game.advance(1);
    expect(game.site.undead).toBe(1);
  });

  it('does not rise if it is burned, or its character lives again', () => {
    const game = byFiat('chaos', 'major').with(PEASANT);
    expect(game.refusalAt('LeaveCorpse', { character: 'peasant' })).toBe('not-dead');
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.at('LeaveCorpse', { character: 'peasant', ...rising(1) });
    game.at('LeaveCorpse', rising(1));
    game.at('RemoveCorpses', { corpses: [2] });
    game.rule('CureCondition', 'peasant', { spell: 'wish' });
    game.advance({ weeks: 1 });
    expect(game.site).toMatchObject({ undead: 0, corpses: [] });
  });

  it('is one of at most 200', () => {
    const game = new Site();
    game.at('LeaveCorpse', { count: 200 });
    expect(game.refusalAt('LeaveCorpse')).toBe('too-many-corpses');
  });
});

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
