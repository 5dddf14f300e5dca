import { participationReducers, type Aggregate } from '@leyline/kernel';
import { ceremonyReducers } from '../ceremony/events.js';
import { corruptionReducers } from '../corruption/events.js';
import { residenceReducers } from '../residence/events.js';
import { keepingExposure } from '../residence/exposure.js';
import { exposureTimer, residenceTags } from '../residence/residents.js';
import { repertoireReducers } from '../spells/events.js';
import { Character } from './character.js';
import { sheetReducers } from './events.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...repertoireReducers,
    ...ceremonyReducers,
    ...corruptionReducers,
    ...residenceReducers,
    ...participationReducers<Character>(),
  ].map(keepingExposure),
  timers: [exposureTimer],
  gauges: [
    { name: 'corruption', of: ({ corruption }) => corruption },
    { name: 'stigma', of: ({ stigma }) => stigma },
  ],
  tags: residenceTags,
  collection: characterCollection,
};
