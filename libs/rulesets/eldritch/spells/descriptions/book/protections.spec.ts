import { describe, expect, it } from '@jest/globals';
import { Trial } from './trial.fixture.js';

describe('the protections', () => {
  it('Immunity to Fire stops all fire for a turn, and nothing else', () => {
    const game = new Trial();
    game.work('immunity to fire');
    expect(game.affectedBy('pillar of fire')).toEqual([]);
    expect([game.hurt(5, ['fire']), game.hurt(5, ['cold'])]).toEqual([0, 5]);
    game.advance({ turns: 1 });
    expect(game.hurt(5, ['fire'])).toBe(5);
  });

  it('Resist Acid adds 2 to a save, and takes 1 from each die but a 1', () => {
    const game = new Trial();
    game.work('resist acid');
    game.work('rain of vitriol', { rolls: { damage: [1, 3, 4] } });
    expect(game.hitPoints()).toBe(42 - 6);
    expect(game.recorded('SaveThrown')).toMatchObject([{ modifiers: [{ value: 2 }] }]);
  });
});
