import { describe, expect, it } from '@jest/globals';
import { Trial } from './trial.fixture.js';

describe('the enchantments', () => {
  it('Paralyze takes 3d6 Hit Dice, the fewest first', () => {
    const game = new Trial({ big: { level: 6 }, least: { level: 1 }, small: { level: 2 } });
    expect(game.affectedBy('paralyze', { rolls: { effect: [2, 2, 2] } })).toEqual(['least', 'small']);
    expect(game.barred('small')).toBe('incapacitated');
  });
});
