import { on, participationReducers, type Aggregate } from '@leyline/kernel/public';
import { asNumbered, consentReducers } from '@leyline/mechanics';
import { castingReducers } from '../casting/events.js';
import { asNumberedAffliction, corruptionReducers } from '../corruption/events.js';
import { courseTimer } from '../corruption/unfolding.js';
import { duelReducers } from '../counterspell/events.js';
import { lossTags } from '../effects/conditions.js';
import { abilitiesOf } from '../effects/effects.js';
import { conditionReducers } from '../effects/events.js';
import { workingReducers } from '../effects/working-events.js';
import { conReducers, conTimer, fainting, recoveryTags } from '../endurance/constitution.js';
import { decayTimer } from '../endurance/decay.js';
import { woundReducers } from '../endurance/wounds.js';
import { MagicDetected } from '../magic/detection.js';
import { unfoldingEffects } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { sheetReducers } from '../sheet/events.js';
import { workingReactions } from '../workings/phases.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  numbered: ({ effects, corruptions }) => [
    ...effects.filter(({ number }) => number > 0).map(asNumbered),
    ...corruptions.map(asNumberedAffliction),
  ],
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...castingReducers,
    ...workingReducers,
    on(MagicDetected),
    ...consentReducers<Character>(),
    ...duelReducers,
    ...conditionReducers,
    ...conReducers,
    ...woundReducers,
    ...corruptionReducers,
    ...participationReducers<Character>(),
  ],
  reactions: [unfoldingEffects.reaction, ...workingReactions, fainting],
  timers: [unfoldingEffects.timer, conTimer, courseTimer, decayTimer],
  changedBy: () => [],
  gauges: [
    { name: 'con', of: (character) => abilitiesOf(character).con },
    { name: 'damage', of: ({ damage }) => damage },
  ],
  tags: (character) => [...recoveryTags(character), ...lossTags(character)],
  collection: characterCollection,
};
