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
export const MADNESS_ROLLS = {
  madness: { title: 'Save against madness', sides: SAVE_DIE, rare: true },
  madnessHours: { title: 'Hours of madness', sides: HOURS_DIE, rare: true },
};

/** The dice of any command that may bring a weakness. */
export const CORRUPTION_ROLLS = {
  weakness: { title: 'Weakness table', sides: WEAKNESS_DIE, rare: true },
  mutation: { title: 'Mutation table', sides: MUTATION_DIE, rare: true },
  ...MADNESS_ROLLS,
};

/** The dice of any command that may end in a mishap, as one does that breaks off a ceremony. */
export const MISHAP_ROLLS = {
  mishap: { title: 'Throw against a mishap', sides: THROW_DIE, count: 1, rare: true },
  mishapTable: { title: 'Mishap table', sides: MISHAP_DIE, rare: true },
  mishapEffect: { title: 'Mishap’s effect', sides: LARGEST_DIE, rare: true },
  lostSpell: { title: 'Spell lost', sides: MOST_SPELLS, rare: true },
  save: { title: 'Saving throw', sides: SAVE_DIE, rare: true },
  absorb: { title: 'Damage absorbed', sides: 100, rare: true },
  mortalWound: { title: 'Mortal wound', sides: THROW_DIE, rare: true },
  ...CORRUPTION_ROLLS,
};
