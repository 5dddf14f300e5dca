import { dateAt, type Calendar, type Json, type RulesetDescription, type Schema } from '@leyline/client';
import { fieldOf } from '../schema/shapes.js';
import { DAY } from '../world/calendar.js';

export const oneOf = (unit: string): Json => ({ by: { amount: '1', unit: `${unit}s` } });

export function spanForm({ commands }: RulesetDescription): Schema {
  const whole = commands.find(({ name }) => name === 'AdvanceTime')?.schema ?? {};
  return {
    properties: { by: { ...fieldOf(whole, 'by'), title: 'Advance by', description: '' } },
    required: ['by'],
  };
}

export function dateForm({ months, era, daysPerMonth, daysPerYear }: Calendar): Schema {
  const upTo = (maximum: number, minimum = 1): Schema => ({ type: 'integer', minimum, maximum });
  const to: Schema = {
    type: 'object',
    title: 'Advance to',
    properties: {
      day: upTo(months ? Math.max(...months.map(({ days }) => days)) : daysPerMonth),
      month: months
        ? {
            enum: months.map(({ name }) => name),
            'x-titles': Object.fromEntries(months.map(({ name }) => [name, name])),
          }
        : upTo(Math.ceil(daysPerYear / daysPerMonth)),
      year: { type: 'integer', description: era },
      hour: upTo(23, 0),
      minute: upTo(59, 0),
    },
    required: ['day', 'month', 'year'],
  };
  return { properties: { to }, required: ['to'] };
}

/** Where the form for a date begins. */
export function dayAfter(time: number, calendar: Calendar): Json {
  const { year, month, monthName, day } = dateAt(time + DAY, calendar);
  return { to: { day: String(day), month: monthName ?? String(month), year: String(year) } };
}
