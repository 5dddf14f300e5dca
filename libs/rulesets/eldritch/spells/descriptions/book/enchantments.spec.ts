import { describe, expect, it } from '@jest/globals';
import { DAY, ROUND, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { SAVED, savesOn, Trial } from './trial.fixture.js';

const MOST = { rolls: { effect: [6, 6, 6] } };
const beast = (level: number) => ({ race: 'animal', level });
const plant = (level: number) => ({ race: 'plant', level, ...savesOn(2) });

describe('the enchantments', () => {
  it.each([
    'forgetfulness',
    'hypnotism',
    'incite madness',
    'infuriate crowd',
    'paralyze',
    'slumber',
    'voice of command',
    'voice of persuasion',
  ])('%s passes over those who do not live', (spell) => {
    const game = new Trial({ zombie: { race: 'zombie' }, golem: { race: 'construct' }, subject: {} });
    expect(game.affectedBy(spell)).toEqual(['subject']);
  });

  it.each([
    ['ensorcellement', 'mesmerized', 12 * ROUND],
    ['forgetfulness', 'forgetful', 30 * ROUND],
    ['hypnotism', 'hypnotized', 9 * ROUND],
    ['infuriate crowd', 'infuriated', 12 * ROUND],
    ['infuriate person', 'infuriated', 12 * ROUND],
    ['paralyze', 'paralyzed', 9 * ROUND],
    ['voice of command', 'commanded', 6 * TURN],
    ['voice of persuasion', 'charmed', 6 * TURN],
  ])('%s leaves one %s for %i seconds', (spell, condition, seconds) => {
    const game = new Trial();
    game.work(spell);
    expect(game.lasts(condition, seconds)).toBe(true);
  });

  it.each(['hypnotism', 'voice of command', 'voice of persuasion'])('%s is lost in a silence', (spell) => {
    const game = new Trial();
    game.work('noiselessness');
    expect(game.affectedBy(spell)).toEqual([]);
  });

  it('Corrupting Dream lays its caster helpless for a round a level, unless the sleeper saves', () => {
    const game = new Trial();
    game.work('corrupting dream', { rolls: SAVED });
    expect([game.conditions(), game.conditions('caster')]).toEqual([[], []]);
    game.work('corrupting dream');
    expect(game.sheet('caster').traits).toContain('helpless');
    expect(game.lasts('dreaming', 9 * ROUND, 'caster')).toBe(true);
    game.act('AnswerDream', 'subject', { believe: false });
    expect(game.lasts('doubting', DAY)).toBe(true);
  });

  describe('Corrupting Dream, on the clock,', () => {
    const spell = 'corrupting dream';
    const aimed = { subjects: ['subject'], rolls: { save: [1] } };
    const dreamer = () => new Trial(undefined, { repertoire: [spell] }, { pacing: 'clocked' });

    it('finds a target who rests, and not one who is at work', () => {
      const game = dreamer();
      game.cast('subject', 'counterspell');
      expect(game.affectedBy(spell)).toEqual([]);
      game.advance({ rounds: 1 });
      game.rest('subject');
      expect(game.affectedBy(spell)).toEqual(['subject']);
    });

    it('lets its caster wait for one who is awake, until the save is thrown', () => {
      const game = dreamer();
      game.cast('caster', spell, { ...aimed, option: 'awake' });
      game.advance(DAY);
      expect([game.conditions('caster'), game.conditions()]).toEqual([['dreaming'], []]);
      game.work(spell, { rolls: SAVED });
      expect([game.conditions('caster'), game.conditions()]).toEqual([[], []]);
    });

    it('leaves its caster helpless through the turn of casting, and no longer if that is broken off', () => {
      const game = dreamer();
      game.cast('caster', spell, aimed);
      game.advance(TURN / 2);
      expect(game.sheet('caster').traits).toContain('helpless');
      game.hurt(1, [], 'caster');
      expect(game.sheet('caster').traits).not.toContain('helpless');
      game.cast('caster', spell, aimed);
      game.advance(TURN);
      expect([game.conditions('caster'), game.conditions()]).toEqual([['dreaming'], ['tempted']]);
    });
  });

  it('Display of Power adds 2 to its caster’s reactions for 6 turns', () => {
    const game = new Trial({});
    game.work('display of power');
    expect(game.sheet('caster').penalties).toEqual({ reaction: 2 });
    expect(game.lasts('enchanted', 6 * TURN, 'caster')).toBe(true);
  });

  it.each(['dispel magic', 'remove curse'])(
    'Endless Slumber outlasts a blow, and resists %s by 5 in 100 for each level lacking',
    (remedy) => {
      const game = new Trial();
      game.work('endless slumber');
      game.hurt(5);
      game.advance({ years: 1 });
      expect(game.affectedBy(remedy, { level: 5, rolls: { effect: [20] } })).toEqual([]);
      expect(game.affectedBy(remedy, { level: 5, rolls: { effect: [21] } })).toEqual(['subject']);
    },
  );

  it('Endless Slumber with a condition yields only to a greater caster', () => {
    const game = new Trial();
    game.work('endless slumber', { option: 'conditional' });
    expect(game.affectedBy('dispel magic', { level: 9 })).toEqual([]);
    expect(game.affectedBy('dispel magic', { level: 10 })).toEqual(['subject']);
  });

  it('Ensorcellement holds one small humanoid, through blows, until it dies', () => {
    const game = new Trial({ wolf: beast(2), big: { level: 5 }, subject: { level: 4 }, next: {} });
    expect(game.affectedBy('ensorcellement')).toEqual(['subject']);
    game.hurt(5);
    expect(game.barred()).toBe('cannot-work-magic');
    expect(game.kill().conditions()).toEqual(['dead']);
  });

  it('Forest Enchantment allows a save only to plants of 2 Hit Dice or more', () => {
    const game = new Trial({ shrub: plant(1), vine: plant(2), man: {} });
    expect(game.work('forest enchantment', { rolls: SAVED }).subjects).toMatchObject([
      { affected: true, saved: null },
      { affected: false, saved: true },
      { affected: false, saved: null },
    ]);
  });

  it.each([
    [0, { seasons: 1 }],
    [4, { months: 1 }],
    [5, { weeks: 1 }],
    [6, { weeks: 1 }],
    [8, { days: 1 }],
  ])('Forest Enchantment lets a plant of %i Hit Dice save after %j', (level, wait) => {
    const game = new Trial({ subject: plant(level) });
    game.work('forest enchantment');
    expect(game.update('subject', savesOn(0)).lasts('charmed', game.rules.seconds(wait))).toBe(true);
  });

  it.each([
    [13, { days: 1 }],
    [12, { weeks: 1 }],
    [9, { weeks: 1 }],
    [8, { months: 1 }],
  ])('Forgetfulness lets one of Intelligence %i save after %j', (int, wait) => {
    const game = new Trial({ subject: { abilities: { int }, ...savesOn(0) } });
    expect(game.work('forgetfulness').subjects).toMatchObject([{ affected: true, saved: null }]);
    expect(game.lasts('amnesic', game.rules.seconds(wait))).toBe(true);
  });

  it('Forgetfulness takes Arwen’s three bugbears on a 13, and a month on only Borgat remembers', () => {
    const bugbear = (save: number) => ({ race: 'beastman', abilities: { int: 7 }, ...savesOn(save) });
    const game = new Trial({ borgat: bugbear(0), shigor: bugbear(30), nassim: bugbear(30) });
    const guards = game.affectedBy('forgetfulness', { rolls: { effect: [4, 4, 5] } });
    expect(game.refused('CastSpell', 'borgat', { spell: 'counterspell' }, player('borgat'))).toBe(
      'cannot-act',
    );
    game.advance({ months: 1 });
    expect(guards.map((id) => game.conditions(id))).toEqual([[], ['amnesic'], ['amnesic']]);
    game.work('dispel magic');
    expect(game.conditions('shigor')).toEqual([]);
  });

  it('Forgetfulness takes the fewest Hit Dice first, and none above 4', () => {
    const game = new Trial({ five: { level: 5 }, four: { level: 4 }, two: { level: 2 } });
    expect(game.affectedBy('forgetfulness', { rolls: { effect: [1, 2, 2] } })).toEqual(['two']);
    expect(game.affectedBy('forgetfulness', MOST)).toEqual(['four', 'two']);
  });

  it('Frighten Beasts takes 6 Hit Dice of animals, the fewest first, with no save', () => {
    const game = new Trial({ bear: beast(5), man: { level: 1 }, wolf: beast(2), boar: beast(4) });
    expect(game.affectedBy('frighten beasts', { rolls: SAVED })).toEqual(['wolf', 'boar']);
    expect(game.lasts('frightened', 30 * ROUND, 'wolf')).toBe(true);
  });

  it('Frighten Beasts allows an intelligent animal a save', () => {
    const game = new Trial({ subject: beast(2) });
    const effects = [{ kind: 'lay', hooks: [{ kind: 'grant', trait: 'sapient' }] }];
    game.send('DefineSpell', { name: 'Awaken', level: 5, shade: 'white', effects });
    game.work('awaken');
    expect(game.work('frighten beasts', { rolls: SAVED }).subjects).toMatchObject([
      { saved: true, affected: false },
    ]);
  });

  it('Hypnotism takes 1d4 creatures, the fewest Hit Dice first', () => {
    const game = new Trial({ big: { level: 9 }, small: { level: 1 }, middling: { level: 5 } });
    expect(game.affectedBy('hypnotism', { rolls: { effect: [2] } })).toEqual(['small', 'middling']);
  });

  it.each(['dispel magic', 'cure disease', 'remove curse'])('Incite Madness lasts until %s', (remedy) => {
    const game = new Trial();
    game.work('incite madness');
    game.advance({ years: 1 });
    expect(game.sheet('subject').commandedBy).toBe('judge');
    game.work(remedy);
    expect(game.sheet('subject').commandedBy).toBe('player');
  });

  it('Infuriate Beasts takes 3d6 Hit Dice of lesser animals as named, the least at a half', () => {
    const game = new Trial({
      bear: beast(5),
      man: {},
      boar: beast(4),
      wolf: beast(2),
      rat: beast(0),
      cat: beast(0),
    });
    const { save, subjects } = game.work('infuriate beasts', { rolls: { effect: [1, 2, 2] } });
    expect(subjects.map(({ affected }: any) => affected)).toEqual([false, false, true, false, true, true]);
    expect(save.modifier).toBe(0);
  });

  it('Infuriate Beasts takes one animal of any size, which saves at -2', () => {
    const game = new Trial({ subject: beast(12) });
    expect(game.work('infuriate beasts', { rolls: { effect: [1, 1, 1] } }).save.modifier).toBe(-2);
    expect(game.sheet('subject').penalties).toEqual({ attacks: 2, armorClass: -2 });
  });

  it('Infuriate Crowd takes 3d6 Hit Dice as named, and none above 4', () => {
    const game = new Trial({ five: { level: 5 }, four: { level: 4 }, two: { level: 2 }, wolf: beast(1) });
    expect(game.affectedBy('infuriate crowd', { rolls: { effect: [1, 2, 2] } })).toEqual(['four', 'wolf']);
  });

  it.each([
    ['human', 14, true],
    ['dwarf', 10, true],
    ['beastman', 4, true],
    ['beastman', 5, false],
    ['animal', 1, false],
  ])('Infuriate Person on a %s of level %i: %s', (race, level, isTaken) => {
    const game = new Trial({ subject: { race, level } });
    game.work('infuriate person');
    expect(game.conditions()).toEqual(isTaken ? ['infuriated'] : []);
  });

  it('the infuriated cast nothing and fear nothing', () => {
    const game = new Trial({ subject: { alignment: 'chaotic' } });
    game.work('infuriate person');
    expect(game.barred()).toBe('cannot-work-magic');
    expect(game.affectedBy('inspire awe')).toEqual([]);
    expect(game.affectedBy('symbol', { option: 'fear' })).toEqual([]);
  });

  it.each([
    ['infuriate person', {}],
    ['infuriate crowd', { level: 4 }],
    ['infuriate beasts', beast(12)],
  ])('%s allows a save at +5 to one who faces its kin', (spell, sheet) => {
    const game = new Trial({ subject: { ...sheet, ...savesOn(15) } });
    game.work(spell, MOST);
    game.work(spell, { option: 'facing-kin', rolls: { save: [9] } });
    expect(game.conditions()).toEqual(['infuriated']);
    game.work(spell, { option: 'facing-kin', rolls: { save: [10] } });
    expect(game.conditions()).toEqual([]);
  });

  it.each([
    ['inspire awe', 'chaotic', ['knight', 'zombie', 'fiend', 'deva']],
    ['inspire horror', 'lawful', ['rogue', 'zombie', 'fiend', 'deva']],
  ])(
    '%s by a %s caster frightens its foes by alignment or nature for 30 rounds',
    (spell, alignment, foes) => {
      const game = new Trial(
        {
          knight: { alignment: 'lawful' },
          rogue: { alignment: 'chaotic' },
          zombie: { race: 'zombie', alignment: 'chaotic' },
          fiend: { race: 'elemental', alignment: 'chaotic' },
          deva: { race: 'elemental', alignment: 'lawful' },
        },
        { alignment },
      );
      expect(game.affectedBy(spell)).toEqual(foes);
      expect(game.barred('deva')).toBe('cannot-work-magic');
      expect(game.lasts('frightened', 30 * ROUND, 'deva')).toBe(true);
    },
  );

  it('Paralyze takes 3d6 Hit Dice, the fewest first', () => {
    const game = new Trial({ big: { level: 6 }, least: { level: 1 }, small: { level: 2 } });
    expect(game.affectedBy('paralyze', { rolls: { effect: [2, 2, 2] } })).toEqual(['least', 'small']);
    expect(game.barred('small')).toBe('incapacitated');
  });

  it('Slumber takes 1d4 lesser creatures that are awake and can rest, for 4d4 turns', () => {
    const game = new Trial({
      big: { level: 5 },
      ooze: { race: 'ooze' },
      felled: {},
      subject: { level: 4 },
      next: {},
    });
    game.hurt(42, [], 'felled');
    expect(game.affectedBy('slumber', { rolls: { effect: [1], duration: [1, 2, 3, 4] } })).toEqual([
      'subject',
    ]);
    expect(game.affectedBy('voice of command', { subjects: ['subject'] })).toEqual([]);
    expect(game.lasts('asleep', 10 * TURN)).toBe(true);
  });

  it('Voice of Persuasion is saved against at +5 under threat, and again if it asks too much', () => {
    const game = new Trial({ subject: savesOn(15) });
    expect(game.affectedBy('voice of persuasion', { option: 'threatened', rolls: { save: [10] } })).toEqual(
      [],
    );
    expect(game.affectedBy('voice of persuasion', { rolls: { save: [14] } })).toEqual(['subject']);
    game.work('voice of persuasion', { option: 'against-its-nature', rolls: { save: [15] } });
    expect(game.conditions()).toEqual([]);
  });
});
