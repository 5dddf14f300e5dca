import { participationReducers, type Aggregate } from '@leyline/kernel';
import { consentReducers } from '@leyline/mechanics';
import { castingReducers } from '../casting/events.js';
import { catchTags, effectTimer } from '../effects/aftermath.js';
import { effectReducers } from '../effects/events.js';
import { sealingTimer } from '../foci/craft-focus.js';
import { focusReducers } from '../foci/events.js';
import { fadingTimer, hexReducers } from '../folk-magic/events.js';
import { ailmentReducers } from '../health/ailments.js';
import { lossReducers } from '../health/losses.js';
import { learningReducers } from '../learning/events.js';
import { markReducers } from '../marks/events.js';
import { markTimer } from '../marks/upkeep.js';
import { readingReducer } from '../workings/teleportation-gate.js';
import { Character, LOSSES } from './character.js';
import { sheetReducers } from './events.js';
import { throwReducers } from './throws.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...consentReducers<Character>(),
    ...throwReducers,
    ...lossReducers,
    ...ailmentReducers,
    ...castingReducers,
    ...effectReducers,
    readingReducer,
    ...focusReducers,
    ...markReducers,
    ...learningReducers,
    ...hexReducers,
    ...participationReducers<Character>(),
  ],
  timers: [effectTimer, sealingTimer, markTimer, fadingTimer],
  gauges: LOSSES.map((name) => ({ name, of: (character) => character[name] })),
  tags: catchTags,
  collection: characterCollection,
};
