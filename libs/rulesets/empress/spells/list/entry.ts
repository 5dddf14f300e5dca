import type { Dice, Measure, Scale } from '../measure.js';
import type { SpellTerms } from '../spell.js';

type Stated = 'name' | 'summary' | 'range' | 'duration' | 'area';

/** A spell as the list writes it: its level comes from its page, and what it leaves out it does not have. */
export type Entry = Pick<SpellTerms, Stated> & Partial<Omit<SpellTerms, Stated | 'level'>>;

export const fixed = (amount: number, unit: string): Measure => ({ unit, amount });
export const perPower = (amount: number, unit: string): Measure => ({ unit, amount, per: 'power' });
export const perLevel = (amount: number, unit: string): Measure => ({ unit, amount, per: 'level' });
export const feet = (amount: number) => fixed(amount, 'feet');
export const dice = (count: number, sides: number, per?: Scale): Dice => ({
  count,
  sides,
  ...(per && { per }),
});

export const SELF: Measure = { unit: 'self' };
export const TOUCH: Measure = { unit: 'touch' };
export const SIGHT: Measure = { unit: 'sight' };
export const IMMEDIATE: Measure = { unit: 'immediate' };
export const INDEFINITE: Measure = { unit: 'indefinite' };
/** Until it is used, or something that the spell names ends it. */
export const UNTIL_ENDED: Measure = { unit: 'until ended' };
export const ONE_INDIVIDUAL = fixed(1, 'individuals');
export const ONE_OBJECT = fixed(1, 'objects');
