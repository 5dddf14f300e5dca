import { describe, expect, it } from '@jest/globals';
import { Trial } from './trial.fixture.js';

describe('the necromancy', () => {
  it('Turn to Dust destroys the undead, and nothing else', () => {
    const game = new Trial({ man: {}, golem: { race: 'construct' }, wight: { race: 'undead' } });
    expect(game.affectedBy('turn to dust')).toEqual(['wight']);
    expect(game.sheet('wight').conditions).toMatchObject([{ kind: 'dead', remains: 'none' }]);
  });

  it('Turn to Dust destroys a corpse that has risen', () => {
    const game = new Trial().kill().withPlace('pit', 'chaos', 'supreme');
    game.send('LeaveCorpse', { place: 'pit', character: 'subject', rolls: { rising: [1], risingTime: [1] } });
    game.advance({ rounds: 1 });
    expect(game.affectedBy('turn to dust')).toEqual(['subject']);
    expect(game.sheet('subject').conditions).toMatchObject([{ kind: 'dead', remains: 'none' }]);
  });
});
