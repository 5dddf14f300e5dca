import { describe, expect, it } from '@jest/globals';
import { ROUND, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { report } from '../casting.fixture.js';
import { savesOn, Trial } from './trial.fixture.js';

describe('the illusions', () => {
  it('Noiselessness stops spells until 3 rounds after its caster’s concentration ends', () => {
    const game = new Trial();
    game.work('noiselessness');
    game.advance({ hours: 1 });
    game.hurt(1, [], 'caster');
    game.advance(3 * ROUND - 1);
    expect(game.barred()).toBe('cannot-work-magic');
    game.advance(1);
    expect([game.barred(), game.conditions('caster')]).toEqual([null, []]);
  });

  it.each([false, true])(
    'Noiselessness ends for all when its caster speaks (lingering: %s)',
    (isLingering) => {
      const game = new Trial();
      game.work('noiselessness');
      if (isLingering) game.hurt(1, [], 'caster');
      game.act('EndEffect', 'caster', { spell: 'noiselessness' }, player('caster'));
      expect([game.conditions(), game.conditions('caster')]).toEqual([[], []]);
    },
  );

  it('Noiselessness hides a lone caster from sound', () => {
    const game = new Trial({}, { repertoire: ['counterspell'] });
    game.work('noiselessness');
    expect([game.barred('caster'), game.hurt(5, ['sonic'], 'caster')]).toEqual(['cannot-work-magic', 0]);
    expect(game.affectedBy('auditory illusion', { subjects: ['caster'] })).toEqual([]);
  });

  it('Noiselessness can be applied again, to one who walks in', () => {
    const game = new Trial({ subject: {}, late: {} });
    game.work('noiselessness', { subjects: ['subject'] });
    game.work('noiselessness');
    game.advance(TURN);
    expect(['subject', 'late', 'caster'].map((id) => game.conditions(id).sort())).toEqual([
      ['silenced'],
      ['silenced'],
      ['concentrating', 'silenced'],
    ]);
  });

  it.each([
    ['auditory illusion', ['sound'], 0],
    ['illusory interior', ['sound', 'smell', 'texture'], 12],
    ['mirage', ['sound', 'smell', 'texture'], 4],
  ])('%s, of a thing with %j, is disbelieved at +%i', (spell, missingSenses, bonus) => {
    const game = new Trial({ fooled: savesOn(15), wary: savesOn(15) });
    expect(game.affectedBy(spell, { missingSenses, rolls: { save: [14 - bonus, 15 - bonus] } })).toEqual([
      'fooled',
    ]);
  });

  it('Spectral Legion allows no save, and goes when its caster is hurt or casts again', () => {
    const game = new Trial({}, { repertoire: ['spectral legion', 'illumination'] });
    for (const distract of [() => game.hurt(1, [], 'caster'), () => game.cast('caster', 'illumination')]) {
      expect(game.cast('caster', 'spectral legion').effect.save).toBeNull();
      game.advance({ hours: 1 });
      expect(game.conditions('caster')).toEqual(['enchanted', 'concentrating']);
      distract();
      expect(game.conditions('caster')).toEqual([]);
    }
  });
});

describe('the lights', () => {
  it.each(['illumination', 'tenebrosity'])('%s fills 30 feet for 6 turns and one a level', (spell) => {
    expect(report(spell, 4)).toMatchObject({ area: { radius: 30 }, duration: { seconds: 10 * TURN } });
  });

  it('a caster sustains one continual light or darkness for each level, without concentrating', () => {
    const game = new Trial({}, { level: 3 });
    const [light, darkness] = ['illumination-continual', 'tenebrosity-continual'] as const;
    const sustained = () => game.sheet('caster').effects.map(({ spell }: any) => spell);
    for (const spell of [darkness, light, light, darkness]) game.work(spell);
    game.hurt(1, [], 'caster');
    game.advance({ years: 1 });
    expect(sustained()).toEqual([light, light, darkness]);
    game.act('EndEffect', 'caster', { spell: light }, player('caster'));
    expect(sustained()).toEqual([light, darkness]);
    expect(game.kill('caster').conditions('caster')).toEqual(['dead']);
  });
});
