export * from './check-forecasts.js';
export * from './forecast.js';
export * from './tabletop.js';
