import { deedIn } from '../doing/deeds.js';
import type { Figure, Parts } from './description.js';
import { QUOTA_FIGURES, tamperingFigure } from './report.js';

/** Those that the book tells, and those that the casting rolls for its terms and deeds. */
export function figuresOf({ quota, figures, effects }: Parts): Record<string, Figure> {
  const rows = deedIn(effects, 'raise')?.tampering ?? [];
  return {
    ...(quota && { [QUOTA_FIGURES[quota.of]]: quota.total }),
    ...figures,
    ...Object.fromEntries(rows.map((row) => [tamperingFigure(row), '1d6'])),
  };
}
