import { capitalized, counted, listed, signed } from '@leyline/kernel/public';
import { asDice, countAt, type Amount, type Count, type Period } from '@leyline/mechanics';
import type { DeedOf } from '../doing/deeds.js';
import type { Duration } from '../doing/terms.js';
import type { Spell } from '../spell.js';
import { CATALOGUE } from './catalogue.js';
import {
  DIMENSIONS,
  type Area,
  type DescribedSave,
  type Dimension,
  type Figure,
  type Range,
} from './description.js';

/** "6 turns + 1 turn per level", where `named` puts the unit to each number. */
function countInWords(count: Count, named: (value: number) => string = String): string {
  if (typeof count === 'number') return named(count);
  if ('levels' in count) {
    const levels = `${count.levels.length === 1 ? 'level' : 'levels'} ${listed(count.levels.map(String))}`;
    return `${named(count.base)}, +1 at ${levels}`;
  }
  const { base = 0, each, every = 1, above = 0, upTo } = count;
  const start = base === 0 ? '' : `${named(base)} ${each < 0 ? '-' : '+'} `;
  const step = `${every === 1 ? 'level' : `${every} levels`}${above === 0 ? '' : ` above ${above}`}`;
  return `${start}${named(Math.abs(each))} per ${step}${upTo === undefined ? '' : `, up to ${named(upTo)}`}`;
}

/** Given a `level`, with its scaling worked out. */
export function amountInWords(amount: Amount, level?: number): string {
  const at = (count: Count) => (level === undefined ? count : countAt(count, { level }));
  const { count, sides, plus = 0, times = 1 } = asDice(amount);
  if (count === 0) return countInWords(at(plus));
  const dice = countInWords(at(count), (value) => `${value}d${sides}`);
  const sum = at(plus) === 0 ? dice : `${dice} + ${countInWords(at(plus))}`;
  return times === 1 ? sum : `(${sum}) × ${times}`;
}

function periodInWords({ amount, unit }: Period): string {
  const { count, plus = 0 } = asDice(amount);
  return count === 0
    ? countInWords(plus, (value) => counted(value, unit))
    : `${amountInWords(amount)} ${unit}s`;
}

const feet = (count: Count) => countInWords(count, (value) => counted(value, 'foot', 'feet'));

export function rangeInWords(range: Range): string {
  if (typeof range === 'string') return range;
  if (typeof range === 'number') return feet(range);
  return 'feet' in range ? feet(range.feet) : countInWords(range.miles, (value) => counted(value, 'mile'));
}

export function durationInWords(duration: Duration): string {
  if (typeof duration === 'string') return duration;
  if ('unit' in duration) return periodInWords(duration);
  return `until ${duration.until}${duration.atMost ? `, at most ${periodInWords(duration.atMost)}` : ''}`;
}

const DIMENSION_WORDS: Record<Dimension, (count: Count) => string> = {
  radius: (count) => `${feet(count)} in radius`,
  diameter: (count) => `${feet(count)} across`,
  length: (count) => `${feet(count)} long`,
  width: (count) => `${feet(count)} wide`,
  height: (count) => `${feet(count)} high`,
  squareFeet: (count) => `${countInWords(count)} square feet`,
  cubicFeet: (count) => `${countInWords(count)} cubic feet`,
};

export function areaInWords(area: Area): string {
  const sizes = DIMENSIONS.flatMap((dimension) => {
    const count = area[dimension];
    return count === undefined ? [] : DIMENSION_WORDS[dimension](count);
  }).join(', ');
  return area.shape === 'any' ? `up to ${sizes}` : `a ${area.shape} ${sizes}`;
}

const SUCCESS_WORDS: Record<DescribedSave['success'], string> = {
  negates: 'negates it',
  halves: 'halves the damage',
  lessens: 'lessens the damage',
  partial: 'avoids part of it',
  disbelieves: 'sees through it',
};

export function saveInWords({
  versus,
  success,
  modifier = 0,
  situational = {},
  note,
}: DescribedSave): string {
  const kind = capitalized(versus);
  const others = Object.entries(situational).map(([when, value]) => `; ${signed(value)} ${when}`);
  const save = `A save versus ${kind}${modifier === 0 ? '' : ` at ${signed(modifier)}`}`;
  return `${save} ${SUCCESS_WORDS[success]}${others.join('')}.${note ? ` ${note}` : ''}`;
}

type Points = DeedOf<'harm' | 'heal'>;

function pointsInWords({ amount }: Points, level?: number): string {
  if (typeof amount !== 'object') return amountInWords(amount, level);
  if ('rolledCount' in amount) return `(1d${amount.rolledCount})d${amount.sides}`;
  if ('daysOfRest' in amount) return `${amount.daysOfRest} × the subject’s base healing rate`;
  return 'timesDamage' in amount ? `${amount.timesDamage} × the damage` : amountInWords(amount, level);
}

export function hitPointsInWords(deed: Points, level?: number): string {
  const { strikes, eachRound, onSave } = deed.kind === 'harm' ? deed : {};
  return [
    pointsInWords(deed, level),
    deed.plusSubjectLevel && ' + the subject’s level',
    deed.kind === 'heal' && deed.temporary && ', temporary',
    strikes !== undefined && ' for each strike',
    eachRound && ' each round',
    onSave !== undefined && `, or ${amountInWords(onSave)} after a save`,
  ]
    .filter(Boolean)
    .join('');
}

export function figureInWords(figure: Figure): string {
  if (typeof figure !== 'object') return amountInWords(figure);
  if ('timesLevelSquared' in figure) return `${figure.timesLevelSquared} × level squared`;
  return amountInWords('later' in figure ? figure.later : figure);
}

export function undescribedInWords({ id, listed, effects }: Spell): string {
  if (listed) return CATALOGUE.has(id) ? 'Its effect is in another book.' : 'It comes with this ruleset.';
  return `It is this world’s own${effects.length > 0 ? '' : ', and the Judge gives its effect'}.`;
}
