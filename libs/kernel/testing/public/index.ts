// `leyline/testing`. Each name here is promised to studios, and described in docs/ruleset-api.md.

export { checkRandomPlay, Tabletop } from './as-served.js';
export { checkForecasts } from '../check-forecasts.js';
export type { RandomPlay } from '../check-random-play.js';
export { forecastOf } from '../forecast.js';
export type { Random } from '../random.js';
export type { PlayStep } from '../script.js';
export { JUDGE, player, SPECTATOR, type StoredEvent } from '../tabletop.js';
