import { dateAt, type Calendar } from '@leyline/client';
import { counted } from '../schema/words.js';

export const DAY = 86_400;

export function dayInWords(time: number, calendar: Calendar): string {
  const { year, month, day, monthName, weekday, era } = dateAt(time, calendar);
  const ofEra = era === undefined ? year : `${year} ${era}`;
  const isFeast = calendar.months?.[month - 1]?.days === 1;
  const date =
    monthName === undefined
      ? `Year ${ofEra}, month ${month}, day ${day}`
      : `${isFeast ? '' : `${day} `}${monthName} ${ofEra}`;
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
