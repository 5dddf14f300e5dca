import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player, SPECTATOR } from '@leyline/kernel/testing';
import { PEASANT } from '../tabletop.fixture.js';
import { byFiat, Site } from './site.fixture.js';

const reason = 'A slip of the pen';
const HIS_PLAYER = player('peasant');

describe('a corrected place', () => {
  it('has the new name and the old id, and keeps the reason for the Judge', () => {
    const game = new Site();
    expect(game.at('UpdatePlace', { name: 'Cairn', reason })).toMatchObject({ id: 'site', name: 'Cairn' });
    expect(game.recorded('PlaceUpdated')).toEqual([{ name: 'Cairn', reason }]);
    expect(game.history(SPECTATOR).at(-1)?.data).toEqual({ name: 'Cairn' });
  });

  it('records nothing if nothing differs, and is the Judge’s to correct', () => {
    const body = { place: 'site', name: 'Site', area: 2500, hidden: false, reason };
    const game = new Site().with(PEASANT);
    expect(game.send('UpdatePlace', body).events).toEqual([]);
    expect(game.refusal('UpdatePlace', body, HIS_PLAYER).code).toBe('forbidden');
  });

  it('makes its yearly roll on the day that it was due, at the chance of its true area', () => {
    const game = new Site({ area: 25_000 });
    expect(game.at('InterDead', { count: 250 }).dead.yearlyChance).toBe(1);
    game.advance({ months: 6 });
    game.at('UpdatePlace', { area: 2500, reason });
    game.advance({ months: 6 });
    expect(game.recorded('YearlyRollMade')).toMatchObject([{ chance: 10 }]);
  });

  it.each([
    [2500, 1000],
    [1000, 2500],
    [2500, 100],
  ])('of %i square feet is, at %i, as one that always was', (mistaken, area) => {
    const [corrected, right] = [mistaken, area].map((first) => {
      const game = new Site({ area: first });
      game.at('SettleCreatures', { hitDice: 2500 });
      game.advance({ years: 1 });
      return game.altar('lawful', 1000);
    });
    expect(corrected.at('UpdatePlace', { area, reason })).toEqual(right.site);
  });

  it('works on its residents by its true rings, and they keep what they have served', () => {
    const game = new Site({ area: 1000 }).altar('chaotic', 1000).with(PEASANT);
    game.send('Reside', { character: 'peasant', place: 'site', zone: 'fringe' });
    game.advance({ days: 60 });
    expect(game.at('UpdatePlace', { area: 2500, reason }).fringe.kind).toBeNull();
    game.advance({ years: 1 });
    expect(game.sheet('peasant').corruption).toBe(0);
    game.at('UpdatePlace', { area: 1000, reason });
    expect(game.sheet('peasant').exposure.nextPoint.at).toBe(game.time + 30 * DAY);
  });

  it('is covered by a blessing that was too small for it', () => {
    const game = byFiat('chaos', 'minor', { area: 50_000 }).housing(PEASANT);
    expect(game.at('DeclareSpellOnPlace', { spell: 'bless' }).kind).toBe('shadowed');
    expect(game.at('UpdatePlace', { area: 5000, reason }).kind).toBeNull();
    expect(game.sheet('peasant').exposure.nextPoint).toBeNull();
  });

  it('is hidden with all its past, works on, and can be revealed again', () => {
    const game = byFiat('chaos', 'supreme').housing(PEASANT);
    game.at('UpdatePlace', { hidden: true, name: 'Oubliette', reason });
    game.advance({ weeks: 1 });
    expect(game.place('site', HIS_PLAYER)).toBeUndefined();
    expect(game.sheet('peasant', HIS_PLAYER)).toMatchObject({ residence: null, corruption: 1 });
    expect(JSON.stringify(game.history(HIS_PLAYER))).not.toMatch(/site|oubliette/i);

    const { events } = game.send('UpdatePlace', { place: 'site', hidden: false, reason });
    expect(events).toMatchObject([{ type: 'PlaceRevealed' }]);
    expect(game.sheet('peasant', HIS_PLAYER).residence.place).toBe('site');
    expect(JSON.stringify(game.history(HIS_PLAYER))).not.toContain(reason);
  });
});
