import type { Calendar, GameDate } from '@leyline/client';
import { invalid } from './failure.js';
import { loadCalendar, loadTimeInWords } from './kernel.js';

const DATE = /^(\d{1,6})-(\d{1,5})-(\d{1,4})(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?$/;

/** Year, month and day, as in 3-04-12, with the time of day unless that is midnight. */
export function dateText({ year, month, day, clock }: GameDate): string {
  const date = [year, ...[month, day].map((part) => String(part).padStart(2, '0'))].join('-');
  return clock === '00:00:00' ? date : `${date} ${clock}`;
}

/** Game time as people write it, by one world's calendar. */
export interface Almanac {
  date(time: number): string;
  span(seconds: number): string;
  /** Reads seconds since the world began, or what `date` writes. */
  time(text: string): number;
}

export async function almanacOf(calendar: Calendar): Promise<Almanac> {
  const { dateAt, secondsIn } = await loadCalendar();
  const { spanInWords } = await loadTimeInWords();
  return {
    date: (time) => dateText(dateAt(time, calendar)),
    span: (seconds) => spanInWords(seconds, calendar),
    time(text) {
      if (/^\d{1,15}$/.test(text)) return Number(text);
      const parts: (string | undefined)[] = DATE.exec(text)?.slice(1) ?? [];
      const [year = 0, month = 0, day = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) =>
        Number(part ?? 0),
      );
      const span = { years: year - 1, months: month - 1, days: day - 1, hours, minutes, seconds };
      const time = secondsIn(span, calendar);
      const read = dateAt(time, calendar);
      const exists = read.year === year && read.month === month && read.day === day;
      if (time >= 0 && exists && minutes < 60 && seconds < 60) return time;
      throw invalid(
        `"${text}" is no moment in this world. Give seconds, or a date such as 3-04-12 or "3-04-12 18:30".`,
      );
    },
  };
}
