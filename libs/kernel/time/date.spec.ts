import { describe, expect, it } from '@jest/globals';
import { dateAt as clientDateAt } from '@leyline/client';
import fc from 'fast-check';
import { dateAt, dateInWords, DAY, timeAt, type Calendar } from '../index.js';
import { lanterns } from '../lanterns.fixture.js';
import { SPECTATOR, Tabletop } from '../testing/index.js';

const PERIODS = { daysPerWeek: 7, daysPerMonth: 30, daysPerSeason: 15, daysPerYear: 61 };
const months = [
  { name: 'Frost', days: 20 },
  { name: 'Night’s End', days: 1 },
  { name: 'Thaw', days: 40 },
];
const NAMES = { months, weekdays: ['Sun', 'Moon', 'Star'], firstYear: 1492, era: 'AR' };
const NAMED = { ...PERIODS, ...NAMES };

describe('a named calendar', () => {
  it.each([
    [0, 'Sun, 1 Frost 1492 AR'],
    [20 * DAY, 'Star, Night’s End 1492 AR'],
    [60 * DAY + 60, '00:01:00 on Sun, 40 Thaw 1492 AR'],
    [61 * DAY, 'Moon, 1 Frost 1493 AR'],
  ])('tells %d s as "%s"', (time, words) => {
    expect(dateInWords(time, NAMED)).toBe(words);
  });

  it('may have only some of its names', () => {
    expect(dateInWords(31 * DAY, { ...PERIODS, firstYear: -40, weekdays: ['Sun', 'Moon'] })).toBe(
      'Moon, day 2 of month 2, year -40',
    );
  });

  it('gives each day a date that leads back to it, and the client gives the same', () => {
    const lengths = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1, maxLength: 14 });
    const calendars = fc
      .tuple(lengths, fc.boolean(), fc.integer({ min: 1, max: 120 }), fc.integer({ min: -9, max: 3000 }))
      .map(([days, isNamed, period, firstYear]): Calendar => ({
        ...{ daysPerWeek: 7, daysPerMonth: period, daysPerSeason: period },
        daysPerYear: days.reduce((sum, each) => sum + each),
        ...(isNamed && {
          ...NAMES,
          firstYear,
          months: days.map((each, at) => ({ name: `M${at}`, days: each })),
        }),
      }));
    fc.assert(
      fc.property(calendars, fc.nat(3000 * DAY), (calendar, time) => {
        const date = dateAt(time, calendar);
        const midnight = time - (time % DAY);
        expect(timeAt(date, calendar)).toBe(midnight);
        expect(timeAt({ ...date, month: date.monthName ?? date.month }, calendar)).toBe(midnight);
        expect(clientDateAt(time, calendar)).toEqual(date);
      }),
      { seed: 1 },
    );
  });

  it.each([
    [{ months }, 'calendar.months add up to 61 days, but the year has 360'],
    [
      { ...PERIODS, months: [...months.slice(0, 2), { name: 'FROST', days: 40 }] },
      'months.2.name is given twice',
    ],
    [{ weekdays: [] }, 'calendar.weekdays must be a list of 1 to 100'],
  ])('%j is refused', (calendar, why) => {
    expect(() => new Tabletop(lanterns, { calendar })).toThrow(why);
  });
});

describe('an advance to a date', () => {
  it.each([
    [{ year: 1493 }, 61 * DAY],
    [{ year: 1492, month: 3, day: 2 }, 22 * DAY],
    [{ year: 1492, month: "NIGHT'S END", hour: 6, minute: 30 }, 20 * DAY + 23_400],
  ])('%j ends at %d s', (to, time) => {
    expect(new Tabletop(lanterns, { calendar: NAMED }).send('AdvanceTime', { to }).result.to).toBe(time);
  });

  it.each([
    [{ year: 1 }, 'to.year is before the world began, in 1492'],
    [{ year: 1492, month: 4 }, 'to.month must be from 1 to 3, or one of Frost, Night’s End, Thaw'],
    [{ year: 1492, month: 'Frost', day: 21 }, 'to.day is not in Frost, which has 20 days'],
    [{ month: 2 }, 'to.year is required'],
    [{ year: 200_000 }, 'goes past the end of the clock'],
    [{ year: 1492 }, 'is already Moon, 2 Frost 1492 AR, so it cannot advance to Sun, 1 Frost 1492 AR'],
  ])('%j is refused', (to, why) => {
    const table = new Tabletop(lanterns, { calendar: NAMED });
    table.advance({ days: 1 });
    expect(table.refusal('AdvanceTime', { to }).detail).toContain(why);
  });

  it('leaves spans to daysPerMonth', () => {
    expect(new Tabletop(lanterns, { calendar: NAMED }).advance({ months: 1 }).result.to).toBe(30 * DAY);
  });
});

describe('names that are given to a running world', () => {
  const amend = (table: Tabletop, calendar: object) =>
    table.send('AmendRules', { calendar, reason: 'A reform' });

  it('are merged, can be taken away, and tell its past too', () => {
    const table = new Tabletop(lanterns, { calendar: { ...PERIODS, era: 'AR' } });
    table.advance({ days: 3 });
    amend(table, { months, firstYear: 7 });
    table.send('AmendRules', { options: { judgeOnly: [] }, reason: 'Another matter' });
    expect(table.story(SPECTATOR).slice(1, 3)).toEqual([
      'The clock advanced by 3 days, to 4 Frost 7 AR.',
      'The Judge amended the calendar.',
    ]);
    amend(table, { era: null, months: null });
    expect(table.rules.calendar).toEqual({ ...PERIODS, firstYear: 7 });
  });

  it.each([
    [{ months: months.slice(1) }, 'add up to 41 days, but the year has 61'],
    [{ daysPerYear: 400 }, 'calendar.daysPerYear is not a known field'],
    [{}, 'must have options, tables, resetTables or calendar'],
  ])('%j are refused', (calendar, why) => {
    const table = new Tabletop(lanterns, { calendar: PERIODS });
    expect(table.refusal('AmendRules', { calendar, reason: 'A reform' }).detail).toContain(why);
  });

  it('move an advance to a date when a retcon changes them, and a changed span does not', async () => {
    const table = new Tabletop(lanterns, { calendar: PERIODS });
    const [reform] = amend(table, { months }).events;
    const [week] = table.advance({ weeks: 1 }).events;
    table.send('AdvanceTime', { to: { year: 1, month: 'Thaw' } });
    await table.retcon({ changes: [{ commandId: week.commandId, body: { by: 1 } }], reason: 'Less' });
    expect(table.time).toBe(21 * DAY);
    const calendar = {
      months: [
        { name: 'Frost', days: 31 },
        { name: 'Thaw', days: 30 },
      ],
    };
    const changes = [{ commandId: reform.commandId, body: { calendar, reason: 'A reform' } }];
    expect(await table.retcon({ changes, reason: 'Misread' })).toMatchObject({ refused: [] });
    expect(table.time).toBe(31 * DAY);
  });
});
