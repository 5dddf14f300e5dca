import { describe, expect, it } from '@jest/globals';
import { range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, outcomes, siphoningAt } from '../tabletop.fixture.js';

function withConverter(sheet: object = {}, capacity = 100): Game {
  const game = new Game(sheet);
  game.act('BuyConverter', { capacity });
  return game;
}

const take = (game: Game, body: object) => game.act('Sacrifice', { donor: 'tam', ...body });

describe('a sacrifice', () => {
  it.each([
    [{ health: 10 }, 5, { health: 40, hitPoints: 6 }],
    [{ hitPoints: 3 }, 12, { health: 50, hitPoints: 3 }],
  ])('of %j makes %i energy', (gift, energy, left) => {
    const game = withConverter();
    expect(take(game, gift)).toMatchObject({ outcome: 'success', energy });
    expect(game.sheet('tam')).toMatchObject(left);
    expect(game.sheet()).toMatchObject({ energy: { sacrificed: energy }, corruption: 0 });
  });

  it('pays a drain before health does, unless it is spared', () => {
    const game = withConverter();
    game.act('Sacrifice', { hitPoints: 2 });
    game.cast(3, 20, {}, { ownEnergy: true });
    expect(game.sheet()).toMatchObject({ health: 90, hitPoints: 18, energy: { sacrificed: 8 } });
    game.cast(3, 20);
    expect(game.sheet()).toMatchObject({ health: 88, energy: { sacrificed: 0, fadesAt: null } });
  });

  it('needs a converter with room, and a donor with enough to give', () => {
    expect(new Game().refused('Sacrifice', { hitPoints: 1 })).toBe('no-converter');
    expect(withConverter({}, 10).refused('Sacrifice', { hitPoints: 3 })).toBe('converter-full');
    expect(withConverter().refused('Sacrifice', { donor: 'tam', health: 52 })).toBe('donor-spent');
    expect(withConverter().refused('Sacrifice', { donor: 'tam', health: 1 })).toBe('invalid-request');
  });

  it('by a player needs consent, which covers health alone', () => {
    const game = withConverter();
    const mira = player('mira');
    expect(game.refused('Sacrifice', { donor: 'tam', health: 2 }, mira)).toBe('no-consent');
    game.act('GiveConsent', { character: 'tam', to: 'mira' });
    for (const more of [{ unwilling: true }, { hitPoints: 1 }])
      expect(game.refused('Sacrifice', { donor: 'tam', health: 2, ...more }, mira)).toBe('forbidden');
    expect(game.odds('Sacrifice', { character: 'mira', donor: 'tam', health: 52 }, mira).energy).toBe(26);
    expect(game.act('Sacrifice', { donor: 'tam', health: 52 }, mira).energy).toBe(25);
    expect(game.sheet('tam').health).toBe(0);
    expect(game.refused('Sacrifice', { donor: 'tam', health: 2 }, mira)).toBe('donor-spent');
    expect(game.act('Sacrifice', { hitPoints: 1 }, mira).energy).toBe(4);
  });
});

describe('a converter', () => {
  it.each([
    [10, 16],
    [11, 18],
    [50, 24],
  ])('for %i energy is bought at DC %i', (capacity, purchaseDc) => {
    expect(new Game().act('BuyConverter', { capacity })).toEqual({ purchaseDc });
  });

  it('loses 4 energy a day', () => {
    const game = withConverter();
    take(game, { health: 18 });
    expect(range(1, 3).map(() => game.after({ days: 1 }).energy.sacrificed)).toEqual([5, 1, 0]);
    expect(game.sheet().energy.fadesAt).toBeNull();
  });

  it('bursts for 1d4 d4 when detonated, and is gone', () => {
    const game = withConverter();
    take(game, { health: 18 });
    const { damages }: any = game.odds('DetonateConverter', { character: 'mira' });
    expect([damages[0].chance, damages[15].chance]).toEqual([1 / 16, 1 / 1024]);
    expect(game.act('DetonateConverter', { rolls: { burstDice: [3], burst: [1, 2, 4, 4] } }).burst).toEqual({
      damage: 7,
      radius: 5,
      fortitudeDc: 12,
    });
    expect(game.sheet()).toMatchObject({ converter: null, energy: { sacrificed: 0 } });
  });

  it('shocks those who are caught in its burst, for half on Fortitude 12', () => {
    const game = withConverter();
    take(game, { health: 18 });
    expect(game.refused('DetonateConverter', { caught: ['tam'] }, player('mira'))).toBe('forbidden');
    const rolls = { burstDice: [2], burst: [1, 4], fortitude: [12, 11] };
    game.act('DetonateConverter', { caught: ['mira', 'tam'], rolls });
    expect([game.sheet().hitPoints, game.sheet('tam').hitPoints]).toEqual([18, 1]);
  });

  it('has damage reduction 6 and 5 hit points, and does not burst when empty', () => {
    const game = withConverter();
    expect([6, 10, 7].map((damage) => game.act('DamageConverter', { damage }))).toEqual(
      [5, 1, 0].map((hitPoints) => ({ hitPoints, burst: null })),
    );
  });
});

describe('an unwilling donor', () => {
  const overcome = { unwilling: true, rolls: { spellcraft: [10], will: [15] } };

  it('opposes Will to Spellcraft, wins a tie, and corrupts the taker by the third time', () => {
    const game = withConverter();
    expect(take(game, { health: 2, unwilling: true, rolls: { spellcraft: [10], will: [16] } })).toMatchObject(
      { outcome: 'failure', energy: 0 },
    );
    expect(range(1, 3).map(() => (take(game, { health: 2, ...overcome }), game.sheet().corrupted))).toEqual([
      false,
      false,
      true,
    ]);
    expect(game.sheet('tam').health).toBe(44);
  });

  it('that is not sentient neither corrupts nor tempts', () => {
    const game = withConverter().with('goat', { sentient: false });
    expect(take(game, { donor: 'goat', hitPoints: 6, ...overcome }).killed).toBe(true);
    expect(game.sheet()).toMatchObject({ corruption: 0, victims: 0 });
  });

  it('is counted in the odds', () => {
    const tests = { ...outcomes('success'), obsession: ({ obsessed }: any) => obsessed };
    expect(
      withConverter().oddsGap('Sacrifice', { donor: 'tam', hitPoints: 6, unwilling: true }, tests),
    ).toBeLessThan(0.07);
  });
});

describe('the necromantic urge', () => {
  it('follows a killing and a failed Will save, at DC 10 and 1 for each victim', () => {
    const game = withConverter().with('odo');
    expect(
      ['tam', 'odo'].map((donor) => take(game, { donor, hitPoints: 6, rolls: { urge: [11] } }).obsessed),
    ).toEqual([false, true]);
    expect(game.conditions('tam')).toEqual({ dead: null });
    expect(game.refused('Sacrifice', { donor: 'tam', health: 2 })).toBe('donor-spent');
    game.update({ character: 'tam', hitPoints: 1 });
    expect(game.conditions('tam')).toEqual({});
  });

  it('needs Will 15 to use another source while life force is at hand', () => {
    const game = withConverter({ obsessed: true });
    take(game, { hitPoints: 5 });
    const { source } = game.act('BindSource', { kind: 'item', name: 'Wand', hitPoints: 8 });
    expect(game.oddsGap('DrainSource', { source, energy: 1 }, outcomes('success'))).toBeLessThan(0.07);
    expect(game.act('DrainSource', { source, energy: 1, rolls: { urge: [14] } }).outcome).toBe('balked');
    expect(
      [14, 15].map((urge) => (game.cast(3, 20, { urge: [urge] }, { ownEnergy: true }), game.sheet().health)),
    ).toEqual([100, 90]);
  });
});

describe('sorcery', () => {
  it('drains an item at 4 to 1, until it is destroyed', () => {
    const game = new Game();
    const { source, ...bound } = game.act('BindSource', { kind: 'item', name: 'Wand', hitPoints: 20 });
    expect(bound).toEqual({ energyLeft: 5, purchaseDc: 18 });
    game.act('DrainSource', { source, energy: 2 });
    expect(game.sheet().sources).toMatchObject([{ hitPoints: 12, energyLeft: 3 }]);
    expect(game.refused('DrainSource', { source, energy: 4 })).toBe('source-spent');
    expect(game.act('DrainSource', { source, energy: 3 }).fate).toBe('destroyed');
    game.cast(0, 20);
    expect(game.sheet()).toMatchObject({ health: 100, sources: [], energy: { siphoned: 1 } });
  });

  it('reckons what is left of each source at amended rates', () => {
    const game = new Game();
    for (const kind of ['item', 'creature']) {
      const { source } = game.act('BindSource', { kind, name: 'Fuel', hitPoints: 40 });
      game.act('DrainSource', { source, energy: 1 });
    }
    const leftAt = (points: number) => {
      game.send('AmendRules', { tables: siphoningAt(points), reason: 'New rates' });
      return game.sheet().sources.map(({ energyLeft }: any) => energyLeft);
    };
    expect([2, 30, 4].map(leftAt)).toEqual([
      [18, 8],
      [1, 0],
      [9, 4],
    ]);
  });

  it.each([
    [5, 'departed', 5],
    [6, 'hostile', 0],
  ])('asks %i of a creature of 40 health, which is then %s', (asked, fate, energy) => {
    const game = new Game();
    const { source, purchaseDc } = game.act('BindSource', {
      kind: 'creature',
      name: 'Imp',
      hitPoints: 40,
      hitDice: 4,
    });
    expect(purchaseDc).toBe(22);
    expect(game.act('DrainSource', { source, energy: asked })).toMatchObject({ fate, energy });
    expect(game.sheet()).toMatchObject({ sources: [], energy: { siphoned: energy } });
  });
});
