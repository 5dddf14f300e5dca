export { CATALOGUE, doingOf } from './catalogue.js';
export { blowsOf, isPlain, type Blows } from './hit-points.js';
export { CastingReport, figureIn, QUOTA_FIGURES, tamperingFigure } from './report.js';
export { HIGHEST_EFFECT_LEVEL, reportCasting, SPELL_ROLLS, type SpellRoll } from './report-casting.js';
export { descriptionView, DescriptionView } from './view.js';
