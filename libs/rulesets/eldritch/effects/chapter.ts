import type { Chapter } from '../chapter.js';
import { answerDream } from './answer-dream.js';
import { applySpell } from './apply-spell.js';
import { concentrationReactions } from './concentration.js';
import { contactAggregate } from './contact.js';
import { effectReducers } from './events.js';
import { carriedReaction } from './lay.js';
import { locatePlace, siteAggregate } from './sites.js';
import { tranceReaction } from './trance.js';

export const spellEffects: Chapter = {
  commands: [applySpell, answerDream, locatePlace],
  tables: [],
  aggregates: [contactAggregate, siteAggregate],
  reducers: effectReducers,
  reactions: [carriedReaction, tranceReaction, ...concentrationReactions],
};
