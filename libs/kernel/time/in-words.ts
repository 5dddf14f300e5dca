import { counted, listed } from '../words.js';
import { dateAt, DAY, HOUR, MINUTE, type Calendar } from './calendar.js';

/** Weeks, months and seasons need not divide each other, so a span is told in years and days. */
export function spanInWords(seconds: number, { daysPerYear }: Calendar): string {
  const units = { year: daysPerYear * DAY, day: DAY, hour: HOUR, minute: MINUTE, second: 1 };
  let left = seconds;
  const parts = Object.entries(units).flatMap(([unit, length]) => {
    const count = Math.floor(left / length);
    left %= length;
    return count > 0 ? counted(count, unit) : [];
  });
  return parts.length > 0 ? listed(parts) : 'no time';
}

export function dateInWords(time: number, calendar: Calendar): string {
  const { year, month, day, clock } = dateAt(time, calendar);
  return `${time % DAY === 0 ? '' : `${clock} on `}day ${day} of month ${month}, year ${year}`;
}
