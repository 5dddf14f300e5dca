import { describe, expect, it } from '@jest/globals';
import { challengeOf, resultOfFace, oddsOf, throwAgainst } from './throws.js';

const check = challengeOf(15, { skill: 4, luck: 0 }, [{ source: 'shaken', value: -2 }]);

describe('a throw', () => {
  it('lists the modifiers that count, and passes on reaching its DC', () => {
    const modifiers = [
      { source: 'skill', value: 4 },
      { source: 'shaken', value: -2 },
    ];
    expect(resultOfFace(check, 13)).toEqual({ dc: 15, modifiers, roll: 13, total: 15, passed: true });
    expect(resultOfFace(check, 12).passed).toBe(false);
  });

  it('with a penalty die takes the worse of two', () => {
    const faces = [4, 19];
    expect(throwAgainst({ ...check, penaltyDie: true }, () => faces.pop() ?? 0).roll).toBe(4);
  });

  it.each([
    [{}, 13, 0.4, 0.6],
    [{ penaltyDie: true }, 13, 0.16, 0.84],
    [{ dc: 1 }, -1, 1, 0],
    [{ dc: 1, failsUpTo: 3 }, -1, 0.85, 0.15],
    [{ dc: 40 }, 38, 0, 1],
    [{ dc: 40, twentyPasses: true }, 38, 0.05, 0.95],
  ])('with %j needs %i, and has exact odds', (terms, needed, success, failure) => {
    expect(oddsOf({ ...check, ...terms })).toMatchObject({ needed, success, failure });
  });
});
