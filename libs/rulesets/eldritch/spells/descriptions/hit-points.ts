import { range } from '@leyline/kernel';
import { amountAt, countAt, rollAmount, type Amount } from './amount.js';
import type { HitPoints, Save } from './description.js';
import type { HitPointsReport } from './report.js';
import { hitPointsInWords } from './wording.js';

/** What some spells need to know of one on whom they are cast. */
export interface Subject {
  readonly level: number;
  readonly healingRate: { readonly count: number; readonly sides: number; readonly plus?: number };
}

export interface Occasion {
  readonly level: number;
  readonly save: Save | undefined;
  readonly subjects: readonly Subject[];
  readonly roll: (sides: number) => number;
}

function afterSave(points: number, { onSave }: HitPoints, { save, level, roll }: Occasion): number | null {
  if (!save) return null;
  if (onSave !== undefined) return rollAmount(onSave, level, roll);
  if (save.success === 'halves') return Math.floor(points / 2);
  return save.success === 'negates' ? 0 : points;
}

/** With no subject, an amount that rests on the subject's sheet is left as a formula. */
export function rollHitPoints(
  hitPoints: HitPoints,
  occasion: Occasion,
  damage: HitPointsReport | null = null,
): HitPointsReport {
  const { amount, strikes = 1, plusSubjectLevel } = hitPoints;
  const { level, subjects, roll } = occasion;
  const rolled = (dice: Amount, plus = 0) => {
    const points = rollAmount(dice, level, roll) + plus;
    return { points, onSave: afterSave(points, hitPoints, occasion) };
  };

  if (typeof amount === 'object' && 'timesDamage' in amount) {
    const amounts = (damage?.amounts ?? []).map(({ points, onSave }) => ({
      points: points * amount.timesDamage,
      onSave: onSave === null ? null : onSave * amount.timesDamage,
    }));
    return { formula: hitPointsInWords(hitPoints), amounts };
  }
  if (typeof amount === 'object' && 'daysOfRest' in amount) {
    const amounts = subjects.map(({ healingRate: { count, sides, plus = 0 } }) =>
      rolled({ count: count * amount.daysOfRest, sides }, plus * amount.daysOfRest),
    );
    return { formula: hitPointsInWords(hitPoints), amounts };
  }
  return {
    formula: hitPointsInWords({ ...hitPoints, amount: amountAt(amount, level) }),
    amounts: plusSubjectLevel
      ? subjects.map((subject) => rolled(amount, subject.level))
      : range(1, countAt(strikes, level)).map(() => rolled(amount)),
  };
}
