import type { Chapter } from '../chapter.js';
import { decayTimer } from '../holdings/decay.js';
import { losingGear } from '../holdings/disintegration.js';
import { holdingsReducers } from '../holdings/events.js';
import { acceptGifts, giveItem, loseItem } from '../holdings/parting.js';
import { trailAggregate } from '../holdings/purification.js';
import { CRAFT_PROFICIENCIES } from '../research/skills.js';
import { acquireComponents, salvageTrinket, storeComponents } from './components.js';
import { TALISMAN_COSTS, TRINKET_COSTS } from './costs.js';
import { createTalisman } from './create-talisman.js';
import { createTrinket } from './create-trinket.js';
import { craftsReducers } from './events.js';
import { identifyItem } from './identify-item.js';
import { placeItem } from './place-item.js';
import { rechargeTrinket } from './recharge-trinket.js';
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
  reducers: [...holdingsReducers, ...craftsReducers],
  reactions: [losingGear],
  timers: [decayTimer],
};
