import { describe, expect, it } from '@jest/globals';
import { ROUND } from '@leyline/kernel';
import { Trial } from './trial.fixture.js';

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
});
