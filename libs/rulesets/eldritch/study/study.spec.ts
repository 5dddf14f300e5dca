import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { BALDUR, Game } from '../tabletop.fixture.js';

const WEEK = 7 * DAY;
const BLESS = { character: 'baldur', spell: 'bless' };
const student = (sheet: object, world: object = {}) => new Game(world).with({ ...BALDUR, ...sheet });

const CEREMONIALIST = { kind: 'ceremonialist', traditions: ['runic'] };
const CEREMONIAL_CASTER = { traditions: ['runic'] };
const FOREIGN = { foreignCodices: [{ spell: 'bless', tradition: 'Sylvan' }] };

describe('study', () => {
  it.each([
    [1, {}, { spellBooks: ['bless'] }],
    [2, {}, { codices: ['bless'] }],
    [1, {}, { scrolls: ['bless'] }],
    [2, { kind: 'spellsinger' }, FOREIGN],
    [2, CEREMONIALIST, { spellBooks: ['bless'] }],
    [1, CEREMONIALIST, { codices: ['bless'] }],
    [1, CEREMONIALIST, { scrolls: ['bless'] }],
    [2, CEREMONIALIST, FOREIGN],
    [1, { ...CEREMONIALIST, traditions: ['runic', 'sylvan'] }, FOREIGN],
    [1, CEREMONIALIST, { spellBooks: ['bless'], codices: ['bless'] }],
    [1, CEREMONIAL_CASTER, { codices: ['bless'] }],
    [1, CEREMONIAL_CASTER, { spellBooks: ['bless'] }],
    [2, CEREMONIAL_CASTER, FOREIGN],
  ])('takes %i weeks for %j with %j', (weeks, who, texts) => {
    const game = student({ ...who, ...texts });
    expect(game.send('StudySpell', BLESS, player('baldur')).result).toMatchObject({
      duration: weeks * WEEK,
      translated: weeks === 2,
      cost: 0,
    });
    expect(game.sheet('baldur').repertoire).toContain('bless');
  });

  it('uses up one scroll, and no book', () => {
    const game = student({ scrolls: ['bless', 'bane', 'bless'], spellBooks: ['bless', 'knock'] });
    game.send('StudySpell', { ...BLESS, source: 'scroll' });
    game.send('StudySpell', { ...BLESS, spell: 'knock' });
    expect(game.sheet('baldur')).toMatchObject({
      scrolls: ['bane', 'bless'],
      spellBooks: ['bless', 'knock'],
    });
  });

  it('needs a text in hand from a player, and none from the Judge', () => {
    const game = student({ ...CEREMONIALIST, ...FOREIGN });
    for (const asked of [{ source: 'teacher' }, { source: 'scroll' }, { tradition: 'runic' }]) {
      expect(game.refusal('StudySpell', { ...BLESS, ...asked }, player('baldur')).code).toBe('no-text');
    }
    expect(game.odds('StudySpell', { ...BLESS, spell: 'knock' })).toMatchObject({
      source: 'teacher',
      duration: WEEK,
    });
    expect(game.odds('StudySpell', { ...BLESS, spell: 'knock', tradition: 'chthonic' }).duration).toBe(
      2 * WEEK,
    );
  });

  it('comes with a new level only for the spells of the lists', () => {
    const game = student({});
    game.send('DefineSpell', { name: 'Lost Word', level: 1, shade: 'white' });
    const source = 'advancement';
    expect(game.refusal('StudySpell', { ...BLESS, spell: 'lost word', source }).code).toBe('not-listed');
    expect(game.refusal('StudySpell', { ...BLESS, source }, player('baldur')).code).toBe('no-text');
    expect(game.send('StudySpell', { ...BLESS, source }).result).toMatchObject({
      outcome: 'success',
      source,
    });
  });

  it('teaches nothing until its weeks are over', () => {
    const game = student({ codices: ['bane'] }, { pacing: 'clocked' });
    game.send('StudySpell', { ...BLESS, spell: 'bane' });
    game.advance(2 * WEEK - 1);
    expect(game.sheet('baldur')).toMatchObject({ repertoire: ['burning-sparks'], corruption: 0 });
    game.advance(1);
    expect(game.sheet('baldur')).toMatchObject({ repertoire: ['burning-sparks', 'bane'], corruption: 2 });
  });

  it('does not teach twice what the Judge taught meanwhile', () => {
    const game = student({ scrolls: ['bless'] }, { pacing: 'clocked' });
    game.send('StudySpell', BLESS);
    game.send('LearnSpell', BLESS);
    game.advance(WEEK);
    expect(game.sheet('baldur')).toMatchObject({
      repertoire: ['burning-sparks', 'bless'],
      scrolls: ['bless'],
    });
  });
});

it('lets a ceremony be read only from a codex of one’s own tradition', () => {
  const game = student({ ...CEREMONIALIST, ...FOREIGN, implements: { runic: 2 } });
  const body = { ...BLESS, codex: true };
  expect(game.refusal('PerformCeremony', body, player('baldur')).code).toBe('not-in-repertoire');
  game.update('baldur', { traditions: ['runic', 'sylvan'] });
  expect(game.send('PerformCeremony', body, player('baldur')).result.unknown).toBe(true);
});

describe('a repertoire', () => {
  it.each([
    [1, 10, [2]],
    [5, 10, [3, 2, 1]],
    [5, 16, [5, 4, 3]],
    [5, 3, [3, 2, 1]],
  ])('of a Zaharan Sorcerer of level %i with INT %i is limited to %j', (level, int, limits) => {
    expect(
      student({ class: 'Zaharan Sorcerer', level, abilities: { int } }).sheet('baldur').repertoireLimits,
    ).toEqual(limits);
  });

  it('binds study, but not the Judge’s LearnSpell', () => {
    const game = student({ level: 3 });
    expect(game.refusal('StudySpell', BLESS).code).toBe('repertoire-full');
    expect(game.refusal('StudySpell', { ...BLESS, spell: 'augury' }).code).toBe('level-too-low');
    expect(game.refusal('StudySpell', { ...BLESS, spell: 'harvest' }).code).toBe('level-too-low');
    game.send('LearnSpell', BLESS);
    expect(game.sheet('baldur').repertoire).toEqual(['burning-sparks', 'bless']);
  });

  it.each(['Ceremonial Magic', 'Magical Music'])(
    'of a non-caster with %s holds one spell of level 1',
    (proficiency) => {
      const game = student({
        kind: 'none',
        class: undefined,
        level: 11,
        abilities: { int: 18 },
        repertoire: [],
        proficiencies: { [proficiency]: 1 },
      });
      for (const name of ['StudySpell', 'ResearchSpell'])
        expect(game.refusal(name, BLESS).code).toBe('level-too-low');
      game.send('StudySpell', { ...BLESS, spell: 'jump' });
      expect(game.refusal('StudySpell', { ...BLESS, spell: 'counterspell' }).code).toBe('repertoire-full');
    },
  );

  it('has room for one more with a rank of Magical Music', () => {
    const game = student({ level: 3, proficiencies: { 'Magical Music': 1 } });
    game.send('StudySpell', BLESS);
    expect(game.refusal('StudySpell', { ...BLESS, spell: 'knock' }).code).toBe('repertoire-full');
  });

  it('swaps a spell for one of its level, at a week and 1,000 gp a level', () => {
    const game = student({ level: 3, repertoire: ['burning sparks', 'jump'] });
    expect(game.refusal('StudySpell', { ...BLESS, replacing: 'jump' }).code).toBe('invalid-request');
    expect(game.refusal('StudySpell', { ...BLESS, replacing: 'knock' }).code).toBe('not-in-repertoire');
    expect(game.send('StudySpell', { ...BLESS, replacing: 'burning sparks' }).result).toMatchObject({
      duration: 2 * WEEK,
      cost: 2000,
    });
    expect(game.sheet('baldur').repertoire).toEqual(['jump', 'bless']);
  });
});
