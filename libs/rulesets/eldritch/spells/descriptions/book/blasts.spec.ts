import { describe, expect, it } from '@jest/globals';
import { player } from '@leyline/kernel/testing';
import { report } from '../casting.fixture.js';
import { SAVED, savesOn, Trial } from './trial.fixture.js';

const HIT_POINTS = 42;
const NEVER_SAVES = savesOn(30);
const ALWAYS_SAVES = savesOn(0);
const TOUGH = { hitPoints: 500 };

const faces = (count: number, face: number) => Array<number>(count).fill(face);
const lost = (game: Trial, id = 'subject') => HIT_POINTS - game.hitPoints(id);
const knowing = (spell: string, more: object = {}) => ({ repertoire: [spell], ...more });
const figure = (effect: any, name: string) => effect.figures.find((each: any) => each.name === name).value;
const savesThrown = (game: Trial) => game.recorded('SaveThrown').length;

/** The blows that the next rounds deal. */
function blowsIn(rounds: number, game: Trial): number[] {
  const before = game.recorded('HitPointsChanged').length;
  game.advance({ rounds });
  return game
    .recorded('HitPointsChanged')
    .slice(before)
    .map(({ change }: any) => -change);
}

function expectBlows(blows: number[], ...bounds: [least: number, most: number][]): void {
  const isWithin = (blow: number, index: number) => blow >= bounds[index]![0] && blow <= bounds[index]![1];
  expect(blows).toHaveLength(bounds.length);
  expect(blows.filter(isWithin)).toEqual(blows);
}

const times = (count: number, sides: number) => Array<[number, number]>(count).fill([1, sides]);

function end(game: Trial, spell: string, character = 'subject'): void {
  game.act('EndEffect', character, { spell });
}

function dispel(game: Trial, subject = 'subject'): void {
  game.work('dispel magic', { subjects: [subject] });
}

describe('a single blow, at level 9', () => {
  it.each<[string, string | undefined, number, number, 'half' | 'none', string?]>([
    ['battering ram', undefined, 5, 6, 'half'],
    ['burning sparks', 'torch', 1, 3, 'half', 'fire'],
    ['burning sparks', 'campfire', 1, 6, 'half', 'fire'],
    ['burning sparks', 'small bonfire', 2, 6, 'half', 'fire'],
    ['burning sparks', 'large bonfire', 4, 6, 'half', 'fire'],
    ['capsizing wave', undefined, 1, 6, 'none'],
    ['cone of frost', undefined, 6, 4, 'half', 'cold'],
    ['earths excrescence', undefined, 3, 6, 'half'],
    ['earths maw', undefined, 1, 6, 'none'],
    ['force of impetus', 'under 4 stone', 1, 6, 'none'],
    ['force of impetus', 'from 240 stone', 10, 6, 'none'],
    ['ice storm', undefined, 9, 4, 'half', 'cold'],
    ['pillar of fire', undefined, 5, 8, 'half', 'fire'],
    ['scouring zephyr', undefined, 7, 4, 'half'],
    ['sorcerous blast', undefined, 5, 6, 'half'],
    ['sorcerous bolt', undefined, 5, 6, 'half'],
    ['starfall', undefined, 9, 6, 'half', 'fire'],
    ['sunder structure', undefined, 5, 6, 'half'],
    ['thunderbolt', undefined, 9, 6, 'half', 'electricity'],
    ['thunderclap', undefined, 1, 6, 'half', 'sonic'],
    ['tremor', undefined, 1, 6, 'none'],
    ['wave of earth', undefined, 1, 6, 'none'],
  ])('%s (%s) deals %id%i, or %s after a save', (spell, option, count, sides, afterSave, ...[by]) => {
    const game = new Trial({ subject: TOUGH });
    const rolls = { damage: faces(count, sides) };
    game.work(spell, { option, rolls });
    expect(game.recorded('HitPointsChanged').at(-1).by).toEqual(by && [by]);
    expect(game.hitPoints()).toBe(500 - count * sides);
    const { damage = 0 } = game.work(spell, { option, rolls: { ...rolls, ...SAVED } }).subjects[0];
    expect(damage).toBe(afterSave === 'half' ? Math.floor((count * sides) / 2) : 0);
  });

  it.each([
    ['burning sparks', 'candle'],
    ['sorcerous bolt', undefined],
  ])('%s (%s) strikes only one', (spell, option) => {
    expect(new Trial({ one: {}, other: {} }).affectedBy(spell, { option })).toEqual(['one']);
  });
});

describe('the blasts', () => {
  it('Arrows of the Sun lights 20 arrows a level, hurts no one as it is cast, and adds 1d6 of fire to a hit', () => {
    const game = new Trial(undefined, knowing('arrows of the sun'));
    const { effect } = game.cast('caster', 'arrows of the sun', { subjects: ['subject'], willing: true });
    expect([figure(effect, 'arrows'), lost(game)]).toEqual([280, 0]);
    game.work('arrows of the sun', { rolls: { damage: [6] } });
    expect(game.recorded('HitPointsChanged').at(-1)).toMatchObject({ change: -6, by: ['fire'] });
  });

  it('Blinding Flash blinds for a round a level, unless saved against or cured', () => {
    const game = new Trial({ subject: {}, cured: {} });
    expect(game.affectedBy('blinding flash', { rolls: SAVED })).toEqual([]);
    game.work('blinding flash', { level: 3 });
    game.work('cure blindness', { subjects: ['cured'] });
    game.advance({ rounds: 2 });
    expect([game.conditions(), game.conditions('cured')]).toEqual([['blind'], []]);
    game.advance({ rounds: 1 });
    expect(game.conditions()).toEqual([]);
  });

  it('Boil Blood deals the living 8d8 and stuns for a round, or half and no stun', () => {
    const game = new Trial({ zombie: { race: 'zombie' }, golem: { race: 'construct' }, subject: {} });
    const rolls = { damage: faces(8, 3) };
    expect(game.affectedBy('boil blood', { rolls })).toEqual(['subject']);
    expect([lost(game), game.barred()]).toEqual([24, 'cannot-work-magic']);
    game.advance({ rounds: 1 });
    game.work('boil blood', { rolls: { ...rolls, ...SAVED } });
    expect([lost(game), game.barred()]).toEqual([36, null]);
  });

  it('Boil Blood bursts one whom it fells even after a save, for 1d6 to each beside it', () => {
    const game = new Trial({ subject: { hitPoints: 4 }, near: {}, quick: {} });
    game.work('boil blood', { rolls: { damage: faces(8, 1), ...SAVED } });
    game.work('resurrection', { subjects: ['subject'] });
    expect(game.conditions()).toEqual(['dead']);
    const rolls = { damage: [5], save: [1, 20] };
    game.work('boil blood', { option: 'burst', subjects: ['near', 'quick'], rolls });
    expect([lost(game, 'near'), lost(game, 'quick'), game.conditions('near')]).toEqual([5, 2, []]);
  });

  it('Capsizing Wave asks 15 of Raknar under sail and 5 under oar, and on a 3 deals his ship 70', () => {
    const wave = (option: string) => report('capsizing-wave', 11, { option, rolls: { effect: [3] } });
    expect(['60', '150'].map((speed) => figure(wave(speed), 'Seafaring throw needed'))).toEqual([15, 5]);
    expect(figure(wave('60'), 'Seafaring bonus of a master mariner')).toBe(5);
    expect(figure(wave('60'), 'structural damage, halved by steering through')).toBe(70);
  });

  it('Cloud of Poison kills those under 5 Hit Dice who fail, and asks no save of the rest', () => {
    const game = new Trial({ weak: { level: 4 }, strong: { level: 5 }, zombie: { race: 'zombie' } });
    expect(game.affectedBy('cloud of poison')).toEqual(['weak', 'strong']);
    expect([game.conditions('weak'), lost(game, 'strong'), savesThrown(game)]).toEqual([['dead'], 1, 1]);
    expect(blowsIn(3, game)).toEqual([1, 1, 1]);
    end(game, 'cloud of poison', 'strong');
    expect(blowsIn(3, game)).toEqual([]);
  });

  it('Cloud of Poison takes a point and a save from the weak in each round that they stay', () => {
    const game = new Trial({ subject: ALWAYS_SAVES });
    game.work('cloud of poison');
    game.advance({ rounds: 2 });
    expect([lost(game), savesThrown(game), game.conditions()]).toEqual([3, 3, ['engulfed']]);
    game.update('subject', NEVER_SAVES).advance({ rounds: 1 });
    expect(game.conditions()).toEqual(['dead']);
  });

  it('Cloud of Poison lasts 6 turns', () => {
    const game = new Trial({ subject: { level: 5, ...TOUGH } });
    game.work('cloud of poison');
    game.advance({ turns: 7 });
    expect([game.hitPoints(), game.conditions()]).toEqual([500 - 360, []]);
  });

  it('Fangs of the Earth deals 5d6 to one creature a level, with no save', () => {
    const game = new Trial({ one: {}, two: {}, three: {} });
    game.work('fangs of the earth', { level: 2, rolls: { damage: faces(5, 6), ...SAVED } });
    expect(['one', 'two', 'three'].map((id) => lost(game, id))).toEqual([30, 30, 0]);
  });

  it('Force of Impetus lets Baldur drop a catapult on its crew: 8d6, with a save only for those beside it', () => {
    const game = new Trial({ struck: {}, slow: {}, quick: {} });
    const damage = faces(8, 2);
    const effect = game.work('force of impetus', {
      option: 'struck from 120 stone',
      subjects: ['struck'],
      rolls: { damage, ...SAVED },
    });
    const limits = ['most stone for each of several', 'most stone for one alone'];
    expect([effect.targets, ...limits.map((name) => figure(effect, name))]).toEqual([9, 18, 162]);
    const { area } = game.work('force of impetus', {
      option: 'near from 120 stone',
      subjects: ['slow', 'quick'],
      rolls: { damage, save: [1, 20] },
    });
    expect(['struck', 'slow', 'quick'].map((id) => lost(game, id))).toEqual([16, 16, 0]);
    game.work('force of impetus', { subjects: ['quick'] });
    const saves = game.recorded('SaveThrown').map(({ versus }: any) => versus);
    expect([area.radius, saves]).toEqual([15, ['blast', 'blast', 'spells']]);
  });

  it('Gusting Gale rolls the tiny for 1d4 in each of 1d4 tens of feet, unless they save', () => {
    const game = new Trial({ cat: { race: 'tiny-animal' }, halfling: { race: 'halfling' } });
    game.work('gusting gale', { rolls: SAVED });
    game.work('gusting gale', { rolls: { damage: [3, 4, 4, 2] } });
    expect([lost(game, 'cat'), lost(game, 'halfling')]).toEqual([10, 0]);
  });

  it.each<[string, (game: Trial) => unknown]>([
    ['its caster is hurt', (game) => game.hurt(1, [], 'caster')],
    ['a round a level has passed', (game) => game.advance({ rounds: 14 })],
  ])('Gusting Gale takes 4 from hearing until %s', (_, stop) => {
    const game = new Trial(undefined, knowing('gusting gale'));
    game.cast('caster', 'gusting gale', { subjects: ['subject'], rolls: SAVED });
    expect(game.sheet('subject').penalties.hearNoise).toBe(-4);
    stop(game);
    expect([game.conditions(), game.conditions('caster')]).toEqual([[], []]);
  });

  it('Inferno deals 1d10 in each of a round a level, with no save, to those who stay in it', () => {
    const game = new Trial({ subject: {}, runner: {}, dispelled: {} });
    game.work('inferno', { level: 4, rolls: { damage: [10], ...SAVED } });
    expect(lost(game)).toBe(10);
    game.send('EndEffect', { character: 'runner', spell: 'inferno' }, player('runner'));
    dispel(game, 'dispelled');
    expectBlows(blowsIn(9, game), ...times(3, 10));
    expect(savesThrown(game)).toBe(0);
  });

  it('Kindle Flame burns for 1d8 in each of 1d4+1 rounds, unless saved against', () => {
    const game = new Trial();
    expect(game.affectedBy('kindle flame', { rolls: SAVED })).toEqual([]);
    game.work('kindle flame', { rolls: { damage: [8], effect: [3] } });
    expect(lost(game)).toBe(8);
    expectBlows(blowsIn(9, game), ...times(3, 8));
  });

  it.each<[string, (game: Trial) => unknown]>([
    ['rolling on the ground', (game) => end(game, 'kindle flame')],
    ['Quench Flame', (game) => game.work('kindle flame', { reversed: true })],
    ['Cone of Frost', (game) => game.work('cone of frost', { rolls: SAVED })],
    ['Gusting Gale', (game) => game.work('gusting gale')],
    ['Scouring Zephyr', (game) => game.work('scouring zephyr', { rolls: SAVED })],
  ])('Kindle Flame is put out by %s', (_, putOut) => {
    const game = new Trial();
    game.work('kindle flame');
    putOut(game);
    expect(blowsIn(5, game)).toEqual([]);
  });

  it('Noxious Cloud leaves the living unable to act while they are in it, and for 1d4+1 rounds after', () => {
    const game = new Trial({ subject: {}, zombie: { race: 'zombie' } });
    expect(game.affectedBy('noxious cloud')).toEqual(['subject']);
    game.advance({ rounds: 7 });
    game.act('EndEffect', 'subject', { spell: 'noxious cloud', rolls: { effect: [4] } });
    game.advance({ rounds: 4 });
    expect(game.barred()).toBe('cannot-work-magic');
    game.advance({ rounds: 1 });
    expect(game.barred()).toBeNull();
  });

  it('Noxious Cloud asks a new save in each round of one who stays', () => {
    const game = new Trial({ subject: ALWAYS_SAVES });
    game.work('noxious cloud');
    game.advance({ rounds: 2 });
    expect([savesThrown(game), game.barred()]).toEqual([3, null]);
    game.update('subject', NEVER_SAVES).advance({ rounds: 8 });
    expect([savesThrown(game), game.conditions()]).toEqual([4, ['nauseated']]);
    game.advance({ rounds: 4 });
    expect(game.conditions()).toEqual([]);
  });

  it('Phoenix Aura deals 1d6 with no save to all but its caster, and lasts a round a level', () => {
    const game = new Trial(undefined, knowing('phoenix aura'));
    const aim = { subjects: ['caster', 'subject'], rolls: { damage: [6] } };
    game.cast('caster', 'phoenix aura', aim);
    game.advance({ rounds: 13 });
    game.work('phoenix aura', aim);
    expect([lost(game), game.hitPoints('caster'), savesThrown(game)]).toEqual([12, 40, 0]);
    expect(game.conditions('caster')).toEqual(['enchanted']);
    game.advance({ rounds: 1 });
    expect(game.conditions('caster')).toEqual([]);
  });

  it('Phoenix Aura explodes for 4d6 and 1d6 for each round left, halved by a save, and is then over', () => {
    const game = new Trial({ slow: {}, quick: {} }, knowing('phoenix aura'));
    game.cast('caster', 'phoenix aura');
    game.advance({ rounds: 11 });
    const rolls = { damage: faces(4 + 3, 5), save: [1, 20] };
    game.work('phoenix aura', { option: 'explosion', subjects: ['caster', 'slow', 'quick'], rolls });
    expect([lost(game, 'slow'), lost(game, 'quick'), game.hitPoints('caster')]).toEqual([35, 17, 40]);
    expect(game.conditions('caster')).toEqual([]);
  });

  it('Rain of Vitriol deals 3d4, 2d4 and 1d4 in turn, or 2d4 and 1d4 after a save', () => {
    const game = new Trial();
    const damage = faces(5, 4);
    game.work('rain of vitriol', { rolls: { damage } });
    expect(lost(game)).toBe(12);
    expectBlows(blowsIn(5, game), [2, 8], [1, 4]);
    expect(game.work('rain of vitriol', { rolls: { damage, ...SAVED } }).subjects[0].damage).toBe(8);
    expectBlows(blowsIn(5, game), [1, 4]);
    expect(game.recorded('HitPointsChanged').at(-1).by).toEqual(['acid']);
  });

  it('Rain of Vitriol spares constructs, stops under water, and loses 1d4 to each wiping', () => {
    const game = new Trial({ golem: { race: 'construct' }, swimmer: {}, subject: {} });
    expect(game.affectedBy('rain of vitriol', { rolls: SAVED })).toEqual(['swimmer', 'subject']);
    end(game, 'rain of vitriol', 'swimmer');
    game.work('rain of vitriol', { option: 'wiped', subjects: ['subject'], rolls: { effect: [4] } });
    expect(blowsIn(5, game).map(Math.abs)).toEqual([0]);
    expect(game.conditions()).toEqual([]);
  });

  it('Scouring Zephyr also rolls the tiny who fail their save', () => {
    const game = new Trial({ cat: { race: 'tiny-animal' } });
    game.work('scouring zephyr', { rolls: { damage: [...faces(7, 2), 2, 3, 4] } });
    expect(lost(game, 'cat')).toBe(14 + 7);
    game.work('scouring zephyr', { rolls: { damage: faces(7, 2), ...SAVED } });
    expect(lost(game, 'cat')).toBe(21 + 7);
  });

  it('Shatter Blade takes one weapon, two from level 6 and three from 11, and hurts no one', () => {
    const game = new Trial({ one: {}, two: {}, three: {}, four: {} });
    const counts = [5, 6, 10, 11].map((level) => game.affectedBy('shatter blade', { level }).length);
    expect([counts, lost(game, 'one')]).toEqual([[1, 2, 2, 3], 0]);
  });

  it('Shatter Blade adds a weapon’s magic bonus to its wielder’s save versus Death', () => {
    const game = new Trial({ subject: { saves: { ...NEVER_SAVES.saves, death: 12 } } });
    const shatters = (option: string) => game.affectedBy('shatter blade', { option, rolls: { save: [10] } });
    expect(['plus 1', 'plus 2'].map(shatters)).toEqual([['subject'], []]);
  });

  it('Slag Armor deals 1d6 and bars every act, until a round’s save with the armor’s bonus', () => {
    const game = new Trial({ subject: NEVER_SAVES });
    game.work('slag armor', { option: 'plus 2', rolls: { damage: [6] } });
    expect([lost(game), game.barred()]).toEqual([6, 'cannot-act']);
    expectBlows(blowsIn(2, game), ...times(2, 6));
    game.update('subject', savesOn(3));
    expect([blowsIn(2, game), game.barred(), game.conditions('caster')]).toEqual([[], null, []]);
    expect(game.recorded('SaveThrown').at(-1).needed).toBe(1);
  });

  it.each<[string, (game: Trial) => unknown]>([
    ['its caster stops', (game) => end(game, 'slag armor', 'caster')],
    ['it is dispelled', (game) => dispel(game)],
  ])('Slag Armor costs a creature of metal a point of Armor Class, until %s', (_, stop) => {
    const game = new Trial({ subject: { race: 'metal-construct', ...NEVER_SAVES } });
    game.work('slag armor');
    expect([game.sheet('subject').penalties.armorClass, game.barred()]).toEqual([-1, null]);
    expectBlows(blowsIn(1, game), [1, 6]);
    stop(game);
    expect([blowsIn(2, game), game.conditions()]).toEqual([[], []]);
  });

  it('Sling Stone deals 1d4 with each of a stone a level, at one target or at several', () => {
    const game = new Trial({ one: {}, other: {} });
    const aim = { level: 3, rolls: { damage: [4, 2, 3] } };
    game.work('sling stone', aim);
    expect([lost(game, 'one'), lost(game, 'other')]).toEqual([7, 2]);
    expect(game.work('sling stone', { ...aim, subjects: ['other'] }).subjects[0].damage).toBe(9);
    expect(game.work('sling stone', { ...aim, subjects: ['other'], hits: [2] }).subjects[0].damage).toBe(6);
  });

  it.each([
    ['battering-ram', 4],
    ['sunder-structure', 250],
  ])('%s deals a structure as much as %i', (spell, points) => {
    expect(figure(report(spell, 9), 'structural damage')).toBe(points);
  });

  it.each(['thunderbolt', 'thunderclap'])(
    '%s deafens those who fail, until a later round’s save',
    (spell) => {
      const game = new Trial({ subject: TOUGH });
      game.work(spell, { rolls: SAVED });
      expect(game.conditions()).toEqual([]);
      game.work(spell);
      expect(game.sheet('subject').penalties).toMatchObject({ surprise: -2, ceremony: -4, spellsinging: -4 });
      expect(game.odds('CastSpell', { character: 'subject', spell: 'counterspell' }).success).toBeCloseTo(
        4 / 6,
      );
      game.update('subject', ALWAYS_SAVES).advance({ rounds: 1 });
      expect(game.conditions()).toEqual([]);
    },
  );

  it('Tremor asks a save in every round, which spares only that round, while its caster concentrates', () => {
    const game = new Trial({ subject: ALWAYS_SAVES });
    game.work('tremor');
    expect([blowsIn(2, game), savesThrown(game)]).toEqual([[], 3]);
    game.update('subject', NEVER_SAVES);
    expectBlows(blowsIn(2, game), ...times(2, 6));
    game.hurt(1, [], 'caster');
    expect(blowsIn(2, game)).toEqual([]);
  });

  it.each([
    ['tremor', [14, 10, 6, 14, 10, 6]],
    ['wave of earth', [14, 10, 6]],
    ['earths excrescence', [14, 14, 14]],
  ])('%s asks %j of the man-sized, the large and the huge', (spell, needed) => {
    const ofRace = (race: string) => ({ race, ...savesOn(14) });
    const game = new Trial({ a: ofRace('human'), b: ofRace('large-monster'), c: ofRace('huge-monster') });
    game.work(spell);
    game.advance({ rounds: 1 });
    expect(game.recorded('SaveThrown').map((save: any) => save.needed)).toEqual(needed);
  });

  it('an Elementalist’s point on each die, and 2 from saves, hold in later rounds too', () => {
    const proficiencies = { 'Elementalism (fire)': 1 };
    const game = new Trial({ subject: { ...NEVER_SAVES, ...TOUGH } }, { proficiencies });
    game.work('slag armor');
    expectBlows(blowsIn(30, game), ...Array<[number, number]>(30).fill([2, 7]));
    expect(game.recorded('SaveThrown').at(-1).needed).toBe(32);
  });
});
