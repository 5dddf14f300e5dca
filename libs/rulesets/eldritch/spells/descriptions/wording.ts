import { capitalized, counted, signed } from '@leyline/kernel';
import { amountInWords, countInWords, periodInWords, type Count } from './amount.js';
import {
  DIMENSIONS,
  type Area,
  type Dimension,
  type Duration,
  type Figure,
  type HitPoints,
  type Range,
  type Save,
} from './description.js';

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

const SUCCESS_WORDS: Record<Save['success'], string> = {
  negates: 'negates it',
  halves: 'halves the damage',
  lessens: 'lessens the damage',
  partial: 'avoids part of it',
  disbelieves: 'sees through it',
};

export function saveInWords({ versus, success, modifier = 0, situational = {}, note }: Save): string {
  const kind = capitalized(versus);
  const others = Object.entries(situational).map(([when, value]) => `; ${signed(value)} ${when}`);
  const save = `A save versus ${kind}${modifier === 0 ? '' : ` at ${signed(modifier)}`}`;
  return `${save} ${SUCCESS_WORDS[success]}${others.join('')}.${note ? ` ${note}` : ''}`;
}

function pointsInWords(amount: HitPoints['amount']): string {
  if (typeof amount !== 'object') return amountInWords(amount);
  if ('daysOfRest' in amount) return `${amount.daysOfRest} × the subject’s base healing rate`;
  return 'timesDamage' in amount ? `${amount.timesDamage} × the damage` : amountInWords(amount);
}

export function hitPointsInWords({
  amount,
  plusSubjectLevel,
  strikes,
  onSave,
  eachRound,
  temporary,
}: HitPoints): string {
  return [
    pointsInWords(amount),
    plusSubjectLevel && ' + the subject’s level',
    temporary && ', temporary',
    strikes !== undefined && ' for each strike',
    eachRound && ' each round',
    onSave !== undefined && `, or ${amountInWords(onSave)} after a save`,
  ]
    .filter(Boolean)
    .join('');
}

export function isLater(figure: Figure): figure is Extract<Figure, { later: unknown }> {
  return typeof figure === 'object' && 'later' in figure;
}

export function figureInWords(figure: Figure): string {
  return amountInWords(isLater(figure) ? figure.later : figure);
}

export function undescribedInWords({ listed }: { readonly listed: boolean }): string {
  return listed
    ? 'Its effect is in another book.'
    : 'It is this world’s own, and the Judge gives its effect.';
}
