import { dateAt, type Calendar } from '@leyline/client';
import { counted } from '../schema/words.js';

export const DAY = 86_400;

export function yearInWords(time: number, calendar: Calendar): string {
  const { year, era } = dateAt(time, calendar);
  return era === undefined ? String(year) : `${year} ${era}`;
}

/** The day and month, if the months have names. A month of one day is a feast, and needs no number. */
export function namedDay(time: number, calendar: Calendar): string | undefined {
  const { month, day, monthName } = dateAt(time, calendar);
  return monthName === undefined || calendar.months?.[month - 1]?.days === 1
    ? monthName
    : `${day} ${monthName}`;
}

export function dayInWords(time: number, calendar: Calendar): string {
  const { month, day, weekday } = dateAt(time, calendar);
  const [named, year] = [namedDay(time, calendar), yearInWords(time, calendar)];
  const date = named === undefined ? `Year ${year}, month ${month}, day ${day}` : `${named} ${year}`;
  return weekday === undefined ? date : `${weekday}, ${date}`;
}

function hourOf(time: number): string {
  return new Date((time % DAY) * 1000).toISOString().slice(11, 16);
}

export function momentInWords(time: number, calendar: Calendar): string {
  return `${dayInWords(time, calendar)}${time % DAY === 0 ? '' : `, ${hourOf(time)}`}`;
}

export function spanInWords(seconds: number, { daysPerYear }: Calendar): string {
  let left = seconds;
  const units = { year: daysPerYear * DAY, day: DAY, hour: 3600, minute: 60, second: 1 };
  const parts = Object.entries(units).flatMap(([unit, length]) => {
    const count = Math.floor(left / length);
    left %= length;
    return count > 0 ? counted(count, unit) : [];
  });
  return parts.join(', ') || 'no time';
}

/** A moment outside the game, such as when a link expires, in this device's zone. */
export function realMomentInWords(moment: string): string {
  return new Date(moment).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}
