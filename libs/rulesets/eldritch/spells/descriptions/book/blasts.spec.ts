import { describe, expect, it } from '@jest/globals';
import { SAVED, Trial } from './trial.fixture.js';

describe('the blasts', () => {
  it('Pillar of Fire deals 5d8 of fire, or half after a save', () => {
    const game = new Trial();
    game.work('pillar of fire', { rolls: { damage: [1, 2, 3, 4, 5] } });
    expect(game.hitPoints()).toBe(42 - 15);
    game.work('pillar of fire', { rolls: { damage: [1, 2, 3, 4, 5], ...SAVED } });
    expect(game.recorded('HitPointsChanged').at(-1)).toMatchObject({ change: -7, by: ['fire'] });
  });
});
