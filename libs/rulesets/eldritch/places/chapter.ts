import type { Chapter } from '../chapter.js';
import { placeAggregate } from './aggregate.js';
import { destroyAltar, erectAltar, smashAltar } from './altars.js';
import { banePlace, blessPlace } from './cleansing/bless-place.js';
import { dispelPlace } from './cleansing/dispel-place.js';
import { declareSpellOnPlace, sprinkleWater } from './cleansing/judges-word.js';
import { cremateDead, destroyShrines, erectShrine } from './cleansing/laying-to-rest.js';
import { createPlace, decreePower, revealPlace } from './create-place.js';
import { interDead, settleCreatures } from './dead-and-dwellers.js';
import { leaveCorpse, removeCorpses } from './hauntings/leave-corpse.js';
import { driveOffCreatures, occupyPlace } from './hauntings/occupants.js';
import { empowerLair } from './lair/empower-lair.js';
import { PLACE_NAMES, PLACES_OF_POWER } from './power.js';
import { ABATEMENTS, CORPSE_RISING, INCURSIONS, LAIR_REQUIREMENTS, PLACE_SIZES } from './tables.js';
import { pauseExposure, resumeExposure } from '../residence/pause-exposure.js';
import { leavePlace, reside, resideInPinnacle, resideInSinkhole } from '../residence/reside.js';

export const places: Chapter = {
  aggregates: [placeAggregate],
  commands: [
    createPlace,
    revealPlace,
    erectAltar,
    destroyAltar,
    interDead,
    settleCreatures,
    decreePower,
    smashAltar,
    blessPlace,
    banePlace,
    dispelPlace,
    sprinkleWater,
    declareSpellOnPlace,
    cremateDead,
    erectShrine,
    destroyShrines,
    leaveCorpse,
    removeCorpses,
    driveOffCreatures,
    occupyPlace,
    empowerLair,
    reside,
    resideInSinkhole,
    resideInPinnacle,
    leavePlace,
    pauseExposure,
    resumeExposure,
  ],
  tables: [
    PLACES_OF_POWER,
    PLACE_NAMES,
    PLACE_SIZES,
    ABATEMENTS,
    CORPSE_RISING,
    INCURSIONS,
    LAIR_REQUIREMENTS,
  ],
};
