import { participationReducers, streamOf, type Aggregate } from '@leyline/kernel/public';
import { asNumbered, consentReducers } from '@leyline/mechanics';
import { castingReducers } from '../casting/events.js';
import { ruinReactions } from '../casting/ruin.js';
import { readingReducer } from '../deeds/gate.js';
import { catchTags, effectTimer, sequelReactions } from '../deeds/sequels.js';
import { effectReducers } from '../effects/events.js';
import { lossOfFreedom } from '../effects/freedom.js';
import { luckReducers } from '../effects/luck.js';
import { throwReducer } from '../effects/throws.js';
import { sealingTimer } from '../foci/craft-focus.js';
import { focusReducers } from '../foci/events.js';
import { cantripReducers } from '../folk-magic/events.js';
import { ailmentReducers } from '../health/ailments.js';
import { lossReducers } from '../health/losses.js';
import { learningReducers } from '../learning/events.js';
import { markTags } from '../marks/amendment.js';
import { markReducers } from '../marks/events.js';
import { markTimer, returnToTime } from '../marks/upkeep.js';
import { Character, LOSSES } from '../sheet/character.js';
import { spellsOn } from '../sheet/effect.js';
import { sheetReducers } from '../sheet/events.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...consentReducers<Character>(),
    throwReducer,
    ...lossReducers,
    ...ailmentReducers,
    ...castingReducers,
    ...effectReducers,
    readingReducer,
    ...focusReducers,
    ...markReducers,
    ...learningReducers,
    ...luckReducers,
    ...cantripReducers,
    ...participationReducers<Character>(),
  ],
  // A ruined casting comes first, so that its event has the true cause.
  reactions: [...ruinReactions, lossOfFreedom, ...sequelReactions, returnToTime],
  timers: [effectTimer, sealingTimer, markTimer],
  changedBy: (character) => spellsOn(character).map(({ caster }) => streamOf(Character, caster)),
  gauges: LOSSES.map((name) => ({ name, of: (character) => character[name] })),
  tags: (character) => [...catchTags(character), ...markTags(character)],
  numbered: ({ effects, marks, lastCasting }) => [
    ...effects.map(asNumbered),
    ...marks.map(({ number, id }) => ({ series: 'mark', number, what: id })),
    { series: 'casting', number: lastCasting },
  ],
  collection: characterCollection,
};
