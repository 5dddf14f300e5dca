import { Type, type Static } from '@sinclair/typebox';
import type { Issue } from '../refusal.js';
import { counted, wordKey } from '../words.js';
import { DAY, HOUR, MINUTE, secondsIn, type Calendar, type Periods } from './calendar.js';

export const GameDate = Type.Object({
  year: Type.Integer(),
  season: Type.Integer({ minimum: 1 }),
  month: Type.Integer({ minimum: 1 }),
  day: Type.Integer({ minimum: 1, description: 'Of the month' }),
  clock: Type.String({ description: 'The time of day, as hh:mm:ss' }),
  monthName: Type.Optional(Type.String({ description: 'If the calendar has `months`' })),
  weekday: Type.Optional(Type.String({ description: 'If the calendar has `weekdays`' })),
  era: Type.Optional(Type.String({ description: 'If the calendar has one' })),
});
export type GameDate = Static<typeof GameDate>;

/** A date as someone asks for it. What is left out is the first of its kind. */
export interface AskedDate {
  readonly year: number;
  readonly month?: number | string;
  readonly day?: number;
  readonly hour?: number;
  readonly minute?: number;
}

/** As much of a calendar as it takes to find a day. */
interface Layout extends Periods {
  readonly months?: readonly { readonly name: string; readonly days: number }[];
  readonly firstYear?: number;
}

/** Months without names restart with each year, so days left over make a short last one. */
function monthOf(
  dayOfYear: number,
  { months, daysPerMonth }: Calendar,
): Pick<GameDate, 'month' | 'day' | 'monthName'> {
  let left = dayOfYear;
  for (const [index, { name, days }] of months?.entries() ?? []) {
    if (left < days) return { month: index + 1, day: left + 1, monthName: name };
    left -= days;
  }
  return { month: Math.floor(dayOfYear / daysPerMonth) + 1, day: (dayOfYear % daysPerMonth) + 1 };
}

/** Days left over belong to the last season. Weekdays run on from one year into the next. */
export function dateAt(time: number, calendar: Calendar): GameDate {
  const { daysPerYear, daysPerSeason, weekdays, firstYear = 1, era } = calendar;
  const days = Math.floor(time / DAY);
  const dayOfYear = days % daysPerYear;
  const seasons = Math.max(1, Math.floor(daysPerYear / daysPerSeason));
  return {
    year: Math.floor(days / daysPerYear) + firstYear,
    season: Math.min(seasons, Math.floor(dayOfYear / daysPerSeason) + 1),
    ...monthOf(dayOfYear, calendar),
    clock: [(time % DAY) / HOUR, (time % HOUR) / MINUTE, time % MINUTE]
      .map((part) => String(Math.floor(part)).padStart(2, '0'))
      .join(':'),
    ...(weekdays && { weekday: weekdays[days % weekdays.length] }),
    ...(era !== undefined && { era }),
  };
}

function monthsOf({ months, daysPerMonth, daysPerYear }: Layout): NonNullable<Layout['months']> {
  return (
    months ??
    Array.from({ length: Math.ceil(daysPerYear / daysPerMonth) }, (_, index) => ({
      name: `month ${index + 1}`,
      days: Math.min(daysPerMonth, daysPerYear - index * daysPerMonth),
    }))
  );
}

/** The time at which a date begins, or which of its parts the calendar does not have. */
export function timeAt(
  { year, month = 1, day = 1, hour, minute }: AskedDate,
  calendar: Layout,
): number | Issue {
  const { firstYear = 1 } = calendar;
  if (year < firstYear) return { path: 'year', message: `is before the world began, in ${firstYear}` };
  const months = monthsOf(calendar);
  const index =
    typeof month === 'number' ? month - 1 : months.findIndex(({ name }) => wordKey(name) === wordKey(month));
  const found = months[index];
  if (!found) {
    const names = calendar.months ? `, or one of ${months.map(({ name }) => name).join(', ')}` : '';
    return { path: 'month', message: `must be from 1 to ${months.length}${names}` };
  }
  if (day < 1 || day > found.days)
    return { path: 'day', message: `is not in ${found.name}, which has ${counted(found.days, 'day')}` };
  const days = months.slice(0, index).reduce((sum, each) => sum + each.days, day - 1);
  return secondsIn({ years: year - firstYear, days, hours: hour, minutes: minute }, calendar);
}
