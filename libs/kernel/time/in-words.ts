import { counted, listed } from '../words.js';
import { DAY, HOUR, MINUTE, type Calendar, type Periods } from './calendar.js';
import { dateAt, type GameDate } from './date.js';

/** Weeks, months and seasons need not divide each other, so a span is told in years and days. */
export function spanInWords(seconds: number, { daysPerYear }: Periods): string {
  const units = { year: daysPerYear * DAY, day: DAY, hour: HOUR, minute: MINUTE, second: 1 };
  let left = seconds;
  const parts = Object.entries(units).flatMap(([unit, length]) => {
    const count = Math.floor(left / length);
    left %= length;
    return count > 0 ? counted(count, unit) : [];
  });
  return parts.length > 0 ? listed(parts) : 'no time';
}

export function yearInWords({ year, era }: GameDate): string {
  return era === undefined ? String(year) : `${year} ${era}`;
}

/** Undefined for a month without a name. One of a single day is a feast, and goes by its name alone. */
export function namedDay({ month, day }: GameDate, { months }: Calendar): string | undefined {
  const named = months?.[month - 1];
  return named && (named.days === 1 ? named.name : `${day} ${named.name}`);
}

export function dateInWords(time: number, calendar: Calendar): string {
  const date = dateAt(time, calendar);
  const { month, day, weekday, clock } = date;
  const ofYear = namedDay(date, calendar) ?? `day ${day} of month ${month}, year`;
  const before = `${time % DAY === 0 ? '' : `${clock} on `}${weekday === undefined ? '' : `${weekday}, `}`;
  return `${before}${ofYear} ${yearInWords(date)}`;
}
