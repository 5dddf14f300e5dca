import { participationReducers, type Aggregate } from '@leyline/kernel';
import { consentReducers } from '@leyline/mechanics';
import { castingReducers } from '../casting/events.js';
import { conditionReducers, conditionTimer } from '../health/conditions.js';
import { healthReducers, recoveryTimer } from '../health/health.js';
import { memoryReducers } from '../memory/events.js';
import { memoryTimer } from '../memory/forgetting.js';
import { ritualReducers } from '../rituals/events.js';
import { converterReducers } from '../sacrifice/converter.js';
import { energyReducers, fadingTimer } from '../sacrifice/energy.js';
import { sourceReducers } from '../sacrifice/sources.js';
import { taintReducers } from '../sacrifice/taint.js';
import { learningReducers } from '../spells/learn-spell.js';
import { vesselReducers } from '../vessels/events.js';
import { expiryTimer } from '../vessels/holding.js';
import { Character } from './character.js';
import { checkReducers } from './checks.js';
import { sheetReducers } from './events.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...checkReducers,
    ...consentReducers<Character>(),
    ...healthReducers,
    ...conditionReducers,
    ...learningReducers,
    ...castingReducers,
    ...vesselReducers,
    ...memoryReducers,
    ...ritualReducers,
    ...energyReducers,
    ...converterReducers,
    ...sourceReducers,
    ...taintReducers,
    ...participationReducers<Character>(),
  ],
  timers: [conditionTimer, recoveryTimer, expiryTimer, memoryTimer, fadingTimer],
  gauges: [
    { name: 'health', of: ({ health }) => health },
    { name: 'hitPoints', of: ({ hitPoints }) => hitPoints },
    { name: 'energy', of: ({ energy }) => energy.sacrificed + energy.siphoned },
    { name: 'corruption', of: ({ corruption }) => corruption },
  ],
  collection: characterCollection,
};
