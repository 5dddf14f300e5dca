export { countAt, rollAmount, rollPeriod, type Amount, type Count, type Period } from './amount.js';
export type { Change, Reach } from './changes.js';
export {
  CONDITIONS,
  dispelFailurePercent,
  REMEDY_SPELLS,
  type Condition,
  type ConditionName,
  type Modifiers,
  type Remedy,
} from './conditions.js';
export { SENSES, type Sense } from './description.js';
export { changesOf, effectOf, formIssues, type Form, type FormEffect } from './effect.js';
export { rollHitPoints, type Subject } from './hit-points.js';
export { CastingReport, figureIn } from './report.js';
export {
  HIGHEST_EFFECT_LEVEL,
  reportCasting,
  SPELL_ROLLS,
  type Casting,
  type SpellRoll,
} from './report-casting.js';
export { descriptionView, DescriptionView } from './view.js';
