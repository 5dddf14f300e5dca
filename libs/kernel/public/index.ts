// `leyline/kernel`. Each name here is promised to studios, and described in docs/ruleset-api.md.

export { Type, type Static } from '@sinclair/typebox';
export * as facet from './facet.js';
export * as field from './field.js';
export { abandonActivity, Activity, interruptActivityOf } from '../activity/activity.js';
export {
  ActivityBegan,
  ActivityEnded,
  AnyCharacter,
  CharacterRetired,
  checkInPlay,
  inPlayGetter,
  Participation,
  participationReducers,
  PartTaken,
  type Participant,
} from '../activity/participation.js';
export { checkPartner, type PartnerChecks } from '../activity/partner.js';
export { retireCharacter } from '../activity/retire-character.js';
export { checkReady } from '../activity/undertake.js';
export { isJudge, plays, type Caller } from '../caller.js';
export { clamp } from '../clamp.js';
export { runCommand } from '../decision/run-command.js';
export { diceIn } from '../dice.js';
export { extendRuleset } from '../extension/extend-ruleset.js';
export type { Extension } from '../extension/extension.js';
export { defineSheetPart, type SheetPart } from '../extension/sheet-part.js';
export { grouped } from '../grouped.js';
export type { BodyClass } from '../input/body.js';
export type { FieldType } from '../input/field.js';
export { hinted, judgeOnly, rare } from '../input/hinted.js';
export { storedAs } from '../input/stored.js';
export {
  asPatch,
  clearable,
  fieldForEach,
  optional,
  required,
  withDefault,
  withFields,
  type BodyOf,
  type FieldDeclaration,
} from '../input/with-fields.js';
export { CHARACTER, kind, streamOf, type Entity, type Kind } from '../kind.js';
export { memoized } from '../memoized.js';
export { actsKeptFrom } from '../model/acts.js';
export {
  after,
  defineCollection,
  earliest,
  on,
  startsWith,
  type Aggregate,
  type Reaction,
  type Reducer,
  type Timer,
} from '../model/aggregate.js';
export {
  defineCommand,
  defineTimedCommand,
  IdResult,
  takesTime,
  type Command,
  type PlannedAct,
  type RuleCommand,
  type TimedCommand,
} from '../model/command.js';
export { defineEvent, type EventData, type EventType, type NewEvent } from '../model/event.js';
export type { ForecastContext } from '../model/forecast-context.js';
export type { Gate } from '../model/gate.js';
export type { ActRequirements, Numbered, RuleContext } from '../model/rule-context.js';
export type { SentenceContext } from '../model/sentence-context.js';
export { WorldOptions } from '../model/settings.js';
export type { CommandSignature } from '../model/signature.js';
export {
  bandFor,
  integerBetween,
  oneBandEach,
  oneKeyEach,
  oneRowEach,
  range,
  rowWhere,
  Word,
} from '../model/table-rows.js';
export { defineTable, type Table } from '../model/table.js';
export type { WorldRules } from '../model/world-rules.js';
export { NameAndId, NEW_ID, newAliasedId, sameName } from '../names.js';
export { assumptionAbout, chance, chanceOf, Modifier, modifiersOf, totalOf, Warnings } from '../odds.js';
export { patched, pickFields, plus, type GroupPatch } from '../parts.js';
export { because, capitalized, inWords, thatApply, withArticle } from '../phrases.js';
export type {
  CollectionPresentation,
  CommandPresentation,
  DiceDeclarations,
  Headline,
  Verdict,
} from '../presentation/declarations.js';
export { quantity } from '../presentation/hints.js';
export { invalid, invalidField, quote, Refusal, refuse, type Issue } from '../refusal.js';
export type { RosterRules } from '../ruleset/roster.js';
export { Ruleset } from '../ruleset/ruleset.js';
export { closedObject, idOf, NO_OTHER_FIELDS, nullable, oneOf, term } from '../schema.js';
export { objectShowing, shownWhole } from '../shown-fields.js';
export {
  DAY,
  endOfTime,
  HOUR,
  MINUTE,
  ROUND,
  secondsIn,
  TURN,
  UNITS,
  type Calendar,
  type Span,
} from '../time/calendar.js';
export { dateInWords, spanInWords } from '../time/in-words.js';
export { keysOf, ownValue } from '../records.js';
export { counted, listed, signed, wordKey } from '../words.js';
