import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, ROUND, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { LISTED_REVERSES } from '../spells/list/index.js';
import { Spell } from '../spells/spell.js';
import { BALDUR, Game } from '../tabletop.fixture.js';

const baldur = (sheet: object = {}, world: object = {}) => new Game(world).with({ ...BALDUR, ...sheet });
const codeOf = (game: Game, spell: string, more = {}) =>
  game.refusal('CastSpell', { character: 'baldur', spell, ...more }).code;
const slots = (game: Game, field = 'left') => game.sheet('baldur').slots.map((level: any) => level[field]);

it('follows Baldur from the Chaotic spellbook to 5 points of corruption', () => {
  const game = baldur({ spellBooks: ['tenebrosity', 'deathless minion'] });
  const points = (name: string, spell: string, more = {}) => {
    game.send(name, { character: 'baldur', spell, ...more }, player('baldur'));
    return game.sheet('baldur').corruption;
  };
  expect(points('StudySpell', 'tenebrosity')).toBe(1);
  expect(points('StudySpell', 'deathless minion')).toBe(3);
  expect(points('CastSpell', 'burning sparks', { corruptPurpose: true })).toBe(4);
  expect(points('CastSpell', 'deathless minion')).toBe(5);
  expect(points('CastSpell', 'burning sparks')).toBe(5);
});

describe('slots', () => {
  it.each([
    [undefined, 1, [2]],
    ['Nobiran Wizard', 7, [4, 3, 2, 1]],
    ['Nobiran Wizard', 12, [5, 5, 4, 3, 3, 2]],
    ['Zaharan Sorcerer', 12, [5, 4, 4, 3, 3, 2]],
    ['Elven Spellsinger', 14, [5, 4, 4, 3, 3, 2]],
    ['Ecclesiastic', 14, [4, 4, 4, 4, 3, 3]],
    ['Runemaker', 9, [3, 2, 2, 1, 1]],
    ['Runemaker', 1, []],
    ['Occultist', 0, []],
  ])('of the class %s at level %i are %j', (name, level, perDay) => {
    expect(slots(baldur({ class: name, level }), 'perDay')).toEqual(perDay);
  });

  it('run out level by level, and come back with rest once in 24 hours', () => {
    const game = baldur();
    const left = [1, 2, 3].map(() => game.cast('baldur', 'burning sparks').slotsLeft);
    expect([left, slots(game)]).toEqual([
      [2, 1, 0],
      [4, 0, 2, 1],
    ]);
    expect(codeOf(game, 'burning sparks')).toBe('no-slot');

    expect(game.rest('baldur')).toMatchObject({ spellsRegained: true, duration: 9 * HOUR, nextRestAt: DAY });
    expect(slots(game)).toEqual([4, 3, 2, 1]);
    game.advance(DAY - 1);
    expect(game.refusal('Rest', { character: 'baldur' }).code).toBe('rested-too-soon');
    game.advance(1);
    expect(game.rest('baldur').outcome).toBe('success');
  });
});

describe('a casting', () => {
  it('takes a round, or its stated time, and works two levels higher where the place favours it', () => {
    const game = baldur({ level: 9, repertoire: ['choking grip', 'mirage'] }).withPlace('pit', 'chaos');
    game.reside('baldur', 'pit');
    expect(game.cast('baldur', 'choking grip')).toMatchObject({
      duration: ROUND,
      effectLevel: 11,
      effect: { spell: 'choking-grip', level: 11 },
    });
    expect(game.cast('baldur', 'mirage')).toMatchObject({ duration: TURN, effectLevel: 9 });
  });

  it.each([
    ['not-a-spellcaster', { kind: 'ceremonialist' }, 'burning sparks'],
    ['not-in-repertoire', {}, 'bane'],
    ['level-too-low', { repertoire: ['mirage'] }, 'mirage'],
    ['is-a-ritual', { repertoire: ['gate'] }, 'gate'],
    ['incapacitated', { hitPoints: 0, maxHitPoints: 9 }, 'burning sparks'],
  ])('is refused as %s', (code, sheet, spell) => {
    expect(codeOf(baldur(sheet), spell)).toBe(code);
  });

  it('wastes its slot, and does not corrupt, if a blow disrupts it', () => {
    const game = baldur({ repertoire: ['choking grip'] }, { pacing: 'clocked' });
    expect(game.cast('baldur', 'choking grip')).toMatchObject({ outcome: 'pending', completesAt: ROUND });
    game.rule('AdjustHitPoints', 'baldur', { points: -1 });
    expect(game.recorded('SpellCast')).toMatchObject([{ outcome: 'failure', slotsLeft: 3 }]);
    expect(game.sheet('baldur')).toMatchObject({ corruption: 0, activity: null });
  });

  it('warns of the last slot and of corruption', () => {
    const game = baldur({ repertoire: ['animate dead'] });
    expect(game.odds('CastSpell', { character: 'baldur', spell: 'animate dead' })).toMatchObject({
      success: 1,
      warnings: ['It spends the last slot of level 4.', 'Baldur gains 1 point of corruption.'],
    });
  });
});

it('lets a ceremonial spellcaster spare a slot, at the risk of stigma that stops both', () => {
  const game = baldur({ repertoire: ['counterspell'], traditions: ['runic'], implements: { runic: 1 } });
  expect(game.perform('baldur', 'counterspell', { ceremony: [20] }).effect).toMatchObject({ level: 7 });
  expect(slots(game)[0]).toBe(4);
  game.perform('baldur', 'counterspell', { ceremony: [2] });
  expect(codeOf(game, 'counterspell')).toBe('stigmatized');
  game.send('PurifyStigma', { character: 'baldur' });
  expect(game.cast('baldur', 'counterspell').outcome).toBe('success');
});

describe('a reverse', () => {
  it('with a row of its own is a separate spell, of its own shade', () => {
    const game = baldur({ repertoire: ['bless'] });
    expect(codeOf(game, 'bless', { reversed: true })).toBe('not-in-repertoire');
    game.update('baldur', { repertoire: ['bane'] });
    expect(game.cast('baldur', 'bless', { reversed: true })).toMatchObject({
      spell: 'bane',
      reversed: false,
    });
    expect(game.sheet('baldur').corruption).toBe(1);
  });

  it('without one comes with its spell, if that is reversible', () => {
    const game = baldur({ repertoire: ['kindle flame', 'slumber'] });
    expect(game.cast('baldur', 'kindle flame', { reversed: true }).effect).toMatchObject({
      spell: 'kindle-flame',
      reversed: true,
    });
    expect(codeOf(game, 'slumber', { reversed: true })).toBe('not-reversible');
  });

  it('that is listed is black, where its spell is white', () => {
    const game = new Game();
    for (const pair of LISTED_REVERSES) {
      const [one, other]: any[] = pair.map((id) => game.view(Spell, id));
      expect([pair, [one.shade, other.shade].sort()]).toEqual([pair, ['black', 'white']]);
    }
  });
});

describe('a limit of use', () => {
  it.each([
    ['conjure imp', 1, DAY],
    ['summon invisible stalker', 1, 7 * DAY],
    ['conjure elemental', 4, DAY],
  ])('allows %s %i times in %i seconds', (spell, uses, span) => {
    const spells = [Array(6).fill(9)];
    const saves = [{ upTo: 14, paralysis: 9, death: 9, blast: 9, staffs: 9, spells: 9 }];
    const tables = { 'caster-classes': [{ class: 'eldritch-caster', spells, saves }] };
    const game = baldur({ class: undefined, repertoire: [spell] }, { tables });
    game.cast('baldur', spell, { interrupted: true });
    for (let use = 0; use < uses; use++) expect(game.cast('baldur', spell).effect.countsUntil).toBe(span);
    game.advance(span - 1);
    expect(codeOf(game, spell)).toBe('limit-reached');
    game.advance(1);
    expect(game.cast('baldur', spell).outcome).toBe('success');
  });
});
