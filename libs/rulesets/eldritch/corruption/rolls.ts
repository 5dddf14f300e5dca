import { MADNESS_ROLLS } from '../madness/forecast.js';
import { WEAKNESS_DIE } from './weakness-table.js';

export const MUTATION_DIE = 10;

/** The dice of any command that may bring a weakness. */
export const CORRUPTION_ROLLS = { weakness: WEAKNESS_DIE, mutation: MUTATION_DIE, ...MADNESS_ROLLS };
