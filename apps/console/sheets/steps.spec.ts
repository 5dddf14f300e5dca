import { describe, expect, it } from '@jest/globals';
import type { Change } from '@leyline/client';
import { stepsOf } from './steps.js';

const drawn = (...points: number[][]) =>
  stepsOf(points.map(([time, total]) => ({ time, total }) as Change)).map(({ time, total }) => [time, total]);

describe('the steps of a chart', () => {
  it('are one for each moment, at its last total', () => {
    expect(drawn([5, 1], [5, 3], [9, 2])).toEqual([
      [5, 3],
      [9, 2],
    ]);
  });

  it('are thinned when there are thousands, and still end at the present total', () => {
    const steps = drawn(...Array.from({ length: 5001 }, (_, time) => [time, time]));
    expect(steps.length).toBeLessThanOrEqual(400);
    expect(steps.at(-1)).toEqual([5000, 5000]);
  });
});
