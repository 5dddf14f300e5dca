/** docs/forecasts.md states them. */
export const FORECAST_LIMITS = {
  runs: 10_000,
  steps: 1000,
  commands: 100,
  watches: 100,
  /** Watches times steps. */
  points: 2000,
  /** The distinct values of all the points. */
  shares: 250_000,
  /** Those that are read at all. */
  aggregates: 25_000,
  eventsOfARun: 100_000,
  events: 20_000_000,
} as const;

export const figure = (count: number) => count.toLocaleString('en');
