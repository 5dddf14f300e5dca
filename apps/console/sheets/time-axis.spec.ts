import { expect, it } from '@jest/globals';
import { DAY } from '../world/calendar.js';
import { timeAxis } from './time-axis.js';

const NUMBERED = { daysPerWeek: 7, daysPerMonth: 30, daysPerSeason: 90, daysPerYear: 360 };
const months = [
  { name: 'Yule', days: 1 },
  { name: 'Longmonth', days: 359 },
];
const NAMED = { ...NUMBERED, firstYear: 700, era: 'AR', months };

it.each([
  [NUMBERED, 720, ['Year 1', 'Year 2', 'Year 3']],
  [NUMBERED, 2, ['M1 D1', 'M1 D2', 'M1 D3']],
  [NAMED, 720, ['700 AR', '701 AR', '702 AR']],
  [NAMED, 2, ['Yule', '1 Longmonth', '2 Longmonth']],
])('labels its ticks in the words of the calendar (%#)', (calendar, days, labels) => {
  const { ticks = [], tickFormatter } = timeAxis(0, days * DAY, calendar);
  expect(ticks.map((tick, index) => tickFormatter?.(tick, index))).toEqual(labels);
});
