import { THROW_DIE } from '../throws.js';

export const MOST_SPELLS = 1000;

/** The most sides that a table's notation can name. */
export const LARGEST_DIE = 99;
export const SAVE_DIE = 20;
export const HOURS_DIE = 10;
export const WEAKNESS_DIE = 10;
export const MUTATION_DIE = 10;
export const MISHAP_DIE = 10;

/** The dice of any command that may make a character Mad, or change a Mad one's save. */
export const MADNESS_ROLLS = { madness: SAVE_DIE, madnessHours: HOURS_DIE };

/** The dice of any command that may bring a weakness. */
export const CORRUPTION_ROLLS = { weakness: WEAKNESS_DIE, mutation: MUTATION_DIE, ...MADNESS_ROLLS };

/** The dice of any command that may end in a mishap, as one does that breaks off a ceremony. */
export const MISHAP_ROLLS = {
  mishap: THROW_DIE,
  mishapTable: MISHAP_DIE,
  mishapEffect: LARGEST_DIE,
  lostSpell: MOST_SPELLS,
  save: SAVE_DIE,
  absorb: 100,
  mortalWound: THROW_DIE,
  ...CORRUPTION_ROLLS,
};
