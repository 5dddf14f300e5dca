import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { Trial } from './trial.fixture.js';

describe('the afflictions', () => {
  it('Inflict Lycanthropy turns a human in 2d6 days, and kills a demi-human', () => {
    const game = new Trial({ man: {}, elf: { race: 'elf' } });
    for (const id of ['man', 'elf'])
      game.work('inflict lycanthropy', { subjects: [id], rolls: { effect: [1, 2] } });
    game.advance(3 * DAY - 1);
    expect(game.conditions('elf')).toEqual(['diseased']);
    game.advance(1);
    expect([game.conditions('man'), game.conditions('elf')]).toEqual([['lycanthropic'], ['dead']]);
  });

  it('Slicing Blow deals out a d10 for each of its blows in turn', () => {
    const game = new Trial({ one: {}, other: {} });
    game.work('slicing blow', { level: 5, rolls: { damage: [2, 9, 5] } });
    expect([game.hitPoints('one'), game.hitPoints('other')]).toEqual([42 - 7, 42 - 9]);
  });
});
