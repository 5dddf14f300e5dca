import { clamp, range } from '@leyline/kernel/public';
import { countAt, rollDice, sumOf, type Amount, type Roll, type Rolled } from '@leyline/mechanics';
import type { DeedOf } from '../doing/deeds.js';
import type { HitPointsReport } from './report.js';
import { hitPointsInWords } from './wording.js';

const MOST_STRIKES = 30;

type Points = DeedOf<'harm' | 'heal'>;

/** The dice of a deed of harm or healing, for each of its strikes. */
export type Blows = { readonly full: Rolled; readonly onSave?: Rolled }[];

/** `amount` is the deed's, or what the subject's sheet makes of it. */
export function blowsOf(deed: Points, amount: Amount, level: number, roll: Roll): Blows {
  const { strikes = 1, onSave } = deed.kind === 'harm' ? deed : {};
  return range(1, clamp(countAt(strikes, { level }), 0, MOST_STRIKES)).map(() => ({
    full: rollDice(amount, { level }, roll),
    ...(onSave !== undefined && { onSave: rollDice(onSave, { level }, roll) }),
  }));
}

/** Whether an amount is the same for every subject, and so can be rolled at the casting. */
export function isPlain(amount: Points['amount']): amount is Amount {
  return (
    typeof amount !== 'object' ||
    !('daysOfRest' in amount || 'timesDamage' in amount || 'rolledCount' in amount)
  );
}

/** Undefined for an amount that waits on the subjects. */
export function rollAtCasting(deed: Points, level: number, roll: Roll): Blows | undefined {
  const { amount, plusSubjectLevel } = deed;
  return isPlain(amount) && !plusSubjectLevel ? blowsOf(deed, amount, level, roll) : undefined;
}

function afterSave(deed: Points, { full, onSave }: Blows[number]): number {
  if (onSave) return sumOf(onSave);
  if (deed.kind === 'harm' && deed.halvedBySave) return Math.floor(sumOf(full) / 2);
  return (deed.save ?? 'failed') === 'failed' ? 0 : sumOf(full);
}

export function hitPointsReport(
  deed: Points,
  blows: Blows | undefined,
  level: number,
  hasSave: boolean,
): HitPointsReport {
  return {
    formula: hitPointsInWords(deed, level),
    amounts: (blows ?? []).map((blow) => ({
      points: sumOf(blow.full),
      onSave: hasSave ? afterSave(deed, blow) : null,
    })),
  };
}
