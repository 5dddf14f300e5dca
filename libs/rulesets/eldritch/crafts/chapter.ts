import type { Chapter } from '../chapter.js';
import { acquireComponents, salvageTrinket, storeComponents } from './components.js';
import { TALISMAN_COSTS, TRINKET_COSTS } from './costs.js';
import { createTalisman } from './create-talisman.js';
import { createTrinket } from './create-trinket.js';
import { decayTimer } from './decay.js';
import { identifyItem } from './identify-item.js';
import { acceptGifts, giveItem, loseItem } from './parting.js';
import { placeItem } from './place-item.js';
import { CRAFT_PROFICIENCIES } from './proficiencies.js';
import { trailAggregate } from './purification.js';
import { rechargeTrinket } from './recharge-trinket.js';
import { craftsReducers } from './reducers.js';
import { useTrinket } from './use-trinket.js';

export const crafts: Chapter = {
  commands: [
    createTrinket,
    useTrinket,
    rechargeTrinket,
    identifyItem,
    salvageTrinket,
    createTalisman,
    acquireComponents,
    storeComponents,
    placeItem,
    giveItem,
    acceptGifts,
    loseItem,
  ],
  tables: [TRINKET_COSTS, TALISMAN_COSTS, CRAFT_PROFICIENCIES],
  aggregates: [trailAggregate],
  reducers: craftsReducers,
  timers: [decayTimer],
};
