import type { Dice, Measure } from '../measure.js';

export const fixed = (amount: number, unit: string): Measure => ({ unit, amount });
export const perPower = (amount: number, unit: string): Measure => ({ unit, amount, per: 'power' });
export const perLevel = (amount: number, unit: string): Measure => ({ unit, amount, per: 'level' });
export const feet = (amount: number) => fixed(amount, 'feet');
export const dice = (count: number, sides: number, per?: Dice['per']): Dice => ({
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

/** For the deed of a spell that its caster bears, whatever becomes of any target. */
export const ON_CASTER = { on: 'caster', save: 'either' } as const;
