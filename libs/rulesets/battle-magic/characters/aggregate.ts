import { participationReducers, type Aggregate } from '@leyline/kernel';
import { castingReducers } from '../casting/events.js';
import { memoryReducers, memoryTimer } from '../casting/memory.js';
import { corruptionReducers } from '../corruption/events.js';
import { courseTimer, decayTimer } from '../corruption/unfolding.js';
import { duelReducers } from '../counterspell/events.js';
import { effectReducers } from '../effects/events.js';
import { effectTimer } from '../effects/phases.js';
import { conditionReducers, conditionTimer } from '../endurance/conditions.js';
import { conReducers, conTimer } from '../endurance/constitution.js';
import { woundReducers } from '../endurance/wounds.js';
import { abilitiesOf, Character } from './character.js';
import { sheetReducers } from './events.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...castingReducers,
    ...memoryReducers,
    ...effectReducers,
    ...duelReducers,
    ...conditionReducers,
    ...conReducers,
    ...woundReducers,
    ...corruptionReducers,
    ...participationReducers<Character>(),
  ],
  timers: [conditionTimer, conTimer, memoryTimer, effectTimer, courseTimer, decayTimer],
  gauges: [
    { name: 'con', of: (character) => abilitiesOf(character).con },
    { name: 'damage', of: ({ damage }) => damage },
  ],
  collection: characterCollection,
};
