import type { Aggregate, Reaction, RuleContext } from '@leyline/kernel/public';
import type { Chapter } from './chapter.js';
import { findingBodies, followingBodies, markingTheRisen } from './corpses/bodies.js';
import { cremateDead, leaveCorpse, removeCorpses } from './corpses/commands.js';
import { corpseTimer, rerollCorpses, reviewCorpses } from './corpses/rising.js';
import { destroyAltar, destroyShrines, erectAltar, erectShrine, smashAltar } from './places/altars.js';
import { abatementTimer } from './places/cleansing/abatements.js';
import { cleansingReducers } from './places/cleansing/events.js';
import { declareSpellOnPlace, sprinkleWater } from './places/cleansing/judges-word.js';
import { createPlace, decreePower } from './places/create-place.js';
import { driveOffCreatures, interDead, occupyPlace, settleCreatures } from './places/dead-and-dwellers.js';
import { PlaceHidden, PlaceRevealed } from './places/events.js';
import { bodyTags, numberedCorpses } from './places/hauntings/bodies.js';
import { hauntingReducers } from './places/hauntings/events.js';
import {
  arrivalTimer,
  departureTimer,
  rerollIncursions,
  reviewIncursions,
} from './places/hauntings/incursions.js';
import { Place } from './places/place.js';
import { PLACE_NAMES, PLACES_OF_POWER } from './places/power.js';
import { placeReducers } from './places/reducers.js';
import { reviewSources, yearlyRolls } from './places/sources.js';
import { ABATEMENTS, CORPSE_RISING, INCURSIONS, LAIR_REQUIREMENTS, PLACE_SIZES } from './places/tables.js';
import { revealPlace, updatePlace } from './places/update-place.js';
import { placeCollection } from './places/view.js';
import { changersOfPlace } from './reach.js';
import { empowerLair } from './research/lair/empower-lair.js';
import { creaturesArriving, strangerArriving } from './research/lair/strangers.js';
import { powerTags } from './residence/amendments.js';
import { pauseExposure, resumeExposure } from './residence/pause-exposure.js';
import { leavePlace, reside, resideInPinnacle, resideInSinkhole } from './residence/reside.js';
import { exposingResidents, vacating } from './residence/residents.js';
import { banePlace, blessPlace } from './rites/bless-place.js';
import { dispelPlace } from './rites/dispel-place.js';

/** Each follows every event of a place. They read it afresh, since one's events come before the next one's turn. */
const reviewing = (review: (id: string, world: RuleContext) => void): Reaction<Place> => ({
  react: ({ after }, world) => review(after.id, world),
});

const placeAggregate: Aggregate<Place> = {
  kind: Place,
  audience: {
    readers: 'everyone',
    hidden: ({ hidden }) => hidden,
    hiddenOrRevealedBy: [PlaceHidden, PlaceRevealed],
  },
  reducers: [...placeReducers, ...cleansingReducers, ...hauntingReducers],
  reactions: [
    reviewing(reviewSources),
    exposingResidents,
    findingBodies,
    markingTheRisen,
    reviewing(reviewCorpses),
    reviewing(reviewIncursions),
    creaturesArriving,
  ],
  // A blessing ends before a corpse that waits on it rises.
  timers: [...yearlyRolls, abatementTimer, corpseTimer, departureTimer, arrivalTimer],
  tags: (place) => [...bodyTags(place), ...powerTags(place)],
  numbered: numberedCorpses,
  changedBy: changersOfPlace,
  reroll(place, world) {
    rerollCorpses(place, world);
    rerollIncursions(place, world);
  },
  collection: placeCollection,
};

/** Places stand below the sheet, and residence, corpses, rites and lairs above it. Here they meet. */
export const places: Chapter = {
  aggregates: [placeAggregate],
  reactions: [vacating, followingBodies, strangerArriving],
  commands: [
    createPlace,
    updatePlace,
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
