import { describe, expect, it } from '@jest/globals';
import { HOUR, MINUTE, ROUND } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { DESCRIPTIONS } from '../spells/descriptions.js';
import { Spell } from '../spells/spell.js';
import { ADEPT, arcanist, CLOCKED, Game, vaudin } from '../tabletop.fixture.js';

const BRAM = { name: 'Bram', level: 3, maxHitPoints: 500, damage: 200 };
const all = (face: number) => Array<number>(40).fill(face);

/** Ione has an arcanist's spells and Maman a vaudin's, both at `level`. Bram is their target. */
class Duel extends Game {
  constructor(level = 20, choices = {}) {
    super(choices);
    this.with(arcanist(level, 20), vaudin('Maman', level, { diplomacy: 100, abilities: { wis: 20 } }), BRAM);
    this.act('BindTaskSpirit', 'maman', { spirit: 'Ti-Jean' });
    this.act('StudySpellbook', 'ione', { mood: 'placid' });
    this.advance(HOUR);
  }

  /** By default every save fails, and every other die shows 2. */
  cast(spell: string, targets = ['bram'], rolls: object = {}): any {
    const body = { spell, targets, rolls: { save: all(1), amount: all(2), ...rolls } };
    const { levels }: any = this.view(Spell, spell);
    if (levels.arcanist === null) return this.act('TaskSpirit', 'maman', { ...body, spirit: 'Ti-Jean' });
    return this.update('ione', { spells: [spell] }).act('CastSpell', 'ione', body);
  }

  define(name: string, effects: object[], more: object = {}): this {
    this.send('DefineSpell', { name, level: 1, effects, ...more });
    return this;
  }

  get bram(): any {
    return this.sheet('bram');
  }
}

describe('each described spell', () => {
  it.each([
    ['cure-minor-wounds', 1, -1],
    ['cure-light-wounds', 3, -(2 + 3)],
    ['cure-light-wounds', 20, -(2 + 5)],
    ['cure-moderate-wounds', 20, -(4 + 10)],
    ['cure-serious-wounds', 20, -(6 + 15)],
    ['cure-critical-wounds', 30, -(8 + 20)],
    ['mass-cure-light-wounds', 40, -(2 + 25)],
    ['mass-cure-moderate-wounds', 40, -(4 + 30)],
    ['mass-cure-serious-wounds', 40, -(6 + 35)],
    ['mass-cure-critical-wounds', 40, -(8 + 40)],
    ['regenerate', 40, -(8 + 35)],
    ['heal', 13, -130],
    ['heal', 20, -150],
    ['magic-missile', 2, 3],
    ['magic-missile', 3, 6],
    ['magic-missile', 20, 15],
    ['burning-hands', 20, 10],
    ['fireball', 6, 12],
    ['fireball', 20, 20],
    ['lightning-bolt', 20, 20],
    ['fire-storm', 30, 40],
    ['finger-of-death', 14, 310],
  ])('%s at level %i changes damage by %i', (spell, level, change) => {
    const game = new Duel(level);
    expect(game.cast(spell).subjects).toMatchObject([{ character: 'bram', affected: true }]);
    expect(game.bram.damage).toBe(200 + change);
  });

  const SCORES = {
    'bulls-strength': 'str',
    'cats-grace': 'dex',
    'bears-endurance': 'con',
    'foxs-cunning': 'int',
    'owls-wisdom': 'wis',
    'eagles-splendor': 'cha',
  };

  it.each(Object.entries(SCORES))(
    '%s adds 4 to %s for a minute a level, and its mass form adds no more',
    (spell, ability) => {
      const game = new Duel(12);
      game.cast(spell);
      game.cast(`mass-${spell}`, ['bram', 'maman']);
      expect(game.bram.abilities[ability]).toBe(14);
      expect(game.bram.effects[0]).toMatchObject({ spell, ability, change: 4, until: HOUR + 12 * MINUTE });
      game.advance(12 * MINUTE);
      expect(game.bram.abilities[ability]).toBe(10);
    },
  );

  it.each([
    ['resistance', MINUTE, 1],
    ['heroism', 200 * MINUTE, 2],
  ])('%s lasts %i seconds, and adds %i to saves', (spell, seconds, value) => {
    const game = new Duel();
    game.cast(spell);
    expect(game.bram.effects).toMatchObject([{ until: HOUR + seconds }]);
    game.hurt('bram', 301);
    expect(game.odds('Stabilize', { character: 'bram' }).modifiers).toEqual([{ source: spell, value }]);
  });

  it('virtue takes the first point of a wound', () => {
    const game = new Duel();
    game.cast('virtue');
    game.hurt('bram', 3);
    expect(game.bram).toMatchObject({ damage: 202, effects: [] });
  });

  it('finger of death wounds one who saves, and passes by a death ward', () => {
    const game = new Duel();
    game.cast('finger-of-death', ['bram'], { save: [20] });
    expect(game.bram.damage).toBe(200 + 6 + 20);
    game.cast('death-ward');
    expect(game.cast('finger-of-death').subjects).toMatchObject([{ reached: false, affected: false }]);
  });

  it.each([
    ['sleep', [false, true, false, false]],
    ['deep-slumber', [true, true, false, true]],
  ])('%s takes the weakest first, and no elf, until a wound wakes them', (spell, affected) => {
    const game = new Duel().with(
      { name: 'Al', level: 2 },
      { name: 'Eld', level: 1, race: 'Half-Elf' },
      { name: 'Cy', level: 5 },
    );
    const { subjects } = game.cast(spell, ['bram', 'al', 'eld', 'cy']);
    expect(subjects.map((each: any) => each.affected)).toEqual(affected);
    expect(game.sheet('al')).toMatchObject({
      condition: 'helpless',
      effects: [{ until: HOUR + 20 * MINUTE }],
    });
    expect(game.hurt('al', 1).condition).toBe('standing');
  });

  it.each(['hold-animal', 'hold-person', 'hold-monster'])('%s allows a new save each round', (spell) => {
    const game = new Duel();
    game.cast(spell);
    expect(game.bram.effects).toMatchObject([{ condition: 'paralyzed', until: HOUR + 20 * ROUND }]);
    game.update('bram', { will: 15 }).advance(20 * ROUND);
    const outcomes = game.recorded('SaveThrown').map(({ outcome }) => outcome);
    expect(outcomes.indexOf('success')).toBe(outcomes.length - 1);
    expect(game.recorded('EffectEnded')).toMatchObject([{ ending: 'saved' }]);
  });

  it.each(['limited-wish', 'wish'])('%s lifts the curse of a failed imbuing', (spell) => {
    const game = new Duel().with(ADEPT);
    game.act('PrepareSelf', 'adept', { spent: 2000 });
    game.act('BeginImbuing', 'adept', { theme: 'fire' });
    game.act('ResolveBindingAct', 'adept', { challengeMet: false });
    expect([1, 2].map(() => game.cast(spell, ['adept']).subjects[0].affected)).toEqual([true, false]);
    expect(game.recorded('CurseRemoved')).toMatchObject([{ by: spell }]);
  });

  it.each(Object.keys(DESCRIPTIONS))('%s does the same when it is copied from its view', (spell) => {
    const [book, copy] = [new Duel(), new Duel()];
    const { id, listed, ...view }: any = copy.view(Spell, spell);
    copy.send('DefineSpell', { ...view, name: 'Copy' });
    expect(copy.view(Spell, 'copy')).toEqual({ ...view, id: 'copy', name: 'Copy', listed: false });
    expect(copy.cast('copy').subjects).toEqual(book.cast(spell).subjects);
    const unnamed = ({ effects, ...sheet }: any) => [
      sheet,
      effects.map(({ name, spell, ...rest }: any) => rest),
    ];
    expect(unnamed(copy.bram)).toEqual(unnamed(book.bram));
  });
});

describe('a casting', () => {
  it('rolls once for all, halves on a save, and spares the dead', () => {
    const game = new Duel(6).with({ name: 'Corpse', level: 1, damage: 11 });
    const rolls = { amount: [1, 2, 3, 4, 5, 6], save: [17, 18] };
    const { saveDc, subjects } = game.cast('fireball', ['bram', 'maman', 'corpse'], rolls);
    expect([saveDc, game.bram.damage, game.sheet('maman').damage]).toEqual([18, 221, 10]);
    expect(subjects[2]).toEqual({ character: 'corpse', reached: false, saved: null, affected: false });
  });

  it('without targets rolls nothing, and of an undescribed spell says that all is the Judge’s', () => {
    const game = new Duel();
    game.cast('fireball', []);
    expect(game.log.at(-1)?.data).toEqual({ spell: 'fireball', slot: 3, casterLevel: 20, saveDc: 18 });
    expect(game.cast('charm-person').leftToJudge).toBe('All that it does.');
  });

  it.each([
    ['magic missile', ['bram', 'maman'], 'too-many-targets'],
    ['fireball', ['bram', 'bram'], 'invalid-request'],
    ['fireball', ['bram'], 'forbidden'],
    ['heroism', ['maman'], 'no-consent'],
  ])('of a player’s %s at %j is refused as %s', (spell, targets, code) => {
    const game = new Duel().update('ione', { spells: [spell] });
    game.act('GiveConsent', 'bram', { to: 'ione' });
    expect(game.refused('CastSpell', 'ione', { spell, targets }, player('ione'))).toBe(code);
  });

  it('tells its target’s player neither the DC nor the caster level', () => {
    const game = new Duel();
    game.cast('sleep');
    expect(JSON.stringify(game.history(player('bram')))).toMatch(/SaveThrown.*EffectBegan/);
    expect(JSON.stringify([game.history(player('bram')), game.sheet('bram', player('bram'))])).not.toMatch(
      /"dc"|saveDc|casterLevel/,
    );
  });

  it('stops a sleeper’s work, and every act but what is done to a sleeper', () => {
    const game = new Duel(3, CLOCKED);
    game.act('BrewPotion', 'maman', { spell: 'barkskin' });
    game.cast('sleep', ['maman', 'ione']);
    expect(game.recorded('ActivityEnded').at(-1)).toMatchObject({
      command: 'BrewPotion',
      ending: 'interrupted',
    });
    expect(game.refused('TaskSpirit', 'maman', { spirit: 'Ti-Jean', spell: 'entangle' })).toBe('helpless');
    expect(game.refused('ChangeAlignment', 'maman', { alignment: 'neutral good', ability: 'str' })).toBe(
      'helpless',
    );
    expect(game.refused('DrinkPotion', 'maman', { spell: 'barkskin' })).toBe('no-potion');
  });

  it('leaves the Judge to end a harmful spell, and its bearer’s player a harmless one', () => {
    const game = new Duel();
    for (const spell of ['heroism', 'sleep']) game.cast(spell);
    expect(game.refused('EndEffect', 'bram', { spell: 'sleep' }, player('bram'))).toBe('forbidden');
    game.act('EndEffect', 'bram', { spell: 'heroism' }, player('bram'));
    game.act('EndEffect', 'bram', { spell: 'sleep' });
    expect(game.bram).toMatchObject({ effects: [], condition: 'standing' });
  });

  it('renews a spell without a moment’s gap, and does not cut it short', () => {
    const game = new Duel();
    game.cast('bears-endurance');
    game.act('ApplyAbilityEffect', 'bram', { name: 'Poison', ability: 'con', change: -12 });
    game.advance(MINUTE);
    game.cast('bears-endurance');
    expect(game.update('ione', { level: 4 }).cast('bears-endurance').subjects).toMatchObject([
      { affected: false },
    ]);
    expect(game.bram).toMatchObject({
      condition: 'standing',
      effects: [{ name: 'Poison' }, { until: HOUR + 21 * MINUTE }],
    });
  });

  it('keeps the Judge from adding a spell’s bonus a second time by name', () => {
    const game = new Duel();
    game.cast('bulls-strength');
    const name = "Bull's Strength";
    expect(game.refused('ApplyAbilityEffect', 'bram', { name, ability: 'str', change: 4 })).toBe(
      'already-exists',
    );
    expect(game.act('EndAbilityEffect', 'bram', { name })).toEqual({ score: 10 });
  });

  it('meets typed damage with what its target bears, and reports no effect that it did not have', () => {
    const hooks = [{ kind: 'damage', against: ['fire'], percent: 0 }];
    const game = new Duel().define('Salamander', [{ kind: 'lay', lasts: 'until-ended', hooks }]);
    game.cast('salamander');
    expect(game.cast('fireball').subjects).toMatchObject([{ affected: false }]);
    game.act('AdjustDamage', 'bram', { points: 9, by: ['fire'], reason: 'A torch' });
    game.act('AdjustDamage', 'bram', { points: 4, by: ['cold'], reason: 'Frost' });
    expect(game.bram.damage).toBe(204);
  });

  it('does the same by every manner, but that a potion’s dice are at their most', () => {
    const effects = [{ kind: 'heal', amount: { count: 2, sides: 4, plus: { each: 1 } } }];
    const game = new Duel(5).define('Balm', effects, { lists: ['arcanist', 'vaudin'] }).with(ADEPT);
    game.act('PrepareSelf', 'adept', { spent: 2000 });
    game.act('BeginImbuing', 'adept', { theme: 'healing' });
    game.act('ResolveBindingAct', 'adept', { challengeMet: true, cr: 10, rolls: { binding: [10] } });
    game.act('SettlePower', 'adept', { spell: 'balm' });
    const body = { spell: 'balm', targets: ['bram'], rolls: { amount: all(2) } };
    game.cast('balm');
    game.act('TaskSpirit', 'maman', { ...body, spirit: 'Ti-Jean' });
    game.act('UseSpellLikeAbility', 'adept', body);
    game.act('BrewPotion', 'maman', { spell: 'balm', drinker: 'bram' });
    game.act('DrinkPotion', 'bram', { spell: 'balm', brewer: 'maman' });
    expect(game.recorded('DamageChanged').map(({ change }) => change)).toEqual([200, -9, -9, -9, -13]);
  });

  it('takes no more steps on the dead', () => {
    const game = new Duel();
    game.cast('hold-person');
    game.hurt('bram', 310);
    game.advance(ROUND);
    expect(game.recorded('EffectEnded')).toMatchObject([{ by: 'death' }]);
  });

  it('goes on as it was laid, whatever UpdateSpell says later', () => {
    const does = [{ kind: 'harm', amount: { each: 1 }, by: ['acid'] }];
    const course = [{ after: { amount: 1, unit: 'round' }, repeats: true, does }];
    const game = new Duel(5).define('Etch', [{ kind: 'lay', lasts: { amount: 4, unit: 'round' }, course }]);
    game.cast('etch');
    game.send('UpdateSpell', { spell: 'etch', effects: [], reason: 'Too strong' });
    game.advance(HOUR);
    expect(game.bram).toMatchObject({ damage: 200 + 3 * 5, effects: [] });
  });
});
