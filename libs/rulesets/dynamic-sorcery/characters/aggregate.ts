import { participationReducers, type Aggregate } from '@leyline/kernel/public';
import { asNumbered, consentReducers } from '@leyline/mechanics';
import { castingReducers } from '../casting/events.js';
import { checkReducers } from '../effects/checks.js';
import { effectReducers } from '../effects/events.js';
import { energyReducers, fadingTimer } from '../health/energy.js';
import { healthReducers, recoveryTags, recoveryTimer } from '../health/health.js';
import { reviving } from '../health/treat-injury.js';
import { learningReducers } from '../learning/learn-spell.js';
import { unfoldingEffects } from '../magic/magic.js';
import { memoryReducers } from '../memory/events.js';
import { losingTheSenses, memoryTimer } from '../memory/forgetting.js';
import { ritualReducers } from '../rituals/events.js';
import { converterReducers } from '../sacrifice/converter.js';
import { sourceReducers, sourceTags } from '../sacrifice/sources.js';
import { taintReducers } from '../sacrifice/taint.js';
import { Character } from '../sheet/character.js';
import { sheetReducers } from '../sheet/events.js';
import { numberedPossessions } from '../sheet/possessions.js';
import { vesselReducers } from '../vessels/events.js';
import { expiryTimer } from '../vessels/holding.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  numbered: (character) => [
    ...(character.effects ?? []).filter(({ number }) => number > 0).map(asNumbered),
    ...numberedPossessions(character),
  ],
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...checkReducers,
    ...consentReducers<Character>(),
    ...healthReducers,
    ...effectReducers,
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
  reactions: [unfoldingEffects.reaction, losingTheSenses, reviving],
  timers: [unfoldingEffects.timer, recoveryTimer, expiryTimer, memoryTimer, fadingTimer],
  changedBy: () => [],
  gauges: [
    { name: 'health', of: ({ health }) => health },
    { name: 'hitPoints', of: ({ hitPoints }) => hitPoints },
    { name: 'energy', of: ({ energy }) => energy.sacrificed + energy.siphoned },
    { name: 'corruption', of: ({ corruption }) => corruption },
  ],
  tags: (character) => [...recoveryTags(character), ...sourceTags(character)],
  collection: characterCollection,
};
