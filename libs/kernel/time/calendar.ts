import { Type, type Static } from '@sinclair/typebox';
import { objectShowing, shownWhole } from '../shown-fields.js';

export const ROUND = 10;
export const MINUTE = 60;
export const TURN = 600;
export const HOUR = 3600;
export const DAY = 86_400;
export const LAST_YEAR = 100_000;

const names = {
  months: Type.Optional(Type.Array(shownWhole({ name: Type.String(), days: Type.Integer() }))),
  weekdays: Type.Optional(Type.Array(Type.String(), { description: 'The world begins on the first' })),
  firstYear: Type.Optional(Type.Integer({ description: 'The number of the year in which the world begins' })),
  era: Type.Optional(Type.String({ description: 'Follows the number of a year' })),
};

/** They decide how dates read, and nothing else, so they can change in a running world. */
export const CalendarNames = objectShowing(['months', 'weekdays', 'firstYear', 'era'], names);
export type CalendarNames = Static<typeof CalendarNames>;

export const Calendar = objectShowing(
  ['daysPerWeek', 'daysPerMonth', 'daysPerSeason', 'daysPerYear', 'months', 'weekdays', 'firstYear', 'era'],
  {
    daysPerWeek: Type.Integer(),
    daysPerMonth: Type.Integer(),
    daysPerSeason: Type.Integer(),
    daysPerYear: Type.Integer(),
    ...names,
  },
);
export type Calendar = Static<typeof Calendar>;

/** What spans and the rules' periods count, which never changes. */
export type Periods = Omit<Calendar, keyof CalendarNames>;

export function periodsOf({ daysPerWeek, daysPerMonth, daysPerSeason, daysPerYear }: Periods): Periods {
  return { daysPerWeek, daysPerMonth, daysPerSeason, daysPerYear };
}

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

export function secondsIn(span: Span, calendar: Periods): number {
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

export function endOfTime(calendar: Periods): number {
  return secondsIn({ years: LAST_YEAR }, calendar);
}
