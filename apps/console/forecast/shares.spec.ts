import { describe, expect, it } from '@jest/globals';
import { chanceOf, quantileOf } from './shares.js';

describe('the shares of a forecast', () => {
  it('give the chance of a value by what it is, and a sure thing as 1', () => {
    const shares = { null: 0.7, false: 0.2, '10': 0.1 };
    expect(chanceOf(shares, (value) => value === 10)).toBe(0.1);
    expect(chanceOf(shares, (value) => !value)).toBe(0.9);
    expect(chanceOf(shares, () => true)).toBe(1);
  });

  it('give quantiles of the runs that show a number, in the order of numbers', () => {
    const shares = { '10': 0.1, '9': 0.2, '-1': 0.1, null: 0.6 };
    expect([0.25, 0.5, 0.75, 0.76].map((each) => quantileOf(shares, each))).toEqual([-1, 9, 9, 10]);
    expect(quantileOf({ null: 1 }, 0.5)).toBeUndefined();
  });
});
