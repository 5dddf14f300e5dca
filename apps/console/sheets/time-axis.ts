import { dateAt, type Calendar } from '@leyline/client';
import type { XAxisProps } from 'recharts';
import { DAY, namedDay, yearInWords } from '../world/calendar.js';
import { ticksOf } from './steps.js';

export const TICK = { fill: 'var(--muted)', fontSize: 12 };

/** The axis of a chart whose points have a game `time`. */
export function timeAxis(from: number, to: number, calendar: Calendar): XAxisProps {
  const year = calendar.daysPerYear * DAY;
  const { ticks, unit } = ticksOf(from, to, [year, calendar.daysPerMonth * DAY, DAY]);
  const tickFormatter = (time: number) => {
    const date = dateAt(time, calendar);
    if (unit === year) return `${date.era === undefined ? 'Year ' : ''}${yearInWords(time, calendar)}`;
    const numbered = unit === DAY ? `M${date.month} D${date.day}` : `Y${date.year} M${date.month}`;
    return namedDay(time, calendar) ?? numbered;
  };
  return {
    dataKey: 'time',
    type: 'number',
    domain: [from, to],
    ticks,
    tickFormatter,
    tickLine: false,
    tick: TICK,
  };
}
