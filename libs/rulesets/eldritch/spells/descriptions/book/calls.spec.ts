import { describe, expect, it } from '@jest/globals';
import { figureIn } from '../index.js';
import { Trial } from './trial.fixture.js';

describe('the calls', () => {
  it.each([
    ['ancient tusk', 1, 'turns', 6],
    ['galloping herd', 9, 'turns', 6],
    ['giant eagle', 1, 'hours', 6],
    ['great cats', 5, 'turns', 6],
    ['leviathan', 1, 'turns', 24],
    ['wild bear', 1, 'turns', 6],
    ['wolf', 1, 'turns', 6],
    ['wolf pack', 5, 'turns', 6],
  ])('of the %s brings %i for a day, and a second keeps them for another', (beast, count, unit, longest) => {
    const game = new Trial();
    const call = () => game.work(`call of the ${beast}`, { rolls: { effect: [6, 6, 6, 6] } });
    const told = call();
    expect([figureIn(told, 'number called'), figureIn(told, `${unit} to arrive`)]).toEqual([count, longest]);
    game.advance({ hours: 23 });
    call();
    game.advance({ hours: 23 });
    expect(game.conditions('caster')).toEqual(['served']);
    game.advance({ hours: 1 });
    expect(game.conditions('caster')).toEqual([]);
  });

  it('end when they are dispelled', () => {
    const game = new Trial();
    game.work('call of the wolf');
    game.work('dispel magic', { subjects: ['caster'] });
    expect(game.conditions('caster')).toEqual([]);
  });

  it('bring no roc to serve a Chaotic caster', () => {
    const game = new Trial(undefined, { alignment: 'chaotic' });
    game.work('call of the giant eagle');
    expect(game.conditions('caster')).toEqual([]);
  });

  it('send each Avian Messenger for 12 hours of its own', () => {
    const game = new Trial();
    game.work('avian messenger');
    game.advance({ hours: 6 });
    game.work('avian messenger');
    expect(game.conditions('caster')).toHaveLength(2);
    game.advance({ hours: 6 });
    expect(game.conditions('caster')).toHaveLength(1);
  });
});
