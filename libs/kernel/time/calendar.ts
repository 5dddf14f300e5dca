import { Type, type Static } from '@sinclair/typebox';
import { objectShowing } from '../shown-fields.js';

export const ROUND = 10;
export const MINUTE = 60;
export const TURN = 600;
export const HOUR = 3600;
export const DAY = 86_400;
export const LAST_YEAR = 100_000;

export const Calendar = objectShowing(['daysPerWeek', 'daysPerMonth', 'daysPerSeason', 'daysPerYear'], {
  daysPerWeek: Type.Integer(),
  daysPerMonth: Type.Integer(),
  daysPerSeason: Type.Integer(),
  daysPerYear: Type.Integer(),
});
export type Calendar = Static<typeof Calendar>;

export const DEFAULT_CALENDAR: Calendar = {
  daysPerWeek: 7,
  daysPerMonth: 30,
  daysPerSeason: 90,
  daysPerYear: 360,
};

export const UNITS = [
  'seconds',
  'rounds',
  'minutes',
  'turns',
  'hours',
  'days',
  'weeks',
  'months',
  'seasons',
  'years',
] as const;
export type Unit = (typeof UNITS)[number];
export type Span = number | Readonly<Partial<Record<Unit, number>>>;

export function secondsIn(span: Span, calendar: Calendar): number {
  if (typeof span === 'number') return span;
  const lengths: Record<Unit, number> = {
    seconds: 1,
    rounds: ROUND,
    minutes: MINUTE,
    turns: TURN,
    hours: HOUR,
    days: DAY,
    weeks: calendar.daysPerWeek * DAY,
    months: calendar.daysPerMonth * DAY,
    seasons: calendar.daysPerSeason * DAY,
    years: calendar.daysPerYear * DAY,
  };
  return UNITS.reduce((sum, unit) => sum + (span[unit] ?? 0) * lengths[unit], 0);
}

export function endOfTime(calendar: Calendar): number {
  return secondsIn({ years: LAST_YEAR }, calendar);
}

export const GameDate = Type.Object({
  year: Type.Integer({ minimum: 1 }),
  season: Type.Integer({ minimum: 1 }),
  month: Type.Integer({ minimum: 1 }),
  day: Type.Integer({ minimum: 1, description: 'Of the month' }),
  clock: Type.String({ description: 'The time of day, as hh:mm:ss' }),
});
export type GameDate = Static<typeof GameDate>;

/** Months and seasons restart with each year, so days left over make a short last one. */
export function dateAt(time: number, calendar: Calendar): GameDate {
  const days = Math.floor(time / DAY);
  const dayOfYear = days % calendar.daysPerYear;
  return {
    year: Math.floor(days / calendar.daysPerYear) + 1,
    season: Math.floor(dayOfYear / calendar.daysPerSeason) + 1,
    month: Math.floor(dayOfYear / calendar.daysPerMonth) + 1,
    day: (dayOfYear % calendar.daysPerMonth) + 1,
    clock: [(time % DAY) / HOUR, (time % HOUR) / MINUTE, time % MINUTE]
      .map((part) => String(Math.floor(part)).padStart(2, '0'))
      .join(':'),
  };
}
