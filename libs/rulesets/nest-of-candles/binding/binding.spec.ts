import { describe, expect, it } from '@jest/globals';
import { range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { ADEPT, CLOCKED, FERDINAND, Game, SMITH } from '../tabletop.fixture.js';
import { preparation, readItemValue } from './tables.js';

const SWORD = { item: 'longsword', theme: 'poison' };

function begun({ level = 6, spent = 1000, choices = {}, prepared = {} } = {}): Game {
  const game = new Game(choices).with({ ...SMITH, level });
  game.act('PrepareItem', 'smith', { item: 'Longsword', spent, ...prepared });
  game.act('BeginBindingAct', 'smith', SWORD);
  return game;
}

function resolve(game: Game, roll: number, more: object = {}, character = 'smith') {
  return game.act('ResolveBindingAct', character, {
    challengeMet: true,
    cr: 7,
    rolls: { binding: [roll] },
    ...more,
  });
}

function imbuing(): Game {
  const game = new Game().with(ADEPT);
  game.act('PrepareSelf', 'adept', { spent: 2000 });
  game.act('BeginImbuing', 'adept', { theme: 'fire' });
  return game;
}

it('keeps on the sheet what a power took to bind, and its price', () => {
  const game = begun({ spent: 7500 });
  resolve(game, 13);
  game.act('SettlePower', 'smith', { item: 'longsword', description: 'It cuts stone', price: 8000 });
  expect(game.sheet('smith').items[0].powers).toMatchObject([{ paid: 7500, value: 10_000, price: 8000 }]);
});

it('tells a binding from preparation to power', () => {
  const game = begun({ spent: 7500 });
  expect(resolve(game, 13)).toMatchObject({ outcome: 'bound', total: 18, value: 10_000 });
  game.act('SettlePower', 'smith', { item: 'longsword', description: 'It cuts stone' });
  expect(game.story().slice(1)).toEqual([
    'Smith entered play at level 6.',
    'Smith gained the Longsword.',
    'Smith’s Longsword was prepared with 7500 gp, 7500 gp in all.',
    'A binding act began for Smith’s Longsword (poison).',
    'A power worth 10000 gp was bound into Smith’s Longsword, on a total of 18 at CR 7.',
    'The power in Smith’s Longsword was settled at 10000 gp (It cuts stone).',
  ]);
});

describe('the two feats', () => {
  it.each([
    [{ ...SMITH, level: 5 }, 'prerequisite-unmet'],
    [{ ...ADEPT, level: 9 }, 'prerequisite-unmet'],
    [{ ...ADEPT, feats: ['Imbue Supernatural Ability'] }, 'prerequisite-unmet'],
    [{ ...SMITH, feats: ['Forge Ring'] }, 'feat-replaced'],
  ])('refuse %j', (sheet, code) => {
    expect(new Game().refusal('CreateCharacter', sheet).code).toBe(code);
  });

  it('are needed to bind, and lapse with the level', () => {
    const game = new Game().with(FERDINAND, SMITH);
    for (const id of ['ferdinand', 'smith']) game.act('PrepareItem', id, { item: 'longsword', spent: 5000 });
    expect(game.refused('BeginBindingAct', 'ferdinand', SWORD)).toBe('feat-required');
    expect(game.refused('BeginImbuing', 'smith', { theme: 'fire' })).toBe('feat-required');
    expect(game.update('smith', { level: 5 }).refused('BeginBindingAct', 'smith', SWORD)).toBe(
      'prerequisite-unmet',
    );
  });

  it('bind no potion, no scroll, and nothing that the binder cannot use', () => {
    const game = new Game().with(SMITH);
    expect(game.refused('PrepareItem', 'smith', { item: 'x', spent: 1000, kind: 'Scroll' })).toBe(
      'not-bindable',
    );
    game.act('PrepareItem', 'smith', {
      item: 'longsword',
      spent: 1000,
      requiresFeat: 'Martial Weapon Proficiency',
    });
    expect(game.refused('BeginBindingAct', 'smith', SWORD)).toBe('cannot-use-item');
    game.update('smith', { feats: [...SMITH.feats, 'martial weapon proficiency'] });
    expect(game.act('BeginBindingAct', 'smith', SWORD)).toEqual({ minimumCr: 6, bonus: 0 });
  });
});

describe('preparation', () => {
  it('of 7,500 gp is +5 at level 6, and only +3 two levels later', () => {
    const game = new Game().with(SMITH);
    expect(game.act('PrepareItem', 'smith', { item: 'longsword', spent: 7500 }).bonus).toBe(5);
    game.update('smith', { level: 8 }).act('BeginBindingAct', 'smith', SWORD);
    expect(resolve(game, 10, { cr: 8 })).toMatchObject({ total: 13, value: 10_000 });
  });

  it.each([
    [6, 1899, 0],
    [6, 1900, 1],
    [6, 1_000_000, 5],
    [12, 10_500, 2],
    [16, 58_000, 4],
    [18, 36_000, 2],
    [20, 14_999, null],
    [25, 189_999, 4],
    [25, 190_000, 5],
  ])('at level %i, of %i gp, gives %p', (level, spent, bonus) => {
    expect(preparation(spent, level, new Game().rules).bonus).toBe(bonus);
  });

  it('adds up, and must reach the least cost', () => {
    const game = new Game().with(SMITH);
    expect(game.refused('BeginBindingAct', 'smith', SWORD)).toBe('not-prepared');
    expect(game.act('PrepareItem', 'smith', { item: 'longsword', spent: 999 })).toEqual({
      spent: 999,
      bonus: null,
      shortfall: 1,
    });
    expect(game.refused('BeginBindingAct', 'smith', SWORD)).toBe('not-prepared');
    expect(game.act('PrepareItem', 'smith', { item: 'LONGSWORD', spent: 901 }).bonus).toBe(1);
  });

  it('may be another’s work, and counts at the binder’s level', () => {
    const game = new Game().with({ ...SMITH, level: 8 }, { name: 'Apprentice', level: 1 });
    const gift = { item: 'longsword', to: 'smith' };
    game.act('PrepareItem', 'apprentice', { item: 'longsword', spent: 7500 });
    expect(game.refused('GiveItem', 'apprentice', gift, player('apprentice'))).toBe('no-consent');
    game.act('GiveConsent', 'smith', { to: 'apprentice' }, player('smith'));
    game.act('GiveItem', 'apprentice', gift, player('apprentice'));
    expect(game.sheet('apprentice').items).toEqual([]);
    expect(game.act('BeginBindingAct', 'smith', SWORD).bonus).toBe(3);
  });

  it('for a purpose needs a material, and gives +1 only in an encounter to match', () => {
    const body = { item: 'longsword', spent: 1000, purpose: 'Poison' };
    expect(new Game().with(SMITH).refused('PrepareItem', 'smith', body)).toBe('invalid-request');
    const prepared = (purpose: string) => begun({ prepared: { purpose, material: 'A rare metal' } });
    expect(resolve(prepared('Poison'), 10).total).toBe(11);
    expect(resolve(prepared('Poison'), 10, { purposeMet: false }).total).toBe(10);
    expect(resolve(prepared('fire'), 10).total).toBe(10);
    expect(resolve(begun(), 10, { purposeMet: true }).total).toBe(10);
  });
});

describe('a binding act', () => {
  it('comes one at a time, and holds its item', () => {
    const game = begun();
    game.act('PrepareItem', 'smith', { item: 'helm', spent: 1000 });
    expect(game.refused('BeginBindingAct', 'smith', { item: 'helm', theme: 'stone' })).toBe(
      'binding-under-way',
    );
    expect(game.refused('PrepareItem', 'smith', { item: 'longsword', spent: 1 })).toBe('binding-under-way');
    expect(game.refused('DiscardItem', 'smith', { item: 'longsword' })).toBe('binding-under-way');
  });

  it('has its challenge and its verdict from the Judge', () => {
    const game = begun();
    const challenge = { challenge: 'Defeat the gorgon' };
    expect(game.refused('SetChallenge', 'smith', challenge, player('smith'))).toBe('forbidden');
    expect(game.refused('ResolveBindingAct', 'smith', { challengeMet: true, cr: 9 }, player('smith'))).toBe(
      'forbidden',
    );
    game.act('SetChallenge', 'smith', challenge);
    expect(game.sheet('smith', player('smith')).act).toMatchObject(challenge);
  });

  it('needs a CR of the binder’s level, and stays open without one', () => {
    const game = begun({ level: 8, spent: 1500 });
    expect(game.refused('ResolveBindingAct', 'smith', { challengeMet: true, cr: 7 })).toBe('cr-too-low');
    expect(game.refused('ResolveBindingAct', 'smith', { challengeMet: true })).toBe('invalid-request');
    expect(resolve(game, 10, { cr: 8 }).outcome).toBe('bound');
    expect(game.refused('ResolveBindingAct', 'smith', { challengeMet: true, cr: 8 })).toBe('no-binding-act');
  });

  it('that fails its challenge destroys or curses the item, as the Judge says, with no roll', () => {
    const [ruined, cursed] = [begun(), begun()];
    expect(resolve(ruined, 20, { challengeMet: false })).toMatchObject({
      outcome: 'destroyed',
      total: null,
      value: 0,
    });
    expect(ruined.sheet('smith').items).toEqual([]);
    resolve(cursed, 20, { challengeMet: false, failure: 'cursed', curse: 'It bites its wielder' });
    expect(cursed.sheet('smith').items[0].curses).toEqual([
      { theme: 'poison', nature: 'It bites its wielder' },
    ]);
    expect(cursed.sheet('smith', player('smith')).items[0].curses).toEqual([{ theme: 'poison' }]);
    expect(cursed.act('RemoveCurse', 'smith', { item: 'longsword', by: 'Remove Curse' })).toEqual({
      cursesLeft: 0,
    });
  });

  it.each([
    ['Rest', {}],
    ['AbandonBindingAct', {}],
    ['TrainLevel', { class: 'fighter', npcHelp: 'buddy' }],
  ])('fails on %s', (name, body) => {
    const game = begun();
    game.act(name, 'smith', body);
    expect(resolve(game, 20).outcome).toBe('destroyed');
  });

  it.each([
    ['InterruptActivity', {}],
    ['AdjustDamage', { points: 7, reason: 'An ambush' }],
  ])('fails on a rest that %s cuts short, too', (name, body) => {
    const game = begun({ choices: CLOCKED });
    game.act('Rest', 'smith');
    expect(game.refused('ResolveBindingAct', 'smith', { challengeMet: true, cr: 7 })).toBe('busy');
    game.act(name, 'smith', body);
    expect(resolve(game, 20).outcome).toBe('destroyed');
  });
});

describe('the binding roll', () => {
  it('reads across the CR 7 row for a huge earth elemental', () => {
    const { rules } = new Game();
    const totals = [1, 2, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 33];
    expect(totals.map((total) => readItemValue(7, 10, total, rules))).toEqual([
      'destroyed',
      7800,
      7800,
      10_000,
      10_000,
      12_800,
      12_800,
      16_400,
      16_400,
      21_000,
      21_000,
      27_000,
      27_000,
      35_000,
      35_000,
      44_000,
      44_000,
    ]);
  });

  it('climbs one ladder of values, a rung for each CR and each column', () => {
    const { rules } = new Game();
    const ladder = [
      6, 7.8, 10, 12.8, 16.4, 21, 27, 35, 44, 58, 76, 96, 124, 158, 200, 250, 300, 350, 400, 450, 500, 550,
    ];
    for (const cr of range(6, 22)) {
      const row = [2, 18, 20, 22, 24, 26, 28, 30].map(
        (total) => Number(readItemValue(cr, 10, total, rules)) / 1000,
      );
      expect(row).toEqual(ladder.slice(Math.min(cr, 20) - 6).slice(0, 8));
    }
  });

  it.each([
    [9, 'destroyed'],
    [10, 'cursed'],
  ])('of a natural 1 at CR %i leaves the item %s, whatever the bonus', (cr, outcome) => {
    expect(resolve(begun({ spent: 7500 }), 1, { cr, drawback: 'severe' })).toMatchObject({
      outcome,
      total: 10,
      value: 0,
    });
  });

  it.each([
    [{}, 20, 12_800],
    [{ drawback: 'moderate' }, 22, 16_400],
    [{ drawback: 'Severe' }, 24, 21_000],
    [{ drawback: 'severe', themeBonus: 2 }, 26, 27_000],
  ])('of 20 with %j totals %i', (more, total, value) => {
    expect(resolve(begun(), 20, more)).toMatchObject({ outcome: 'bound', total, value });
  });

  it('takes the drawback that the player asked for, and +2 at most for the theme', () => {
    const game = new Game().with(SMITH);
    game.act('PrepareItem', 'smith', { item: 'longsword', spent: 1000 });
    game.act('BeginBindingAct', 'smith', { ...SWORD, drawback: 'moderate' });
    expect(game.refused('ResolveBindingAct', 'smith', { challengeMet: true, cr: 7, themeBonus: 3 })).toBe(
      'invalid-request',
    );
    expect(resolve(game, 10).modifiers).toEqual([{ source: 'moderate-drawback', value: 2 }]);
  });

  it('has odds that the dice bear out', () => {
    const game = begun({ spent: 3000 });
    const body = { character: 'smith', challengeMet: true, cr: 6 };
    const odds: any = game.odds('ResolveBindingAct', body);
    expect(odds).toMatchObject({ bound: 0.95, destroyed: 0.05, cursed: 0, expectedValue: 6620 });
    const trials = game.trials('ResolveBindingAct', body, 1000);
    for (const { value, chance } of odds.values) {
      expect(trials.filter((trial) => trial.value === value).length / 1000).toBeCloseTo(chance, 1);
    }
  });
});

describe('enhancing a magic item', () => {
  function enhancing(theme: string): Game {
    const game = new Game().with(SMITH);
    game.act('GrantMagicItem', 'smith', { item: 'longsword', theme, value: 2000 });
    game.act('PrepareItem', 'smith', { item: 'longsword', spent: 1000 });
    game.act('BeginBindingAct', 'smith', SWORD);
    return game;
  }

  it('takes +1 along its theme and -5 against it', () => {
    expect(resolve(enhancing('poison'), 10).total).toBe(11);
    expect(resolve(enhancing('frost'), 10).total).toBe(5);
    expect(resolve(enhancing('venom'), 10, { aligned: true }).total).toBe(11);
  });

  it('adds the new value, and uses up the preparation', () => {
    const game = enhancing('frost');
    resolve(game, 7);
    expect(game.sheet('smith').items).toMatchObject([{ value: 9800, spent: 0 }]);
    expect(game.refused('BeginBindingAct', 'smith', SWORD)).toBe('not-prepared');
  });

  it('fails on a total of 1, and a curse may take the old powers', () => {
    const game = enhancing('frost');
    expect(resolve(game, 6, { cr: 10, powersLost: true })).toMatchObject({ outcome: 'cursed', total: 1 });
    expect(game.sheet('smith').items[0].powers).toEqual([]);
  });
});

describe('imbuing oneself', () => {
  it('needs CR 10', () => {
    expect(imbuing().refused('ResolveBindingAct', 'adept', { challengeMet: true, cr: 9 })).toBe('cr-too-low');
  });

  it.each(['Limited Wish', 'wish', 'miracle'])('curses on failure, until a %s', (by) => {
    const game = imbuing();
    expect(resolve(game, 20, { challengeMet: false, failure: 'destroyed' }, 'adept').outcome).toBe('cursed');
    expect(game.refused('RemoveCurse', 'adept', { by: 'remove curse' })).toBe('curse-permanent');
    game.act('RemoveCurse', 'adept', { by });
    expect(game.sheet('adept').self.curses).toEqual([]);
  });

  it.each([
    ['fireball', 1, 10, 22_500, 5],
    ['fireball', 2, 15, 67_500, 7],
    ['teleport', 1, 10, 37_500, 9],
    ['light', 1, 10, 3750, 5],
  ])(
    'prices %s %i a day at level %i as %i gp, at caster level %i',
    (spell, usesPerDay, level, price, casterLevel) => {
      const game = new Game().with({ ...ADEPT, level });
      expect(game.act('PriceSpellLikeAbility', 'adept', { spell, usesPerDay })).toEqual({
        price,
        casterLevel,
      });
    },
  );

  it('settles for no more than was rolled', () => {
    const game = imbuing();
    expect(resolve(game, 18, { cr: 10 }, 'adept').value).toBe(21_000);
    expect(game.refused('SettlePower', 'adept', { spell: 'fireball' })).toBe('too-costly');
    expect(game.act('SettlePower', 'adept', { spell: 'scorching ray' })).toEqual({
      price: 15_000,
      value: 21_000,
    });
    expect(game.refused('SettlePower', 'adept', { spell: 'light' })).toBe('nothing-to-settle');
  });

  it('gives an innate fireball once a day', () => {
    const game = imbuing();
    resolve(game, 20, { cr: 10 }, 'adept');
    game.act('SettlePower', 'adept', { spell: 'fireball' });
    expect(game.act('UseSpellLikeAbility', 'adept', { spell: 'fireball' })).toMatchObject({
      casterLevel: 5,
      usesLeft: 0,
    });
    expect(game.refused('UseSpellLikeAbility', 'adept', { spell: 'fireball' })).toBe('no-uses-left');
    expect(game.refused('UseSpellLikeAbility', 'adept', { spell: 'fly' })).toBe('not-imbued');
    game.advance({ days: 1 });
    expect(game.sheet('adept').spellLikeAbilities).toMatchObject([{ usesLeft: 1 }]);
  });

  it('a second time takes no penalty, unless the Judge gives it', () => {
    const game = imbuing();
    resolve(game, 10, { cr: 10 }, 'adept');
    game.act('PrepareSelf', 'adept', { spent: 2000 });
    game.act('BeginImbuing', 'adept', { theme: 'frost' });
    const body = { character: 'adept', challengeMet: true, cr: 10 };
    expect(game.odds('ResolveBindingAct', body).cursed).toBe(0.05);
    expect(game.odds('ResolveBindingAct', { ...body, aligned: false }).cursed).toBe(0.3);
  });
});
