import type { Issue } from '../refusal.js';
import type { Calendar, CalendarNames } from '../time/calendar.js';
import type { AskedDate } from '../time/date.js';
import { isRecord } from '../records.js';
import { wordKey } from '../words.js';
import { Clearable, Field, Optional } from './body.js';
import { either, listOf, nested } from './composites.js';
import { hinted } from './hinted.js';
import { integer, name } from './scalars.js';
import { seconds } from './span.js';

const MOST_DAYS = 10_000;
const year = integer(-1_000_000, 1_000_000);

class Month {
  @Field(name) name!: string;
  @Field(integer(1, MOST_DAYS)) days!: number;
}

export class CalendarNamesChoice {
  @Clearable(listOf(nested(Month), 100, 1), 'Their days add up to daysPerYear') months?:
    readonly Month[] | null;
  @Clearable(listOf(name, 100, 1), 'The world begins on the first') weekdays?: readonly string[] | null;
  @Clearable(year, 'The number of the year in which the world begins') firstYear?: number | null;
  @Clearable(name, 'Follows the number of a year') era?: string | null;
}

// These bounds keep the last second of the clock, and any common multiple of the periods, exact in a double.
export class CalendarChoice extends CalendarNamesChoice {
  @Optional(integer(1, 100)) daysPerWeek?: number;
  @Optional(integer(1, 1000)) daysPerMonth?: number;
  @Optional(integer(1, MOST_DAYS)) daysPerSeason?: number;
  @Optional(integer(1, MOST_DAYS)) daysPerYear?: number;
}

/** As plain data, without those that are null. */
export function namesIn({ months, weekdays, firstYear, era }: CalendarNamesChoice): CalendarNames {
  return {
    ...(months && { months: months.map((month) => ({ name: month.name, days: month.days })) }),
    ...(weekdays && { weekdays: [...weekdays] }),
    ...(typeof firstYear === 'number' && { firstYear }),
    ...(typeof era === 'string' && { era }),
  };
}

export function calendarFaults({ months, daysPerYear }: Calendar): Issue[] {
  if (!months) return [];
  const keys = months.map((month) => wordKey(month.name));
  const repeats = keys.flatMap((key, index) =>
    keys.indexOf(key) < index ? { path: `calendar.months.${index}.name`, message: 'is given twice' } : [],
  );
  const days = months.reduce((sum, month) => sum + month.days, 0);
  const message = `add up to ${days} days, but the year has ${daysPerYear}`;
  return days === daysPerYear ? repeats : [...repeats, { path: 'calendar.months', message }];
}

const month = either(
  integer(1, MOST_DAYS),
  name,
  (value) => typeof value === 'string',
  'a month’s number or name',
);

class DateChoice implements AskedDate {
  @Field(year) year!: number;
  @Optional(month, 'By default, the first') month?: number | string;
  @Optional(integer(1, MOST_DAYS), 'Of the month; by default, the first') day?: number;
  @Optional(integer(0, 23)) hour?: number;
  @Optional(integer(0, 59)) minute?: number;
}

export const moment = either(
  hinted(seconds, { unit: 'moment' }),
  nested(DateChoice),
  isRecord,
  'a whole number of seconds, or a date as {year, month, day}',
);
