import type { Entity, Kind } from '../kind.js';

/** The world as it stands when a forecast begins, for finding out what can change what. */
export interface ForecastContext {
  /** All of a kind that carry a tag. */
  tagged<State extends Entity>(kind: Kind<State>, tag: string): State[];

  /** Those that every world has without an event. `tagged` finds none of them. */
  catalogue<State extends Entity>(kind: Kind<State>): State[];

  /** The streams of the activities under way that any of these take part in, or are named in the plan of. */
  activitiesNaming(kind: Kind, ids: readonly string[]): string[];
}
