import { describe, expect, it } from '@jest/globals';
import { DAY, ROUND, TURN } from '@leyline/kernel';
import { SAVED, savesOn, Trial } from './trial.fixture.js';

const TWOS = { effect: [2, 2, 2, 2, 2] };
const fiend = { race: 'cacodemon', alignment: 'chaotic', level: 12 };

describe('Gate', () => {
  it('takes 4,500 gp of divine power, and corrupts', () => {
    const game = new Trial({}, { repertoire: ['gate'] });
    const ritual = { spell: 'gate', workshop: 1_000_000, rolls: { research: [20] } };
    game.rule('AdjustDivinePower', 'caster', { gp: 4499 });
    expect(game.refused('PerformRitual', 'caster', ritual)).toBe('no-divine-power');
    game.rule('AdjustDivinePower', 'caster', { gp: 1 });
    game.act('PerformRitual', 'caster', ritual);
    expect(game.sheet('caster')).toMatchObject({ divinePower: 0, corruption: 1 });
  });
});

describe('Holy Word', () => {
  it('kills the evil of 3 Hit Dice with no save, and spares the caster’s own', () => {
    const game = new Trial({ subject: { alignment: 'chaotic' }, friend: {} });
    expect(game.work('holy word', { rolls: SAVED }).subjects).toMatchObject([
      { saved: null },
      { affected: false },
    ]);
    expect(game.conditions()).toEqual(['dead']);
  });

  it.each([
    [4, 'paralyzed', 2 * TURN, {}, 'incapacitated'],
    [8, 'slowed', 4 * ROUND, { attacks: -4 }, 'cannot-work-magic'],
    [12, 'deaf', 2 * ROUND, { attacks: -2 }, null],
  ])('leaves one of %i Hit Dice %s for %i seconds', (level, condition, seconds, penalties, bar) => {
    const game = new Trial({ subject: { alignment: 'chaotic', level } });
    game.work('holy word', { rolls: TWOS });
    expect([game.sheet('subject').penalties, game.barred()]).toEqual([penalties, bar]);
    expect(game.lasts(condition, seconds)).toBe(true);
  });

  it('paralyzes a corpse of 4 Hit Dice that walks, and not one that lies still', () => {
    const game = new Trial({
      subject: { race: 'animal', level: 4 },
      still: { alignment: 'chaotic', level: 4 },
    });
    game
      .kill()
      .kill('still')
      .work('unliving puppet', { subjects: ['subject'] });
    expect(game.affectedBy('holy word', { rolls: TWOS })).toEqual(['subject']);
    expect(game.lasts('paralyzed', 2 * TURN)).toBe(true);
  });

  it('spoils 3 in 6 of the castings of the deafened', () => {
    const game = new Trial({ subject: { alignment: 'chaotic', level: 12 } });
    game.work('holy word');
    expect(game.askOdds('CastSpell', { character: 'subject', spell: 'counterspell' })).toMatchObject({
      success: 0.5,
    });
  });

  it('banishes for 24 hours those of other planes who fail a save', () => {
    const game = new Trial({ subject: fiend, lucky: fiend });
    game.work('holy word', { rolls: { save: [1, 20] } });
    expect([game.conditions(), game.conditions('lucky')]).toEqual([['deaf', 'banished'], ['deaf']]);
    expect(game.affectedBy('paralyze', { subjects: ['subject'], rolls: { effect: [6, 6, 6] } })).toEqual([]);
    expect(game.lasts('banished', DAY)).toBe(true);
  });

  it('banishes no one from a plane that is not the caster’s', () => {
    const game = new Trial({ subject: fiend });
    expect(game.work('holy word', { option: 'other-plane' }).subjects).toMatchObject([{ saved: null }]);
    expect(game.conditions()).toEqual(['deaf']);
  });

  it('reversed, banishes the good', () => {
    const deva = { race: 'elemental', alignment: 'lawful', level: 12 };
    const game = new Trial({ subject: deva, fiend }, { alignment: 'chaotic' });
    game.work('holy word', { reversed: true });
    expect([game.conditions(), game.conditions('fiend')]).toEqual([['deaf', 'banished'], []]);
  });
});

describe('Symbol', () => {
  it('strikes no one as it is scribed', () => {
    const game = new Trial(undefined, { repertoire: ['symbol'] });
    const ritual = { spell: 'symbol', option: 'death', subjects: ['subject'], workshop: 1_000_000 };
    expect(game.act('PerformRitual', 'caster', { ...ritual, rolls: { research: [20] } }).components).toBe(
      4000,
    );
    expect([game.conditions(), game.sheet('caster').corruption]).toEqual([[], 1]);
  });

  it.each([
    ['conflict', 'spells', 'arguing', 10 * ROUND],
    ['despair', 'paralysis', 'despairing', 6 * TURN],
    ['fear', 'spells', 'frightened', 30 * ROUND],
    ['pain', 'spells', 'in-pain', 4 * TURN],
    ['sleep', 'death', 'asleep', 6 * TURN],
    ['stunning', 'paralysis', 'stunned', 6 * ROUND],
  ])('of %s, past a save versus %s, leaves one %s for %i seconds', (option, versus, condition, seconds) => {
    const game = new Trial();
    game.work('symbol', { option, rolls: TWOS });
    game.hurt(1);
    expect(game.recorded('SaveThrown')).toMatchObject([{ versus }]);
    expect(game.lasts(condition, seconds)).toBe(true);
  });

  it.each([
    ['death', 80],
    ['insanity', 120],
    ['stunning', 160],
  ])('of %s takes %i hit points of the nearest, and skips one who has too many', (option, total) => {
    const game = new Trial({
      near: { hitPoints: 50 },
      big: { hitPoints: total - 49 },
      far: { hitPoints: total - 50 },
    });
    expect(game.affectedBy('symbol', { option })).toEqual(['near', 'far']);
  });

  it('of fear is saved against at -4', () => {
    const game = new Trial({ subject: savesOn(15), brave: savesOn(15) });
    expect(game.affectedBy('symbol', { option: 'fear', rolls: { save: [18, 19] } })).toEqual(['subject']);
  });

  it('of pain hinders initiative, Armor Class and attacks', () => {
    const game = new Trial();
    game.work('symbol', { option: 'pain' });
    expect(game.sheet('subject').penalties).toEqual({ initiative: -1, armorClass: -1, attacks: -4 });
  });

  it('of sleep takes none above 8 Hit Dice', () => {
    const game = new Trial({ eight: { level: 8 }, nine: { level: 9 } });
    expect(game.affectedBy('symbol', { option: 'sleep' })).toEqual(['eight']);
  });

  it.each(['restore life and limb', 'regeneration', 'miracle'])(
    'of insanity yields to no spell, but to %s',
    (ritual) => {
      const game = new Trial();
      game.work('symbol', { option: 'insanity' });
      for (const spell of ['dispel magic', 'cure disease', 'remove curse']) game.work(spell, { level: 20 });
      expect(game.conditions()).toEqual(['insane']);
      game.work(ritual);
      expect(game.conditions()).toEqual([]);
    },
  );
});
