import { describe, expect, it } from '@jest/globals';
import { TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { SAVED, Trial } from './trial.fixture.js';

const layers = (game: Trial, id = 'subject') => game.sheet(id).effects[0]?.pool;
const fill = (count: number, face: number) => Array<number>(count).fill(face);

describe('the protections', () => {
  it('Banner of Invincibility stops normal arms for a turn, or until its bearer falls', () => {
    const game = new Trial();
    game.work('banner of invincibility');
    const blows = ['normal-weapon', 'normal-missile', 'weapon'].map((by) => game.hurt(5, [by]));
    expect([...blows, game.hurt(5, ['normal-weapon'], 'caster')]).toEqual([0, 0, 5, 0]);
    game.hurt(40, ['weapon'], 'caster');
    expect(game.hurt(5, ['normal-weapon'])).toBe(5);
  });

  it('Banner of Invincibility in another’s hand leaves its caster open', () => {
    const game = new Trial();
    game.work('banner of invincibility', { option: 'another' });
    const blows = () => ['subject', 'caster'].map((id) => game.hurt(5, ['normal-weapon'], id));
    expect(blows()).toEqual([0, 5]);
    game.advance({ turns: 1 });
    expect(blows()).toEqual([5, 5]);
  });

  it('Counterspell ends one spell at random, unless its bearer saves', () => {
    const game = new Trial();
    for (const spell of ['resist acid', 'eldritch protection', 'safe travels']) game.work(spell);
    expect(game.affectedBy('counterspell', { rolls: SAVED })).toEqual([]);
    game.work('counterspell', { rolls: { effect: [2] } });
    expect(game.sheet('subject').effects).toMatchObject([
      { spell: 'resist-acid' },
      { spell: 'safe-travels' },
    ]);
  });

  it.each(['cursed', 'diseased', 'geased', 'petrified'])('Counterspell leaves one %s', (condition) => {
    const game = new Trial();
    game.send('DefineSpell', { name: 'Woe', level: 1, shade: 'grey', effects: [{ kind: 'lay', condition }] });
    game.work('woe');
    game.work('counterspell');
    expect(game.conditions()).toEqual([condition]);
  });

  it('Eldritch Armor is armor of class 7 for six turns, apart from other bonuses', () => {
    const game = new Trial();
    game.work('eldritch armor');
    game.work('eldritch protection', { subjects: ['caster'] });
    expect(game.sheet('caster').penalties).toEqual({ armor: 7, armorClass: 2, saves: 2 });
    game.advance({ turns: 6 });
    expect(game.sheet('caster').penalties).toEqual({ armorClass: 2, saves: 2 });
  });

  it('Eldritch Protection adds 2 to saves for nine turns', () => {
    const game = new Trial();
    const needed = () => game.sheet('subject').savesNeeded.death;
    const before = needed();
    game.work('eldritch protection');
    expect(needed()).toBe(before - 2);
    game.advance({ turns: 9 });
    expect(needed()).toBe(before);
  });

  it('each Home Ward waits for one summoned creature, and banishes it unless it saves', () => {
    const game = new Trial({ subject: {}, imp: { race: 'cacodemon' } });
    const enter = (id: string, rolls = {}) => game.work('home ward', { subjects: [id], rolls });
    for (let homes = 0; homes < 2; homes++) game.work('home ward', { subjects: [] });
    game.advance({ years: 1 });
    enter('subject');
    expect([game.conditions('caster'), game.conditions()]).toEqual([['warding', 'warding'], []]);
    enter('imp', SAVED);
    expect([game.conditions('caster'), game.conditions('imp')]).toEqual([['warding'], []]);
    enter('imp');
    expect([game.conditions('caster'), game.conditions('imp')]).toEqual([[], ['banished']]);
  });

  it.each([
    ['acid', 'rain of vitriol'],
    ['cold', 'cone of frost'],
    ['electricity', 'thunderbolt'],
    ['fire', 'pillar of fire'],
  ])('Immunity to %s stops that for a turn, and nothing else', (type, spell) => {
    const game = new Trial();
    game.work(`immunity to ${type}`);
    game.work(spell);
    expect([game.hitPoints(), game.hurt(5, [type]), game.hurt(5, ['weapon'])]).toEqual([42, 0, 5]);
    game.advance({ turns: 1 });
    expect(game.hurt(5, [type])).toBe(5);
  });

  it('Protection from Blast turns blasts from all beside the caster, until concentration fails', () => {
    const game = new Trial();
    game.work('protection from blast');
    for (const spell of ['starfall', 'cloud of poison', 'sorcerous bolt', 'ring of fire'])
      expect(game.affectedBy(spell, { subjects: ['subject', 'caster'] })).toEqual([]);
    expect(game.affectedBy('deafness')).toEqual(['subject']);
    game.hurt(1, [], 'caster');
    expect(game.affectedBy('starfall')).toEqual(['subject']);
  });

  it('Protection from Blast, Sustained outlasts a blow, for two turns', () => {
    const game = new Trial();
    game.work('protection from blast, sustained');
    game.hurt(1, [], 'caster');
    game.advance(2 * TURN - 1);
    expect(game.affectedBy('starfall')).toEqual([]);
    game.advance(1);
    expect(game.affectedBy('starfall')).toEqual(['subject']);
  });

  it.each([
    ['acid', 'rain of vitriol'],
    ['electricity', 'thunderbolt'],
  ])('Resist %s adds 2 to a save, and takes 1 from each die but a 1', (type, spell) => {
    const game = new Trial();
    game.work(`resist ${type}`);
    game.work(spell, { level: 3, rolls: { damage: [1, 3, 4] } });
    expect(game.hitPoints()).toBe(42 - 6);
    expect(game.recorded('SaveThrown')[0].modifiers).toMatchObject([{ value: 2 }]);
  });

  it('Safe Travels lasts a month, or until the traveler ends it', () => {
    const game = new Trial();
    game.work('safe travels');
    expect(game.sheet('subject').penalties).toEqual({});
    game.advance({ days: 27 });
    game.act('EndEffect', 'subject', { spell: 'safe travels' }, player('subject'));
    game.work('safe travels');
    game.advance({ months: 1 });
    expect(game.conditions()).toEqual([]);
  });
});

describe('a spellward', () => {
  it('saves Quintus’s spell from a blast of 21, for one layer and then five', () => {
    const quintus = { level: 6, repertoire: ['sorcerous bolt'] };
    const game = new Trial({ subject: quintus }, {}, { pacing: 'clocked' });
    game.act('ApplySpell', 'subject', { spell: 'spellward', level: 6 });
    game.cast('subject', 'sorcerous bolt');
    const save = [game.sheet('subject').savesNeeded.blast - 3];
    game.work('starfall', { level: 5, rolls: { damage: [5, 4, 4, 4, 4], save, absorb: [3, 2, 2, 2, 3, 3] } });
    expect([game.hitPoints(), game.conditions()]).toEqual([42, []]);
    game.advance({ rounds: 1 });
    expect(game.recorded('SpellCast')).toMatchObject([{ outcome: 'success' }]);
  });

  it.each([
    ['0', 9],
    ['3', 6],
    ['all', undefined],
  ])('on another, that spends %s on a save, has %s of nine layers left', (option, left) => {
    const game = new Trial();
    game.work('spellward other', { option });
    game.work('deafness', { rolls: SAVED });
    expect(layers(game)).toBe(left);
  });

  it('meets the elements but no weapon, for six turns', () => {
    const game = new Trial();
    game.work('spellward other');
    expect([game.hurt(5, ['weapon']), game.hurt(1, ['fire']), layers(game)]).toEqual([5, 0, 8]);
    game.advance({ turns: 6 });
    expect(game.hurt(1, ['fire'])).toBe(1);
  });

  it('keeps off what comes with a blow that it stops', () => {
    const game = new Trial();
    const effects = [
      { kind: 'harm', amount: 1 },
      { kind: 'lay', condition: 'stunned' },
    ];
    game.send('DefineSpell', { name: 'Jolt', level: 1, shade: 'grey', effects });
    game.work('spellward other');
    game.work('jolt');
    expect(game.conditions()).toEqual(['protected']);
  });

  it.each([
    [20, ['protected', 'protected']],
    [21, []],
  ])('adds its die to the level of its bearer’s magic against a dispelling: %i', (roll, left) => {
    const game = new Trial();
    game.work('resist acid');
    game.work('spellward other');
    game.work('dispel magic', { rolls: { absorb: [4], effect: [roll, roll] } });
    expect(game.conditions()).toEqual(left);
  });

  it('that is permanent outlasts its layers, and regains two a turn', () => {
    const game = new Trial();
    game.work('spellward other', { level: 5, option: 'all' });
    game.work('permanency');
    game.work('deafness', { rolls: SAVED });
    const after = (turns: number) => (game.advance({ turns }), layers(game));
    expect([layers(game), after(1), after(1), after(1), after(100)]).toEqual([0, 2, 4, 5, 5]);
    expect(game.recorded('ConditionChanged').length).toBeLessThan(10);
  });
});

describe('Spellwarded Zone', () => {
  function amphitheater(): Trial {
    const hale = { hitPoints: 60 };
    const game = new Trial({ viktir: hale, balbus: hale, marcus: hale });
    game.work('spellwarded zone', { level: 11, subjects: ['balbus', 'marcus'] });
    return game;
  }

  it('spends its 11 layers once for all against a starfall of 50, as in the text', () => {
    const game = amphitheater();
    const rolls = { damage: [...fill(8, 4), ...fill(6, 3)], save: [19, 17, 1], absorb: fill(11, 3) };
    const { subjects } = game.work('starfall', { level: 14, rolls });
    expect(subjects.map(({ damage }: any) => damage)).toEqual([25, 0, 20]);
    const bonuses = game.recorded('SaveThrown').map(({ modifiers }) => modifiers[0]?.value);
    expect(bonuses).toEqual([undefined, 3, 3]);
    expect(['caster', 'balbus', 'marcus'].flatMap((id) => game.conditions(id))).toEqual([]);
  });

  it('spends a layer for each two levels of a dispeller, and ends for all if that fails', () => {
    const game = amphitheater();
    const dispel = (roll: number) =>
      game.work('dispel magic', { subjects: ['balbus'], rolls: { absorb: fill(4, 1), effect: [roll] } });
    dispel(30);
    expect(layers(game, 'caster')).toBe(7);
    dispel(31);
    expect(['caster', 'balbus', 'marcus'].flatMap((id) => game.conditions(id))).toEqual([]);
  });
});
