import type { AnyRuleset, Body, CollectionName, CommandName, Shape } from './shape.js';

type Unit =
  'seconds' | 'rounds' | 'minutes' | 'turns' | 'hours' | 'days' | 'weeks' | 'months' | 'seasons' | 'years';

/** A command for a forecast to try. */
export type Considered<R extends Shape> = {
  [Name in CommandName<R>]: { readonly command: Name; readonly body: Body<R, Name> };
}[CommandName<R>];

export interface ForecastRequest<R extends Shape = AnyRuleset> {
  /** Sent first, in order, in each run. */
  readonly commands?: readonly Considered<R>[];
  /** How far to look, from the end of the commands. */
  readonly by: number | Readonly<Partial<Record<Unit, number>>>;
  /** By default, 1,000. */
  readonly runs?: number;
  /** The equal parts of `by`, each of which ends in a point. By default, 1. */
  readonly steps?: number;
  readonly seed?: string;
  /** Fields of views, as in `characters/baldur/corruption`. */
  readonly watch: readonly `${CollectionName<R>}/${string}`[];
}

export interface ForecastPoint {
  readonly time: number;
  /** By value, the share of the runs that show it. */
  readonly shares: Readonly<Record<string, number>>;
  /** This and the percentiles count the runs that show a number. */
  readonly mean?: number;
  readonly p5?: number;
  readonly p50?: number;
  readonly p95?: number;
}

export interface Forecast {
  readonly runs: number;
  /** Send it to have the same runs again. */
  readonly seed: string;
  /** That of the world which it started from. */
  readonly position: number;
  readonly series: readonly { readonly watch: string; readonly points: readonly ForecastPoint[] }[];
  /** The commands that some runs refused, and went on without. */
  readonly refused: readonly {
    readonly index: number;
    readonly command: string;
    readonly code: string;
    readonly detail: string;
    readonly share: number;
  }[];
}
