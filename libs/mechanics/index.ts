// `leyline/mechanics`. Each name here is promised to studios, and described in docs/ruleset-api.md.

export {
  Amount,
  asDice,
  Count,
  countAt,
  days,
  DiceAmount,
  hours,
  minutes,
  months,
  Period,
  perLevel,
  rollAmount,
  rollDice,
  rollSeconds,
  rounds,
  seasons,
  stepped,
  sumOf,
  turns,
  weeks,
  type Roll,
  type Rolled,
  type Scale,
} from './amounts.js';
export {
  basicDeedRules,
  circumstancesOf,
  DEED_ROLLS,
  harms,
  type DeedSource,
} from './casting/basic-deeds.js';
export { commonDeeds, deedSchema, effectFrom, effectTemplateFields } from './casting/deeds.js';
export {
  basicDeeds,
  isLaid,
  laidReducers,
  type BasicDeed,
  type BasicDeeds,
  type LaidEffect,
  type LaidEffectEnding,
  type LaterDeed,
} from './casting/laid-effects.js';
export { castingBy, type Attempt, type Manner } from './casting/manner.js';
export { checkHostility, checkSubjects, Fates, subjectsField } from './casting/subjects.js';
export {
  Fate,
  isEligible,
  takeEffect,
  type Casting,
  type CastingRules,
  type Quota,
} from './casting/take-effect.js';
export {
  checkConsent,
  checkPlayed,
  checkRoomForConsent,
  consentCommands,
  consentReducers,
  consentsTo,
  MOST_CONSENTS,
  type Consenting,
} from './consent.js';
export {
  asNumbered,
  deedListSchema,
  dueAt,
  recordedEffectFields,
  unrecordedNumber,
  withChanged,
  withEffect,
  withoutEffect,
  type Bearer,
  type CourseStep,
  type Effect,
} from './effects/effect.js';
export { Effects, type Condition, type EffectEnding } from './effects/effects.js';
export { endEffect } from './effects/end-effect.js';
export { barsTo, gateOf } from './effects/gate.js';
export {
  addsTo,
  applies,
  bars,
  grants,
  immuneTo,
  shifts,
  wordList,
  type Hook,
  type Vocabulary,
} from './effects/hooks.js';
export {
  blowOf,
  damageFrom,
  hasTrait,
  hooksOf,
  isWarded,
  modifiersTo,
  ranksOf,
  scoreWith,
  shiftOf,
  type Blow,
  type Influence,
} from './effects/influences.js';
export { effectLifecycle } from './effects/lifecycle.js';
export { deedListField, spellEffectFields, updateSpell } from './own-spells.js';
export { checkRetry, nextRound, withFailedCheck, type Retrying } from './retry.js';
export {
  challengeOf,
  chanceToPass,
  D20,
  diceFor,
  neededFor,
  oddsOf,
  passes,
  resultOfFace,
  throwAgainst,
  ThrowOdds,
  ThrowResult,
  type Challenge,
} from './throws.js';
