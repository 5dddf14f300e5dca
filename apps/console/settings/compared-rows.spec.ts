import { describe, expect, it } from '@jest/globals';
import { compared } from './compared-rows.js';

const COLUMNS = ['level', 'gp', 'weeks'];
const [first, second, third] = [1, 2, 3].map((level) => ({ level, gp: level * 100, weeks: level }));

describe('a table beside the book’s', () => {
  it('is the same whatever the order of its rows and keys', () => {
    const reordered = { weeks: 1, gp: 100, level: 1 };
    expect(compared([first, second], [second, reordered], COLUMNS)).toEqual({
      rows: [
        { row: second, was: second },
        { row: reordered, was: first },
      ],
      dropped: [],
    });
  });

  it('tells a changed row from a new one and a dropped one', () => {
    const [dearer, fresh] = [
      { level: 3, gp: 999, weeks: 9 },
      { level: 7, gp: 7, weeks: 7 },
    ];
    expect(compared([first, second, third], [fresh, first, dearer], COLUMNS)).toEqual({
      rows: [{ row: fresh }, { row: first, was: first }, { row: dearer, was: third }],
      dropped: [second],
    });
  });

  it('gives a row of the book to its equal, and not to an edited copy above it', () => {
    const copy = { ...first, gp: 5 };
    expect(compared([first], [copy, first], COLUMNS).rows).toEqual([
      { row: copy },
      { row: first, was: first },
    ]);
  });
});
