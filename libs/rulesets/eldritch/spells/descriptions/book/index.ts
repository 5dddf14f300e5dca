import type { Description } from '../description.js';
import { AFFLICTIONS } from './afflictions.js';
import { BLASTS } from './blasts.js';
import { CALLS } from './calls.js';
import { DETECTIONS } from './detections.js';
import { ENCHANTMENTS } from './enchantments.js';
import { HEALING } from './healing.js';
import { ILLUSIONS, LIGHTS } from './illusions.js';
import { NECROMANCY } from './necromancy.js';
import { PROTECTIONS } from './protections.js';
import { RITUALS } from './rituals.js';
import { SHAPINGS } from './shapings.js';
import { SUMMONINGS } from './summonings.js';
import { TRANSMOGRIFICATIONS } from './transmogrifications.js';

/**
 * Every spell that the chapter describes. Ranges, durations and sub-tables come from the Heroic Fantasy Handbook
 * SRD (`HANDBOOK_SRD`). Where a duration there is only "special", it is what the description says.
 */
export const DESCRIPTIONS: ReadonlyMap<string, Description> = new Map(
  [
    AFFLICTIONS,
    BLASTS,
    CALLS,
    DETECTIONS,
    ENCHANTMENTS,
    HEALING,
    ILLUSIONS,
    LIGHTS,
    NECROMANCY,
    PROTECTIONS,
    RITUALS,
    SHAPINGS,
    SUMMONINGS,
    TRANSMOGRIFICATIONS,
  ].flatMap((descriptions) => Object.entries(descriptions)),
);

export { OF_OTHER_BOOKS } from './other-books.js';
