import { dateAt, DAY, namedDay, yearInWords, type Calendar } from '@leyline/kernel';
import type { Told } from '../viewpoint.js';

/** Names and reasons are users' text: on one line, with nothing left that Markdown would act on. */
export function escaped(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#$@]|:(?=\S\S)(?!\d)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi, '\\$&');
}

/** Writes events as a list under a heading for each year and day. */
export class MarkdownChronicle {
  private year: number | undefined;
  private day = -1;

  constructor(private readonly calendar: Calendar) {}

  passage(events: readonly Told[]): string {
    return events.map(({ time, sentence = '' }) => `${this.headings(time)}- ${escaped(sentence)}\n`).join('');
  }

  private headings(time: number): string {
    if (this.day === Math.floor(time / DAY)) return '';
    const date = dateAt(time, this.calendar);
    const { year, month, day, weekday } = date;
    const newYear = year === this.year ? '' : `\n## ${escaped(`Year ${yearInWords(date)}`)}\n`;
    this.year = year;
    this.day = Math.floor(time / DAY);
    const ofYear =
      namedDay(date, this.calendar) ?? `${weekday === undefined ? 'Month' : 'month'} ${month}, day ${day}`;
    return `${newYear}\n### ${escaped(weekday === undefined ? ofYear : `${weekday}, ${ofYear}`)}\n\n`;
  }
}
