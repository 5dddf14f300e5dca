import type { Form } from '../doing/doing.js';
import { SENSES, type Sense } from '../doing/terms.js';
import type { Spell } from '../spell.js';
import type { CastingReport } from './report.js';

const BONUS_FOR_EACH_SENSE = 4;

/**
 * Ruling: unless the casting says which senses the real thing would have, every one that the spell lacks is
 * missed. What an illusion from another book lacks is unknown, so only those that the casting names are missed.
 */
export function illusionReport(
  { types }: Spell,
  { duration, save, illusion: provided }: Form,
  missed: readonly Sense[] | undefined,
): CastingReport['illusion'] {
  const isStated = (duration ?? save) !== undefined;
  if (isStated ? save?.success !== 'disbelieves' : !types.includes('illusion')) return null;
  const wanted = missed ?? (provided ? SENSES : []);
  const missingSenses = SENSES.filter((sense) => wanted.includes(sense) && !provided?.includes(sense));
  return { missingSenses, saveBonus: missingSenses.length * BONUS_FOR_EACH_SENSE };
}
