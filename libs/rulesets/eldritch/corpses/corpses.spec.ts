import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, ROUND } from '@leyline/kernel';
import { SPECTATOR } from '@leyline/kernel/testing';
import { byFiat, MAGE, Site } from '../places/site.fixture.js';
import { PEASANT, type Game } from '../tabletop.fixture.js';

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

  it('keeps its id when a retcon leaves others before it', async () => {
    const game = new Site();
    game.at('LeaveCorpse', { name: 'Ann' });
    const { commandId: before } = game.journal.entries.at(-1)!;
    game.at('LeaveCorpse', { name: 'Bob' });
    game.at('RemoveCorpses', { corpses: [1] });
    const changes = [{ before, command: 'LeaveCorpse', body: { place: 'site', name: 'Cob', count: 2 } }];
    await game.retcon({ changes, reason: 'Forgotten' });
    expect(game.site.corpses.map(({ id, name }: any) => `${id} ${name}`)).toEqual([
      '3 Cob',
      '4 Cob',
      '2 Bob',
    ]);
  });

  it('is one of at most 200', () => {
    const game = new Site();
    game.at('LeaveCorpse', { count: 200 });
    expect(game.refusalAt('LeaveCorpse')).toBe('too-many-corpses');
  });
});

describe('a character’s corpse', () => {
  const PRIESTESS = { ...MAGE, level: 14, alignment: 'lawful', repertoire: ['restore semblance of life'] };
  const raise = (game: Game) => game.cast('mage', 'restore semblance of life', { subjects: ['peasant'] });

  function risen(): Site {
    const game = byFiat('chaos', 'supreme').with(PEASANT, PRIESTESS);
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.at('LeaveCorpse', { character: 'peasant', ...rising(1) });
    game.at('LeaveCorpse', rising(1));
    game.advance(ROUND);
    return game;
  }

  it('is known to have risen, and cannot be raised or left again while that undead lasts', () => {
    const game = risen();
    expect(game.sheet('peasant').traits).toEqual(expect.arrayContaining(['dead', 'risen', 'undead']));
    raise(game);
    expect(game.refused('CureCondition', 'peasant', { spell: 'resurrection', reason: 'A miracle' })).toBe(
      'nothing-to-cure',
    );
    expect(game.refusalAt('LeaveCorpse', { character: 'peasant' })).toBe('not-dead');
    game.at('DriveOffCreatures', { creatures: 'undead', amount: 1 });
    expect(game.conditions('peasant')).toEqual(['dead', 'risen']);
    game.at('DriveOffCreatures', { creatures: 'undead' });
    expect(game.conditions('peasant')).toEqual(['dead']);
    raise(game);
    expect(game.conditions('peasant')).not.toContain('dead');
  });

  it.each([
    [{ kind: 'risen' }, ['dead']],
    [{ kind: 'dead' }, []],
  ])('is no longer among the place’s undead once the Judge cures %j', (cure, left) => {
    const game = risen();
    game.rule('CureCondition', 'peasant', cure);
    expect([game.site.undead, game.conditions('peasant')]).toEqual([1, left]);
  });

  it('lies unnamed in the sinkhole where it died, and goes where it is taken', () => {
    const game = byFiat('chaos', 'minor').withPlace('inn').housing(PEASANT);
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    expect(game.site.corpses).toMatchObject([{ character: 'peasant', rolledFor: 'minor' }]);
    expect(game.place('site', SPECTATOR).corpses).toEqual([{ id: 1, name: 'nameless', zone: 'core' }]);
    game.reside('peasant', 'inn');
    expect([game.site.corpses, game.place('inn').corpses]).toEqual([[], []]);
    game.reside('peasant', 'site');
    expect(game.site.corpses).toMatchObject([{ id: 2 }]);
  });

  it('has its chance when a sinkhole comes to the zone where it died', () => {
    const game = new Site().housing(PEASANT, MAGE);
    game.send('Reside', { character: 'mage', place: 'site', zone: 'fringe' });
    for (const id of ['peasant', 'mage']) game.rule('ImposeCondition', id, { kind: 'dead' });
    const { corpses } = game.at('ErectAltar', { alignment: 'chaotic', value: 100, ...rising(1) });
    expect(corpses).toMatchObject([{ character: 'peasant', risesAt: 30 * DAY }]);
    game.advance({ months: 1 });
    expect([game.conditions('peasant'), game.conditions('mage')]).toEqual([['dead', 'risen'], ['dead']]);
  });

  it('lies in one place only, and stays where the Judge left it', () => {
    const game = byFiat('chaos', 'minor').withPlace('inn').housing(PEASANT);
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.at('LeaveCorpse', { character: 'peasant', ...rising(2) });
    game.act('LeavePlace', 'peasant');
    expect(game.site.corpses).toMatchObject([{ name: 'Peasant', risesAt: 60 * DAY }]);
    expect(game.refusalAt('LeaveCorpse', { character: 'peasant' })).toBe('already-exists');
    game.at('LeaveCorpse', { character: 'peasant', place: 'inn' });
    expect(game.site.corpses).toEqual([]);
  });

  it('is gone once it is raised, so a later death elsewhere does not rise there', () => {
    const game = byFiat('chaos', 'minor').with(PEASANT, PRIESTESS);
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.at('LeaveCorpse', { character: 'peasant', ...rising(1) });
    raise(game);
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.advance({ years: 1 });
    expect(game.site).toMatchObject({ corpses: [], undead: 0 });
  });

  it.each([
    ['CremateDead', {}, true],
    ['RemoveCorpses', { burned: true }, true],
    ['RemoveCorpses', {}, false],
  ])('after %s %j is past raising: %s', (name, body, isPast) => {
    const game = new Site().with(PEASANT, PRIESTESS);
    game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
    game.at('LeaveCorpse', { character: 'peasant' });
    game.at(name, body);
    raise(game);
    expect(game.conditions('peasant').includes('dead')).toBe(isPast);
  });
});
