export { checkForecasts } from './check-forecasts.js';
export { checkRandomPlay } from './check-random-play.js';
export { forecastOf } from './forecast.js';
export type { PlayStep } from './script.js';
export { JUDGE, player, SPECTATOR, Tabletop, type StoredEvent } from './tabletop.js';
