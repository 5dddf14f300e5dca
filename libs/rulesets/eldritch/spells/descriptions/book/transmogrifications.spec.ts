import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { report } from '../casting.fixture.js';
import { SAVED, Trial } from './trial.fixture.js';

const BEAR = { race: 'animal', level: 4, abilities: { str: 18, con: 16, int: 3 } };
const SWORD = { form: 'weapon', bonus: 1, workshop: 1_000_000 };

describe('the transmogrifications', () => {
  it('Bane-rune gives +2 for a turn against the foe that is named', () => {
    const { option, duration, figures } = report('bane-rune', 5, { option: 'dragons' });
    expect([option, duration?.seconds, figures.map(({ value }) => value)]).toEqual([
      'dragons',
      TURN,
      [2, 20, 2, 1],
    ]);
  });

  it.each(['bath of the goddess', 'dispel magic'])(
    'Bath of the Goddess changes the living until %s',
    (spell) => {
      const game = new Trial({ zombie: { race: 'zombie' }, subject: {} });
      expect(game.affectedBy('bath of the goddess')).toEqual(['subject']);
      game.advance({ years: 1 });
      expect(game.conditions()).toEqual(['transformed']);
      game.work(spell);
      expect(game.conditions()).toEqual([]);
    },
  );

  it.each(['bath of the goddess', 'guise other'])(
    '%s takes another’s character only if it is willing',
    (spell) => {
      const game = new Trial(undefined, { repertoire: [spell] });
      expect(game.affectedBy(spell, { willing: false })).toEqual([]);
      for (const willing of [false, true]) {
        game.act('AllowSpells', 'subject', { caster: 'caster', willing }, player('subject'));
        game.act('CastSpell', 'caster', { spell, subjects: ['subject'] }, player('caster'));
        expect(game.conditions()).toEqual(willing ? ['transformed'] : []);
      }
    },
  );

  it('Crafting lapses after a day without work, unless the work is the Judge’s to follow', () => {
    const game = new Trial();
    game.work('crafting');
    expect(game.sheet('subject').penalties).toEqual({ craftRanks: 1 });
    expect(game.lasts('inspired', DAY)).toBe(true);
    game.work('crafting', { option: 'mundane' });
    game.advance({ weeks: 1 });
    expect(game.conditions()).toEqual(['inspired']);
  });

  it.each([
    [16, true],
    [17, false],
  ])('Crafting, for work begun after %i hours, lasts until it is done: %s', (hours, lasts) => {
    const game = new Trial({ subject: { level: 9 } }, {}, { pacing: 'clocked' });
    game.work('crafting');
    game.advance({ hours });
    game.act('CreateMagicItem', 'subject', SWORD);
    const { completesAt, startedAt } = game.sheet('subject').activity;
    expect(game.lasts('inspired', lasts ? completesAt - startedAt : DAY - hours * HOUR)).toBe(true);
  });

  it.each([
    ['guise other', 'subject', 'transformed', DAY],
    ['guise self', 'caster', 'transformed', DAY],
    ['swimming', 'subject', 'enchanted', 15 * TURN],
    ['transform self', 'caster', 'transformed', 15 * TURN],
  ])('%s leaves the %s %s for %i seconds', (spell, id, condition, seconds) => {
    const game = new Trial();
    game.work(spell);
    expect(game.lasts(condition, seconds, id)).toBe(true);
  });

  it('Transform Other is saved against only by the unwilling, and passes over the bodiless', () => {
    const game = new Trial({ ghost: { race: 'spectre' }, subject: {} });
    expect(game.affectedBy('transform other', { rolls: SAVED })).toEqual([]);
    expect(game.affectedBy('transform other', { rolls: SAVED, willing: true })).toEqual(['subject']);
    game.advance({ years: 1 });
    expect([game.conditions(), game.hitPoints()]).toEqual([['transformed'], 42]);
    expect(game.kill().conditions()).toEqual(['dead']);
  });

  it('Transform Other gives a body, and leaves the mind and the hit points', () => {
    const game = new Trial({ subject: {}, bear: BEAR });
    const before = game.sheet('subject');
    game.work('transform other', { subjects: ['subject'], into: 'bear' });
    const { abilities, traits, hitPoints } = game.sheet('subject');
    expect([abilities, hitPoints]).toEqual([{ ...before.abilities, str: 18, con: 16 }, 42]);
    expect(traits.sort()).toEqual(['animal', 'living', 'neutral', 'sapient']);
    game.work('dispel magic');
    expect(game.sheet('subject')).toMatchObject({ abilities: before.abilities, traits: before.traits });
  });

  it.each([
    ['transform other', 'subject', 5, 5, true],
    ['transform other', 'subject', 5, 4, false],
    ['transform other', 'subject', 6, 9, false],
    ['transform self', 'caster', 9, 9, true],
    ['transform self', 'caster', 10, 9, false],
  ])('%s makes the %s a bear of %i Hit Dice at level %i: %s', (spell, id, hitDice, level, works) => {
    const game = new Trial({ subject: {}, bear: { ...BEAR, level: hitDice } });
    game.work(spell, { subjects: ['subject'], into: 'bear', level });
    expect(game.sheet(id).traits.includes('animal')).toBe(works);
  });

  it('a new form is a living body, whose sheet the caller may read', () => {
    const game = new Trial(
      { bear: BEAR, zombie: { race: 'zombie' } },
      { repertoire: ['transform self', 'swimming'] },
    );
    const cast = (spell: string, into: string) => ({ spell, into });
    expect(game.refused('CastSpell', 'caster', cast('transform self', 'zombie'))).toBe('invalid-request');
    expect(game.refused('CastSpell', 'caster', cast('swimming', 'bear'))).toBe('invalid-request');
    expect(game.refused('CastSpell', 'caster', cast('transform self', 'bear'), player('caster'))).toBe(
      'forbidden',
    );
  });

  it('Transform Self ends at its caster’s wish, or death', () => {
    const game = new Trial({});
    game.work('transform self');
    game.act('EndEffect', 'caster', { spell: 'transform self' }, player('caster'));
    expect(game.conditions('caster')).toEqual([]);
    game.work('transform self');
    expect(game.kill('caster').conditions('caster')).toEqual(['dead']);
  });
});
