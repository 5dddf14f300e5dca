import { describe, expect, it } from '@jest/globals';
import { player } from '@leyline/kernel/testing';
import { report } from '../casting.fixture.js';
import { figureIn } from '../index.js';
import { SAVED, Trial } from './trial.fixture.js';

const damageBy = (game: Trial, spell: string, more: object) =>
  game.work(spell, more).subjects.map(({ damage = 0 }: any) => damage);

/** A world whose table of races has an `odd` one, with that trait. */
function withOdd(trait: string, subjects: Record<string, object>): Trial {
  const rows = [
    { race: 'odd', agingPercent: 100, traits: [trait] },
    { race: 'zombie', agingPercent: 100 },
  ];
  return new Trial({ odd: { race: 'odd', level: 4 }, ...subjects }, {}, { tables: { races: rows } });
}

describe('the shapings', () => {
  it('Circling Winds stops missiles for those inside while its caster concentrates', () => {
    const game = new Trial({ subject: {}, pushy: {} }, { repertoire: ['circling winds'] });
    game.cast('caster', 'circling winds');
    game.work('circling winds', { option: 'entering', rolls: { save: [1, 20] } });
    const shot = () => ['caster', 'pushy', 'subject'].map((id) => game.hurt(3, ['normal-missile'], id));
    expect(shot()).toEqual([0, 0, 3]);
    game.work('circling winds', { option: 'inside', subjects: ['subject'] });
    expect(shot()).toEqual([0, 0, 0]);
    game.hurt(1, ['normal-weapon'], 'caster');
    expect(shot()).toEqual([3, 3, 3]);
  });

  it('Circling Winds deals 1d8 to one whom it strikes, or who fails to dive clear', () => {
    const game = new Trial({ slow: {}, quick: {} });
    const rolls = { damage: [8], save: [1, 20] };
    expect(damageBy(game, 'circling winds', { rolls })).toEqual([8, 0]);
    expect(damageBy(game, 'circling winds', { option: 'struck', rolls })).toEqual([8, 8]);
  });

  it('Ice Sheet spans Quintus’s river at 4 inches, and chills only one who falls in', () => {
    const game = new Trial(undefined, { repertoire: ['ice sheet'] });
    const { effect } = game.cast('caster', 'ice sheet', { option: '4-inches', subjects: ['subject'] });
    expect([effect.area.squareFeet, game.hitPoints()]).toEqual([90 * 500, 42]);
    game.work('ice sheet');
    expect(game.hitPoints()).toBe(41);
  });

  it.each([
    ['caught', [7, 14, 0]],
    ['near', [6, 12, 12]],
    ['crossing', [7, 14, 14]],
  ])('Ring of Fire burns those %s, and doubly the undead and creatures of cold', (option, damage) => {
    const game = withOdd('of-cold', { subject: {}, zombie: { race: 'zombie' } });
    const more = {
      option,
      subjects: ['subject', 'odd', 'zombie'],
      rolls: { damage: [6, 1], save: [1, 1, 20] },
    };
    expect(damageBy(game, 'ring of fire', more)).toEqual(damage);
  });

  it('Ring of Fire lasts a turn however often it burns, unless it is dismissed', () => {
    const game = new Trial(undefined, { repertoire: ['ring of fire'] });
    game.cast('caster', 'ring of fire');
    game.advance({ rounds: 6 });
    game.work('ring of fire', { option: 'near' });
    game.work('ring of fire', { rolls: SAVED });
    expect(game.sheet('caster').effects).toMatchObject([{ until: game.time - 60 + 600 }]);
    game.act('EndEffect', 'caster', { spell: 'ring of fire' }, player('caster'));
    expect(game.conditions('caster')).toEqual([]);
  });

  it('Shrouding Fog blinds for a turn a level, but not its caster or one who sees the invisible', () => {
    const game = withOdd('sees-invisible', { subject: {} });
    expect(game.affectedBy('shrouding fog', { subjects: ['caster', 'odd', 'subject'] })).toEqual(['subject']);
    game.advance({ turns: 8 });
    expect(game.sheet('subject').penalties.attacks).toBe(-4);
    game.advance({ turns: 1 });
    expect(game.conditions()).toEqual([]);
  });

  it.each([
    ['weave fire', 'flammable'],
    ['weave water', 'of-fire'],
  ])('%s deals 1d6 to those of 4 Hit Dice who pass, and doubly to the %s', (spell, trait) => {
    const game = withOdd(trait, { small: {}, big: { level: 4 } });
    expect(damageBy(game, spell, { rolls: { damage: [5] } })).toEqual([10, 0, 5]);
  });

  it.each([
    ['weave-metal', 85, 'gp of construction done', 250],
    ['weave-smoke', 1000, 'inches that block sight', 6],
    ['weave-stone', 500, 'gp of construction done', 250],
    ['weave-wood', 100, 'most feet of span', 20],
    ['ice-floe', undefined, 'structural hit points', 5],
    ['vitriolic-infusion', undefined, 'flasks', 6],
  ])('%s reports what it shapes, and changes no sheet', (spell, cubicFeet, figure, value) => {
    const told = report(spell, 9);
    expect([told.area?.cubicFeet, figureIn(told, figure)]).toEqual([cubicFeet, value]);
    const game = new Trial();
    game.work(spell);
    expect([game.hitPoints(), game.conditions(), game.conditions('caster')]).toEqual([42, [], []]);
  });
});
