import type { Chapter } from '../chapter.js';
import { placeAggregate } from './aggregate.js';
import { destroyAltar, erectAltar } from './altars.js';
import { createPlace, revealPlace } from './create-place.js';
import { interDead, settleCreatures } from './dead-and-dwellers.js';
import { PLACE_NAMES, PLACES_OF_POWER } from './power.js';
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
    reside,
    resideInSinkhole,
    resideInPinnacle,
    leavePlace,
    pauseExposure,
    resumeExposure,
  ],
  tables: [PLACES_OF_POWER, PLACE_NAMES],
};
