// Numbers as people type them, which includes every way in which the console prints one.
import type { Schema } from '@leyline/client';
import { figure } from '../schema/words.js';

/** A blank has neither. */
export interface Reading<Value> {
  readonly value?: Value;
  readonly fault?: string;
}

const NUMBER_AND_UNIT = /^([+-]?) ?([\d.,]*\d\.?)? ?(.*)$/;
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const UNGROUPED = /^(\d+\.?\d*|\.\d+)$/;
/** As much of the world writes a thousand. */
const GROUPED_BY_POINTS = /^[1-9]\d{0,2}(\.\d{3})+$/;
/** Longer ones depend on the calendar. */
const SECONDS_IN = new Map(Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 }));

const isShare = (unit?: string) => unit === 'fraction' || unit === 'chance';
const singular = (unit: string) =>
  unit
    .toLowerCase()
    .replace(/feet$/, 'foot')
    .replace(/(?<=ch)es$|s$/, '');

/** What stands after the box of a number. */
export function symbolOf({ 'x-unit': unit }: Schema): string | undefined {
  if (unit === 'percent') return '%';
  return isShare(unit) || unit === 'modifier' || unit === 'moment' || unit === 'span' ? undefined : unit;
}

function readDigits(digits: string, isWhole: boolean): Reading<number> {
  const joined = Number(digits.replace(/[.,]/g, ''));
  const twoWays = (fraction: string) => ({
    fault: `“${digits}” could mean ${fraction} or ${figure(joined)}. Type the one that you mean.`,
  });
  if (isWhole && GROUPED_BY_POINTS.test(digits) && UNGROUPED.test(digits))
    return twoWays(String(Number(digits)));
  if (/^\d+,\d+$/.test(digits) && !GROUPED.test(digits))
    return twoWays(String(Number(digits.replace(',', '.'))));
  if (GROUPED.test(digits) || UNGROUPED.test(digits)) return { value: Number(digits.replaceAll(',', '')) };
  return { fault: `“${digits}” is not a number. Write one as in 12,500 or 2.5.` };
}

function readSpan(text: string): Reading<number> {
  let value = 0;
  for (const part of text.split(/(?<=[a-z]),? /i)) {
    const [, digits = '', unit = ''] = /^([\d.,]+) ?([a-z]+)$/i.exec(part) ?? [];
    const length = SECONDS_IN.get(singular(unit));
    if (length === undefined)
      return { fault: 'Give it in days, hours, minutes or seconds, as in “1 hour, 30 minutes”.' };
    const amount = readDigits(digits, true);
    if (amount.value === undefined) return amount;
    value += amount.value * length;
  }
  return { value: Math.round(value) };
}

export function readNumber(typed: string, schema: Schema): Reading<number> {
  const text = typed.replace(/[−–]/g, '-').replace(/\s+/g, ' ').trim();
  const { type, 'x-unit': own } = schema;
  if (text === '') return {};
  if (own === 'span') return readSpan(text);
  const [, sign, digits, unit = ''] = NUMBER_AND_UNIT.exec(text) ?? [];
  const isPercent = isShare(own) && unit === '%';
  const symbol = symbolOf(schema);
  if (digits === undefined || /\d/.test(unit)) return { fault: `“${typed.trim()}” is not a number.` };
  if (unit !== '' && !isPercent && singular(unit) !== singular(symbol ?? '#'))
    return {
      fault: symbol ? `Give it in ${symbol}, not in “${unit}”.` : `Give the number alone, without “${unit}”.`,
    };
  const { value, fault } = readDigits(digits, type === 'integer');
  if (value === undefined) return { fault };
  if (isShare(own) && !isPercent && value > (schema.maximum ?? Infinity))
    return { fault: `Write a share with its sign, as in ${figure(value)}%.` };
  const size = isPercent ? Number((value / 100).toPrecision(15)) : value;
  return { value: sign === '-' && size !== 0 ? -size : size };
}

/** A comma parts two numbers, unless it can only be that of a thousand. */
function readRun(run: string, each: Schema): Reading<number>[] {
  const parts = run.split(',').filter(Boolean);
  const whole = GROUPED.test(run) ? Number(parts.join('')) : undefined;
  if (whole !== undefined && parts.some((part) => part.startsWith('0'))) return [{ value: whole }];
  if (whole !== undefined && whole <= (each.maximum ?? Infinity))
    return [{ fault: `“${run}” could be one number or several. Type ${whole}, or ${parts.join(' ')}.` }];
  return parts.map((part) => readNumber(part, each));
}

/** Several in one box, such as dice. */
export function readNumbers(typed: string, each: Schema): Reading<number[]> {
  const runs = typed.split(/,?\s+/).filter(Boolean);
  const readings = runs.flatMap((run) => readRun(run, each));
  const fault = readings.find((reading) => reading.fault !== undefined)?.fault;
  return fault === undefined ? { value: readings.flatMap(({ value }) => value ?? []) } : { fault };
}

/** What `readNumber` reads as exactly this. */
export function writeNumber(number: number, { 'x-unit': unit }: Schema): string {
  if (unit !== 'span') return String(number);
  const [name, length] = [...SECONDS_IN].find(([, each]) => number % each === 0) ?? ['second', 1];
  return `${figure(number / length)} ${name}${number === length ? '' : 's'}`;
}
