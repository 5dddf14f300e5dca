import { counted, listed, range, secondsIn, type Calendar } from '@leyline/kernel';

/** `base`, and `each` more for every whole `every` levels past level `above`. Never below 0. */
interface PerLevel {
  readonly each: number;
  readonly base: number;
  readonly every: number;
  readonly above: number;
}

/** `base`, and one more at each of `levels`. The last of them is the cap. */
interface Stepped {
  readonly base: number;
  readonly levels: readonly number[];
}

/** A whole number, fixed or scaled by the caster's level. */
export type Count = number | PerLevel | Stepped | { readonly timesLevelSquared: number };

/** (`count` dice of `sides` + `plus`) × `times`. */
export interface Dice<N extends Count = Count> {
  readonly count: N;
  readonly sides: number;
  readonly plus?: N;
  readonly times?: number;
}

type DiceText = `${number}d${number}` | `${number}d${number}+${number}`;

export type Amount = Count | Dice | DiceText;

export interface Period {
  readonly amount: Amount;
  readonly unit: 'round' | 'turn' | 'hour' | 'day' | 'week' | 'month';
}

export function perLevel(each: number, { base = 0, every = 1, above = 0 } = {}): Count {
  return { each, base, every, above };
}

export function stepped(base: number, levels: readonly number[]): Count {
  return { base, levels };
}

export const LEVEL = perLevel(1);

const periodOf =
  (unit: Period['unit']) =>
  (amount: Amount): Period => ({ amount, unit });

export const rounds = periodOf('round');
export const turns = periodOf('turn');
export const hours = periodOf('hour');
export const days = periodOf('day');
export const weeks = periodOf('week');
export const months = periodOf('month');

export function countAt(count: Count, level: number): number {
  if (typeof count === 'number') return count;
  if ('levels' in count) return count.base + count.levels.filter((step) => step <= level).length;
  if ('timesLevelSquared' in count) return count.timesLevelSquared * level ** 2;
  const steps = Math.floor(Math.max(0, level - count.above) / count.every);
  return Math.max(0, count.base + count.each * steps);
}

function parsed(amount: Amount): Count | Dice {
  if (typeof amount !== 'string') return amount;
  const [count = 0, sides = 0, plus = 0] = amount.split(/[d+]/).map(Number);
  return { count, sides, plus };
}

function isDice(amount: Count | Dice): amount is Dice {
  return typeof amount === 'object' && 'sides' in amount;
}

/** With its scaling worked out, and only its dice left to roll. */
export function amountAt(amount: Amount, level: number): number | Dice<number> {
  const read = parsed(amount);
  if (!isDice(read)) return countAt(read, level);
  return { ...read, count: countAt(read.count, level), plus: countAt(read.plus ?? 0, level) };
}

export function rollAmount(amount: Amount, level: number, roll: (sides: number) => number): number {
  const fixed = amountAt(amount, level);
  if (typeof fixed === 'number') return fixed;
  const { count, sides, plus = 0, times = 1 } = fixed;
  return range(1, count).reduce((sum) => sum + roll(sides), plus) * times;
}

export interface RolledPeriod extends Period {
  readonly amount: number;
  readonly seconds: number;
}

export function rollPeriod(
  period: Period,
  level: number,
  calendar: Calendar,
  roll: (sides: number) => number,
): RolledPeriod {
  const amount = rollAmount(period.amount, level, roll);
  return { amount, unit: period.unit, seconds: secondsIn({ [`${period.unit}s`]: amount }, calendar) };
}

/** "6 turns + 1 turn per level", where `named` puts the unit to each number. */
export function countInWords(count: Count, named: (value: number) => string = String): string {
  if (typeof count === 'number') return named(count);
  if ('timesLevelSquared' in count) return `${named(count.timesLevelSquared)} × level squared`;
  if ('levels' in count) {
    const levels = `${count.levels.length === 1 ? 'level' : 'levels'} ${listed(count.levels.map(String))}`;
    return `${named(count.base)}, +1 at ${levels}`;
  }
  const { base, each, every, above } = count;
  const start = base === 0 ? '' : `${named(base)} ${each < 0 ? '-' : '+'} `;
  const step = every === 1 ? 'level' : `${every} levels`;
  return `${start}${named(Math.abs(each))} per ${step}${above === 0 ? '' : ` above ${above}`}`;
}

export function amountInWords(amount: Amount): string {
  const read = parsed(amount);
  if (!isDice(read)) return countInWords(read);
  const { count, sides, plus = 0, times = 1 } = read;
  const dice = countInWords(count, (value) => `${value}d${sides}`);
  const sum = plus === 0 ? dice : `${dice} + ${countInWords(plus)}`;
  return times === 1 ? sum : `(${sum}) × ${times}`;
}

export function periodInWords({ amount, unit }: Period): string {
  const read = parsed(amount);
  return isDice(read) ? `${amountInWords(read)} ${unit}s` : countInWords(read, (n) => counted(n, unit));
}
