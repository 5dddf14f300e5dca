import type { Chapter } from '../chapter.js';
import { performBloodSacrifice } from './blood-sacrifice.js';
import {
  adjustDivinePower,
  gatherCongregation,
  neglectCongregation,
  setCongregation,
} from './congregations.js';
import {
  CREATURE_COSTS,
  ITEM_BONUS_COSTS,
  MAGIC_ITEM_COSTS,
  RESEARCH_COSTS,
  RESEARCH_FACILITIES,
} from './costs.js';
import { brewPotion, createMagicItem, scribeScroll } from './create-items.js';
import {
  becomeUndead,
  createConstruct,
  createCrossbreed,
  createUndead,
  designConstruct,
} from './creatures.js';
import { researchReducers } from './events.js';
import { investInFacility } from './facilities.js';
import { performRitual } from './perform-ritual.js';
import { researchItem, researchSpell } from './research-spell.js';
import { RESEARCH_TARGETS } from './research-throw.js';
import { shelveScroll } from './shelve-scroll.js';
import { useMagicItem } from './use-magic-item.js';
import { DOMAIN_WORSHIP } from './worship.js';

export const research: Chapter = {
  commands: [
    researchSpell,
    researchItem,
    performRitual,
    investInFacility,
    scribeScroll,
    brewPotion,
    createMagicItem,
    useMagicItem,
    shelveScroll,
    designConstruct,
    createConstruct,
    createCrossbreed,
    createUndead,
    becomeUndead,
    performBloodSacrifice,
    gatherCongregation,
    neglectCongregation,
    setCongregation,
    adjustDivinePower,
  ],
  tables: [
    RESEARCH_TARGETS,
    RESEARCH_COSTS,
    RESEARCH_FACILITIES,
    MAGIC_ITEM_COSTS,
    ITEM_BONUS_COSTS,
    CREATURE_COSTS,
    DOMAIN_WORSHIP,
  ],
  reducers: researchReducers,
};
