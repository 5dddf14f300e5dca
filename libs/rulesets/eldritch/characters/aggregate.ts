import { participationReducers, type Aggregate } from '@leyline/kernel';
import { ceremonyReducers } from '../ceremony/events.js';
import { CHAPTERS } from '../chapters.js';
import { conditionReducers } from '../conditions/events.js';
import { conditionTimer } from '../conditions/timer.js';
import { corruptionReducers } from '../corruption/events.js';
import { healthReducers } from '../health/events.js';
import { boutReducers } from '../madness/events.js';
import { mishapReducers } from '../mishaps/events.js';
import { residenceReducers } from '../residence/events.js';
import { keepingExposure } from '../residence/exposure.js';
import { exposureTimer, residenceTags } from '../residence/residents.js';
import { castingReducers } from '../spellcasting/events.js';
import { consentReducers } from '../spells/consent.js';
import { repertoireReducers } from '../spells/events.js';
import { attunementTags } from '../spellsinging/attunement.js';
import { singingReducers } from '../spellsinging/events.js';
import { studyReducers } from '../study/events.js';
import { Character } from './character.js';
import { sheetReducers } from './events.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...repertoireReducers,
    ...consentReducers,
    ...ceremonyReducers,
    ...castingReducers,
    ...singingReducers,
    ...studyReducers,
    ...mishapReducers,
    ...conditionReducers,
    ...boutReducers,
    ...healthReducers,
    ...corruptionReducers,
    ...residenceReducers,
    ...CHAPTERS.flatMap(({ reducers = [] }) => reducers),
    ...participationReducers<Character>(),
  ].map(keepingExposure),
  timers: [conditionTimer, exposureTimer, ...CHAPTERS.flatMap(({ timers = [] }) => timers)],
  gauges: [
    { name: 'corruption', of: ({ corruption }) => corruption },
    { name: 'stigma', of: ({ stigma }) => stigma },
    { name: 'hitPoints', of: ({ hitPoints = 0 }) => hitPoints },
  ],
  tags: (character) => [...residenceTags(character), ...attunementTags(character)],
  collection: characterCollection,
};
