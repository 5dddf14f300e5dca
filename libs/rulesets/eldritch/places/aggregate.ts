import type { Aggregate } from '@leyline/kernel';
import { placeReducers } from './events.js';
import { Place, PRESENCES } from './place.js';
import { placeCollection } from './view.js';
import { yearlyRoll } from './yearly-roll.js';

export const placeAggregate: Aggregate<Place> = {
  kind: Place,
  audience: { readers: 'everyone', hidden: ({ hidden }) => hidden },
  reducers: placeReducers,
  timers: PRESENCES.map(yearlyRoll),
  collection: placeCollection,
};
