import type { Aggregate } from '@leyline/kernel';
import { abatementTimer } from './cleansing/abatements.js';
import { cleansingReducers } from './cleansing/events.js';
import { PlaceRevealed } from './events.js';
import { corpseTimer } from './hauntings/corpses.js';
import { hauntingReducers } from './hauntings/events.js';
import { arrivalTimer, departureTimer } from './hauntings/incursions.js';
import { lairReducers } from './lair/events.js';
import { Place, PRESENCES } from './place.js';
import { placeReducers } from './reducers.js';
import { placeCollection } from './view.js';
import { yearlyRoll } from './yearly-roll.js';

export const placeAggregate: Aggregate<Place> = {
  kind: Place,
  audience: { readers: 'everyone', hidden: ({ hidden }) => hidden, hiddenOrRevealedBy: [PlaceRevealed] },
  reducers: [...placeReducers, ...cleansingReducers, ...hauntingReducers, ...lairReducers],
  // A blessing ends before a corpse that waits on it rises.
  timers: [...PRESENCES.map(yearlyRoll), abatementTimer, corpseTimer, departureTimer, arrivalTimer],
  collection: placeCollection,
};
