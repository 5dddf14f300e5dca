import { dateAt, type Calendar, type GameDate } from '@leyline/client';
import { invalid } from './failure.js';
import { loadDates, loadTimeInWords } from './kernel.js';

const SECONDS = /^\d{1,15}$/;
const NUMBERED = /^(?<year>-?\d{1,7})-(?<month>\d{1,5})-(?<day>\d{1,5})$/;
const NAMED = /^(?<day>\d{1,5}) (?<month>.+?) (?<year>-?\d{1,7})$/;
const CLOCK = /[ T]([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;
const LAST_SECOND = 86_399;

/** As in 3-04-12, or 12 Frost 1492 where months have names, with the time of day unless that is midnight. */
export function dateText({ year, month, day, clock, monthName, era }: GameDate): string {
  const date =
    monthName === undefined
      ? [year, ...[month, day].map((part) => String(part).padStart(2, '0'))].join('-')
      : `${day} ${monthName} ${year}`;
  return [date, ...(era === undefined ? [] : [era]), ...(clock === '00:00:00' ? [] : [clock])].join(' ');
}

function withoutEra(text: string, { era }: Calendar): string {
  const isThere = era !== undefined && text.toLowerCase().endsWith(` ${era.toLowerCase()}`);
  return isThere ? text.slice(0, -era.length - 1) : text;
}

/** Game time as people write it, by one world's calendar. */
export interface Almanac {
  date(time: number): string;
  span(seconds: number): string;
  /** Reads seconds since the world began, or what `date` writes. */
  time(text: string): number;
  /** The same for the end of a range, where a date without a time of day means all of that day. */
  end(text: string): number;
}

export async function almanacOf(calendar: Calendar): Promise<Almanac> {
  const { timeAt } = await loadDates();
  const { spanInWords } = await loadTimeInWords();
  const almanac: Almanac = {
    date: (time) => dateText(dateAt(time, calendar)),
    span: (seconds) => spanInWords(seconds, calendar),
    time(text) {
      if (SECONDS.test(text)) return Number(text);
      const [, hour = 0, minute = 0, second = 0] = CLOCK.exec(text) ?? [];
      const date = withoutEra(text.replace(CLOCK, ''), calendar);
      const { year, month = '', day } = (NUMBERED.exec(date) ?? NAMED.exec(date))?.groups ?? {};
      const refusal = (why: string) => invalid(`"${text}" is no moment in this world. ${why}.`);
      if (year === undefined) throw refusal('Give seconds, or a date such as 3-04-12 or "3-04-12 18:30"');
      const asked = {
        year: Number(year),
        month: NUMBERED.test(date) ? Number(month) : month,
        day: Number(day),
      };
      const time = timeAt({ ...asked, hour: Number(hour), minute: Number(minute) }, calendar);
      if (typeof time === 'object') throw refusal(`Its ${time.path} ${time.message}`);
      return time + Number(second);
    },
    end: (text) => almanac.time(text) + (SECONDS.test(text) || CLOCK.test(text) ? 0 : LAST_SECOND),
  };
  return almanac;
}
