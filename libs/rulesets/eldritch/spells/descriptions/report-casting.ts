import { clamp, secondsIn, type Calendar } from '@leyline/kernel/public';
import { asDice, countAt, rollAmount, type Period, type Roll } from '@leyline/mechanics';
import { deedIn, type Deed } from '../doing/deeds.js';
import type { Form } from '../doing/doing.js';
import type { Duration, Save, Sense } from '../doing/terms.js';
import type { Spell } from '../spell.js';
import {
  DIMENSIONS,
  type Area,
  type DescribedSave,
  type Dimension,
  type Figure,
  type Range,
} from './description.js';
import { partsIn } from './entries.js';
import { figuresOf } from './figures.js';
import { hitPointsReport, rollAtCasting, type Blows } from './hit-points.js';
import { illusionReport } from './illusion.js';
import type { CastingReport, HitPointsReport } from './report.js';
import {
  amountInWords,
  areaInWords,
  durationInWords,
  rangeInWords,
  saveInWords,
  undescribedInWords,
} from './wording.js';

/** The purposes of a spell's dice, each with its largest die. */
export const SPELL_ROLLS = {
  damage: { title: 'Damage', sides: 100 },
  healing: { title: 'Healing', sides: 100 },
  duration: { title: 'Duration', sides: 100, rare: true },
  effect: { title: 'Spell’s effect', sides: 100 },
} as const;
export type SpellRoll = keyof typeof SPELL_ROLLS;

/** Nothing grows past this level, which bounds the dice of a casting. */
export const HIGHEST_EFFECT_LEVEL = 30;

const FEET_IN_A_MILE = 5280;

interface Circumstances {
  readonly spell: Spell;
  readonly form: Form;
  readonly reversed: boolean;
  /** The effect level. */
  readonly level: number;
  readonly calendar: Calendar;
  /** For an illusion: the senses that the real thing would have. Any that the spell provides do not count. */
  readonly missingSenses?: readonly Sense[];
  /** What the caster's skill and the number of subjects add to a save. */
  readonly saveBonus: (save: Save) => number;
}

function rollPeriod({ amount, unit }: Period, level: number, calendar: Calendar, roll: Roll) {
  const rolled = Math.max(0, rollAmount(amount, { level }, roll));
  return { amount: rolled, unit, seconds: secondsIn({ [`${unit}s`]: rolled }, calendar) };
}

function rangeAt(range: Range, level: number): CastingReport['range'] {
  if (typeof range === 'string') return { text: range, feet: range === 'special' ? null : 0 };
  if (typeof range === 'object' && 'miles' in range) {
    const miles = countAt(range.miles, { level });
    return { text: rangeInWords({ miles }), feet: miles * FEET_IN_A_MILE };
  }
  const feet = countAt(typeof range === 'number' ? range : range.feet, { level });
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
    if (count !== undefined) fixed[dimension] = countAt(count, { level });
  }
  return { text: areaInWords(fixed), ...fixed };
}

function saveWith(save: DescribedSave, bonus: number): CastingReport['save'] {
  const modifier = (save.modifier ?? 0) + bonus;
  return { text: saveInWords({ ...save, modifier }), versus: save.versus, success: save.success, modifier };
}

function figureAt(name: string, figure: Figure, level: number, roll: Roll): CastingReport['figures'][number] {
  if (typeof figure === 'object' && 'timesLevelSquared' in figure)
    return { name, value: figure.timesLevelSquared * level ** 2, dice: null };
  const isLater = typeof figure === 'object' && 'later' in figure;
  const amount = isLater ? figure.later : figure;
  const dice = asDice(amount).count === 0 ? null : amountInWords(amount, level);
  return { name, value: isLater && dice ? null : rollAmount(amount, { level }, roll), dice };
}

/** Works out a casting at its effect level. `rolled` holds the dice of the deeds that the report speaks of. */
export function reportCasting(
  circumstances: Circumstances,
  roll: (purpose: SpellRoll, sides: number) => number,
): { report: CastingReport; rolled: ReadonlyMap<Deed, Blows | undefined> } {
  const { spell, form, reversed, calendar } = circumstances;
  const { option, save, deeds } = form;
  const level = clamp(circumstances.level, 1, HIGHEST_EFFECT_LEVEL);
  const rollFor = (purpose: SpellRoll) => (sides: number) => roll(purpose, sides);
  const told = partsIn(spell.id, reversed, option);
  const illusion = illusionReport(spell, form, circumstances.missingSenses);
  const rolled = new Map<Deed, Blows | undefined>();

  function hitPoints(kind: 'harm' | 'heal', purpose: SpellRoll): HitPointsReport | null {
    const deed = deedIn(deeds, kind);
    if (!deed) return null;
    rolled.set(deed, rollAtCasting(deed, level, rollFor(purpose)));
    return hitPointsReport(deed, rolled.get(deed), level, save !== undefined);
  }

  const targets = form.targets === undefined ? null : rollAmount(form.targets, { level }, rollFor('effect'));
  const figures = figuresOf({ quota: form.quota, figures: told.figures, effects: deeds });
  const report: CastingReport = {
    name: form.name ?? spell.name,
    described: told.summary !== undefined,
    summary: told.summary ?? undescribedInWords(spell),
    level,
    reversed,
    option,
    range: told.range === undefined ? null : rangeAt(told.range, level),
    damage: hitPoints('harm', 'damage'),
    duration: form.duration ? durationAt(form.duration, level, calendar, rollFor('duration')) : null,
    area: told.area ? areaAt(told.area, level) : null,
    save: save
      ? saveWith({ ...told.save, ...save }, (illusion?.saveBonus ?? 0) + circumstances.saveBonus(save))
      : null,
    attackThrow: told.attackThrow ?? false,
    targets: targets && Math.max(0, targets),
    healing: hitPoints('heal', 'healing'),
    figures: Object.entries(figures).map(([name, figure]) =>
      figureAt(name, figure, level, rollFor('effect')),
    ),
    illusion,
  };
  return { report, rolled };
}
