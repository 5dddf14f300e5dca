import { SENSES, type Effect, type Sense } from './description.js';
import type { Form } from './effect.js';
import type { CastingReport } from './report.js';

const BONUS_FOR_EACH_SENSE = 4;

/** Described in another book, but the chapter's example tells what it provides. */
const SIGHT_ALONE = 'phantasmal-force';

/**
 * Ruling: unless the casting says which senses the real thing would have, every one that the spell lacks is
 * missed. What an illusion from another book lacks is unknown, so only those that the casting names are missed.
 */
export function illusionReport(
  { spell }: Form,
  effect: Effect | undefined,
  missed: readonly Sense[] | undefined,
): CastingReport['illusion'] {
  if (effect ? effect.save?.success !== 'disbelieves' : !spell.types.includes('illusion')) return null;
  const provided = effect?.illusion ?? (spell.id === SIGHT_ALONE ? [] : undefined);
  const wanted = missed ?? (provided ? SENSES : []);
  const missingSenses = SENSES.filter((sense) => wanted.includes(sense) && !provided?.includes(sense));
  return { missingSenses, saveBonus: missingSenses.length * BONUS_FOR_EACH_SENSE };
}
