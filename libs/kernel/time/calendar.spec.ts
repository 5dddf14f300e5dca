import { describe, expect, it } from '@jest/globals';
import {
  advanceTarget,
  dateAt,
  dateInWords,
  DAY,
  DEFAULT_CALENDAR,
  endOfTime,
  secondsIn,
  spanInWords,
} from '../index.js';

const ODD = { daysPerWeek: 10, daysPerMonth: 28, daysPerSeason: 91, daysPerYear: 365 };

describe('a span', () => {
  it.each([
    ['seconds', 1, 1],
    ['rounds', 10, 10],
    ['minutes', 60, 60],
    ['turns', 600, 600],
    ['hours', 3600, 3600],
    ['days', 86_400, 86_400],
    ['weeks', 604_800, 864_000],
    ['months', 2_592_000, 2_419_200],
    ['seasons', 7_776_000, 7_862_400],
    ['years', 31_104_000, 31_536_000],
  ])('of one of %s is %d s, or %d s in an odd calendar', (unit, usual, odd) => {
    expect([secondsIn({ [unit]: 1 }, DEFAULT_CALENDAR), secondsIn({ [unit]: 1 }, ODD)]).toEqual([usual, odd]);
  });

  it('adds its parts', () => {
    expect(secondsIn({ days: 2, hours: 3, rounds: 1 }, ODD)).toBe(183_610);
  });

  it.each([
    [0, 'no time'],
    [1, '1 second'],
    [2 * DAY + 3 * 3600, '2 days and 3 hours'],
    [366 * DAY + 60, '1 year, 1 day and 1 minute'],
  ])('of %d s is told as "%s"', (seconds, words) => {
    expect(spanInWords(seconds, ODD)).toBe(words);
  });
});

describe('a date', () => {
  it.each([
    [0, 1, 1, 1, 1, '00:00:00'],
    [DAY - 1, 1, 1, 1, 1, '23:59:59'],
    [30 * DAY, 1, 1, 2, 1, '00:00:00'],
    [90 * DAY + 3723, 1, 2, 4, 1, '01:02:03'],
    [360 * DAY - 1, 1, 4, 12, 30, '23:59:59'],
    [360 * DAY, 2, 1, 1, 1, '00:00:00'],
  ])('at %d s is counted from 1', (time, year, season, month, day, clock) => {
    expect(dateAt(time, DEFAULT_CALENDAR)).toEqual({ year, season, month, day, clock });
  });

  it('puts the days left over in a short last month, and in the last season', () => {
    expect(dateAt(364 * DAY, ODD)).toMatchObject({ year: 1, season: 4, month: 14, day: 1 });
    expect(dateAt(364 * DAY, { ...ODD, daysPerMonth: 30 })).toMatchObject({ season: 4, month: 13, day: 5 });
    expect(dateAt(365 * DAY, ODD)).toMatchObject({ year: 2, season: 1, month: 1, day: 1 });
    expect(dateAt(9 * DAY, { ...ODD, daysPerYear: 10 })).toMatchObject({ season: 1 });
  });

  it('is exact to the last second of the longest calendar', () => {
    const longest = { daysPerWeek: 100, daysPerMonth: 1000, daysPerSeason: 10_000, daysPerYear: 10_000 };
    expect(dateAt(endOfTime(longest) - 1, longest)).toEqual({
      year: 100_000,
      season: 1,
      month: 10,
      day: 1000,
      clock: '23:59:59',
    });
  });

  it('is told with the hour only when there is one', () => {
    expect(dateInWords(33 * DAY, DEFAULT_CALENDAR)).toBe('day 4 of month 2, year 1');
    expect(dateInWords(60, DEFAULT_CALENDAR)).toBe('00:01:00 on day 1 of month 1, year 1');
  });
});

describe('an advance from time 100', () => {
  const END = 3_110_400_000_000;

  it.each([
    [{ by: 0 }, 100],
    [{ by: { minutes: 1 }, from: 100 }, 160],
    [{ to: 100 }, 100],
    [{ to: END }, END],
  ])('%j ends at %d', (command, target) => {
    expect(advanceTarget(command, 100, DEFAULT_CALENDAR)).toBe(target);
  });

  it.each([
    [{}, 'invalid-request'],
    [{ by: 1, to: 101 }, 'invalid-request'],
    [{ to: END + 1 }, 'invalid-request'],
    [{ by: { years: 100_000 } }, 'invalid-request'],
    [{ by: 1, from: 0 }, 'time-moved'],
    [{ to: 99 }, 'time-reversed'],
  ])('%j is refused as %s', (command, code) => {
    expect(advanceTarget(command, 100, DEFAULT_CALENDAR)).toMatchObject({ code });
  });
});
