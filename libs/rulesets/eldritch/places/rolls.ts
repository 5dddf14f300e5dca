import { LARGEST_SPAN_DIE } from './tables.js';

/** The dice of any command that may leave a corpse in a worse sinkhole than it has known. */
export const CORPSE_ROLLS = { rising: 100, risingTime: LARGEST_SPAN_DIE };

/** The dice of any command that may leave an elemental place empty. */
export const INCURSION_ROLLS = { incursion: 100, incursionDays: LARGEST_SPAN_DIE };

export const PLACE_ROLLS = { ...CORPSE_ROLLS, ...INCURSION_ROLLS };
