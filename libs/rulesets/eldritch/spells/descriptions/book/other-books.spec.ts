import { describe, expect, it } from '@jest/globals';
import { Trial } from './trial.fixture.js';

describe('the spells of other books', () => {
  it.each([
    ['cure blindness', 'blind'],
    ['cure disease', 'diseased'],
    ['dispel magic', 'feebleminded'],
    ['miracle', 'lycanthropic'],
    ['neutralize poison', 'poisoned'],
    ['remove curse', 'cursed'],
    ['remove geas', 'geased'],
    ['restore life and limb', 'maimed'],
    ['resurrection', 'dead'],
    ['stone to flesh', 'petrified'],
  ])('%s frees the %s, whom Salving Rest does not', (spell, kind) => {
    const game = new Trial();
    game.rule('ImposeCondition', 'subject', { kind });
    expect(game.affectedBy('salving rest')).toEqual([]);
    expect(game.affectedBy(spell)).toEqual(['subject']);
    expect(game.conditions()).toEqual([]);
  });
});
