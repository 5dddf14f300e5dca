import { participationReducers, type Aggregate } from '@leyline/kernel/public';
import { asNumbered } from '@leyline/mechanics';
import { ceremonyReducers } from '../ceremony/events.js';
import { CHAPTERS } from '../chapters.js';
import { Character } from '../characters/character.js';
import { sheetReducers } from '../characters/events.js';
import { conditionReducers } from '../conditions/events.js';
import { scoreReactions } from '../conditions/scores.js';
import { corruptionReducers } from '../corruption/events.js';
import { stageReaction } from '../corruption/stages.js';
import { effectReaction, effectTimer } from '../effects/perform.js';
import { healthReducers } from '../health/events.js';
import { numberedHoldings } from '../holdings/state.js';
import { boutReducers } from '../madness/events.js';
import { madnessReaction } from '../madness/forecast.js';
import { darknessReaction } from '../mishaps/consequences.js';
import { mishapReducers } from '../mishaps/events.js';
import { changersOfCharacter, darknessTags } from '../reach.js';
import { residenceReducers } from '../residence/events.js';
import { keepingExposure } from '../residence/exposure.js';
import { exposureTimer, residenceTags } from '../residence/residents.js';
import { castingReducers } from '../spellcasting/events.js';
import { spellConsentReducers } from '../spells/consent.js';
import { repertoireTags } from '../spells/define-spell.js';
import { repertoireReducers } from '../spells/events.js';
import { attunementTags } from '../spellsinging/attunement.js';
import { singingReducers } from '../spellsinging/events.js';
import { studyReducers } from '../study/events.js';
import { rowTags } from './named-rows.js';
import { characterCollection } from './view.js';

export const characterAggregate: Aggregate<Character> = {
  kind: Character,
  numbered: (character) => [...(character.effects ?? []).map(asNumbered), ...numberedHoldings(character)],
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [
    ...sheetReducers,
    ...repertoireReducers,
    ...spellConsentReducers,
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
  // Madness comes first: it compares the states about one event, before another reaction can record the next.
  reactions: [
    madnessReaction,
    ...scoreReactions,
    stageReaction,
    darknessReaction,
    effectReaction,
    ...CHAPTERS.flatMap(({ reactions = [] }) => reactions),
  ],
  timers: [effectTimer, exposureTimer, ...CHAPTERS.flatMap(({ timers = [] }) => timers)],
  gauges: [
    { name: 'corruption', of: ({ corruption }) => corruption },
    { name: 'stigma', of: ({ stigma }) => stigma },
    { name: 'hitPoints', of: ({ hitPoints = 0 }) => hitPoints },
  ],
  tags: (character) => [
    ...residenceTags(character),
    ...attunementTags(character),
    ...repertoireTags(character),
    ...rowTags(character),
    ...darknessTags(character),
  ],
  changedBy: changersOfCharacter,
  collection: characterCollection,
};
