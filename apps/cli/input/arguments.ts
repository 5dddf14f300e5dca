import type { Moment, Period, WorldView } from '@leyline/client';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { almanacOf } from '../almanac.js';
import { invalid } from '../failure.js';

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

/** Whether it is an id is the server's to say, but these three would not reach the server as written. */
export function identifier(text: string): string {
  if (['', '.', '..'].includes(text)) throw invalid(`"${text}" is not an id.`);
  return text;
}

/** For an option that may be repeated, or list several with commas. */
export function several(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(',').map((each) => each.trim())];
}

export interface MomentOptions {
  readonly atPosition?: number;
  readonly atTime?: string;
}

export function withMoment(command: Command): Command {
  const atTime = new Option('--at-time <moment>', 'as at a date, such as 3-04-12, or a time in seconds');
  return command
    .option('--at-position <position>', 'as just after this event and the rest of its command', whole(1))
    .addOption(atTime.conflicts('atPosition'));
}

/** Undefined for the present. */
export async function momentOf(options: MomentOptions, view: WorldView): Promise<Moment | undefined> {
  const { atPosition, atTime } = options;
  if (atTime !== undefined) return { atTime: (await almanacOf(view.calendar)).time(atTime) };
  return atPosition === undefined ? undefined : { atPosition };
}

export interface PeriodOptions {
  readonly fromTime?: string;
  readonly toTime?: string;
}

export function withPeriod(command: Command): Command {
  return command
    .option('--from-time <moment>', 'only from a date on, such as 3-04-12, or a time in seconds')
    .option('--to-time <moment>', 'only up to a time, or to the end of a date');
}

export async function periodOf({ fromTime, toTime }: PeriodOptions, view: WorldView): Promise<Period> {
  const almanac = await almanacOf(view.calendar);
  return {
    fromTime: fromTime === undefined ? undefined : almanac.time(fromTime),
    toTime: toTime === undefined ? undefined : almanac.end(toTime),
  };
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  leyline ${line}`).join('\n')}`;
}
