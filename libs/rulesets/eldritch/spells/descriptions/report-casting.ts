import { clamp, type Calendar } from '@leyline/kernel';
import { amountAt, amountInWords, countAt, rollAmount, rollPeriod } from './amount.js';
import {
  DIMENSIONS,
  type Area,
  type Dimension,
  type Duration,
  type Figure,
  type Range,
  type Save,
  type Sense,
} from './description.js';
import { effectOf, type Form } from './effect.js';
import { rollHitPoints, type Subject } from './hit-points.js';
import { illusionReport } from './illusion.js';
import type { CastingReport } from './report.js';
import {
  areaInWords,
  durationInWords,
  isLater,
  rangeInWords,
  saveInWords,
  undescribedInWords,
} from './wording.js';

/** The purposes of a report's dice, each with its largest die. */
export const SPELL_ROLLS = { damage: 12, healing: 12, duration: 4, effect: 6 } as const;
export type SpellRoll = keyof typeof SPELL_ROLLS;

/** Nothing grows past this level, which bounds the dice of a casting. */
export const HIGHEST_EFFECT_LEVEL = 30;

const FEET_IN_A_MILE = 5280;

export interface Casting extends Form {
  /** The effect level. */
  readonly level: number;
  readonly calendar: Calendar;
  /** For the cures and their like. Those past the spell's number of targets are left out. */
  readonly subjects?: readonly Subject[];
  /** For an illusion: the senses that the real thing would have. Any that the spell provides do not count. */
  readonly missingSenses?: readonly Sense[];
  /** What the caster's skill takes from a save of that kind. */
  readonly savePenalty?: (versus: Save['versus']) => number;
}

type Roll = (sides: number) => number;

function rangeAt(range: Range, level: number): CastingReport['range'] {
  if (typeof range === 'string') return { text: range, feet: range === 'special' ? null : 0 };
  if (typeof range === 'object' && 'miles' in range) {
    const miles = countAt(range.miles, level);
    return { text: rangeInWords({ miles }), feet: miles * FEET_IN_A_MILE };
  }
  const feet = countAt(typeof range === 'number' ? range : range.feet, level);
  return { text: rangeInWords(feet), feet };
}

function durationAt(
  duration: Duration,
  level: number,
  calendar: Calendar,
  roll: Roll,
): CastingReport['duration'] {
  if (typeof duration === 'string') {
    const seconds = duration === 'instantaneous' ? 0 : null;
    return { text: duration, seconds, concentration: duration === 'concentration' };
  }
  if ('unit' in duration) {
    const period = rollPeriod(duration, level, calendar, roll);
    return { text: durationInWords(period), seconds: period.seconds, concentration: false };
  }
  const longest = duration.atMost && rollPeriod(duration.atMost, level, calendar, roll);
  return {
    text: durationInWords({ ...duration, atMost: longest }),
    seconds: longest?.seconds ?? null,
    concentration: duration.concentration ?? false,
  };
}

function areaAt(area: Area, level: number): CastingReport['area'] {
  const fixed: Pick<Area, 'shape'> & Partial<Record<Dimension, number>> = { shape: area.shape };
  for (const dimension of DIMENSIONS) {
    const count = area[dimension];
    if (count !== undefined) fixed[dimension] = countAt(count, level);
  }
  return { text: areaInWords(fixed), ...fixed };
}

function saveWith(save: Save, bonus: number): CastingReport['save'] {
  const modifier = (save.modifier ?? 0) + bonus;
  return { text: saveInWords({ ...save, modifier }), versus: save.versus, success: save.success, modifier };
}

function figureAt(name: string, figure: Figure, level: number, roll: Roll): CastingReport['figures'][number] {
  const amount = amountAt(isLater(figure) ? figure.later : figure, level);
  if (typeof amount === 'number') return { name, value: amount, dice: null };
  return {
    name,
    value: isLater(figure) ? null : rollAmount(amount, level, roll),
    dice: amountInWords(amount),
  };
}

/** What a successful casting does, worked out at its effect level. Check its form with `formIssues` first. */
export function reportCasting(
  casting: Casting,
  roll: (purpose: SpellRoll, sides: number) => number,
): CastingReport {
  const { spell, calendar, subjects = [], reversed = false } = casting;
  const level = clamp(casting.level, 1, HIGHEST_EFFECT_LEVEL);
  const rollFor = (purpose: SpellRoll) => (sides: number) => roll(purpose, sides);

  const effect = effectOf(casting);
  const illusion = illusionReport(casting, effect, casting.missingSenses);
  const targets = effect?.targets === undefined ? null : rollAmount(effect.targets, level, rollFor('effect'));
  const occasion = { level, save: effect?.save, subjects: subjects.slice(0, targets ?? undefined) };
  const damage = effect?.damage
    ? rollHitPoints(effect.damage, { ...occasion, roll: rollFor('damage') })
    : null;

  return {
    name: effect?.name ?? spell.name,
    described: effect !== undefined,
    summary: effect?.summary ?? undescribedInWords(spell),
    level,
    reversed,
    option: effect?.option ?? null,
    range: effect ? rangeAt(effect.range, level) : null,
    duration: effect ? durationAt(effect.duration, level, calendar, rollFor('duration')) : null,
    area: effect?.area ? areaAt(effect.area, level) : null,
    save: effect?.save
      ? saveWith(effect.save, (illusion?.saveBonus ?? 0) - (casting.savePenalty?.(effect.save.versus) ?? 0))
      : null,
    attackThrow: effect?.attackThrow ?? false,
    targets,
    damage,
    healing: effect?.healing
      ? rollHitPoints(effect.healing, { ...occasion, roll: rollFor('healing') }, damage)
      : null,
    figures: Object.entries(effect?.figures ?? {}).map(([name, figure]) =>
      figureAt(name, figure, level, rollFor('effect')),
    ),
    illusion,
  };
}
