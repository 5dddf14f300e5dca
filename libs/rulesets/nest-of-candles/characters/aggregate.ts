import { participationReducers, type Aggregate } from '@leyline/kernel';
import { consentReducers } from '@leyline/mechanics';
import { alignmentReducers } from '../alignment/events.js';
import { arcanistReducers } from '../arcanist/events.js';
import { actReducers } from '../binding/act-events.js';
import { vesselReducers } from '../binding/vessel-events.js';
import { dayReducers, midnightTimer } from '../day/events.js';
import { gearReducers } from '../house-rules/ready-gear.js';
import { stabilizingReducers } from '../house-rules/stabilize.js';
import { trainingReducers } from '../house-rules/train-level.js';
import { aspectReducers } from '../vaudin/aspect-events.js';
import { aspectTimer } from '../vaudin/end-aspect.js';
import { moonTimer, potionReducers } from '../vaudin/potion-events.js';
import { spiritReducers } from '../vaudin/spirit-events.js';
import { effectReducers, effectTimer } from './ability-effects.js';
import { Character } from './character.js';
import { sheetReducers } from './events.js';
import { healthReducers } from './health.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...healthReducers,
    ...effectReducers,
    ...consentReducers<Character>(),
    ...dayReducers,
    ...vesselReducers,
    ...actReducers,
    ...alignmentReducers,
    ...potionReducers,
    ...spiritReducers,
    ...aspectReducers,
    ...arcanistReducers,
    ...stabilizingReducers,
    ...trainingReducers,
    ...gearReducers,
    ...participationReducers<Character>(),
  ],
  timers: [effectTimer, midnightTimer, moonTimer, aspectTimer],
  gauges: [
    { name: 'damage', of: ({ damage }) => damage },
    { name: 'spellLevels', of: ({ spellLevels }) => spellLevels },
    { name: 'reservedLevels', of: ({ reservedLevels }) => reservedLevels },
  ],
  collection: characterCollection,
};
