// Conditions on one world's rows, each of which can use just one index. They repeat the indexes' own words, or the
// planner could not tell that those apply. `world` is a parameter or a column.

const IS_TICK = `(type = 'TimeAdvanced' AND data ->> 'keptUntil' IS NOT NULL)`;

/** The events that are no ticks, by position. */
export function pastTicks(world: string): string {
  return `world::float8 = ${world} AND NOT ${IS_TICK}`;
}

/** Of the world's own stream, the ticks or else the other events, by position. */
export function ofWorldStream(world: string, which: 'ticks' | 'others'): string {
  // A comparison with a constant would be simplified to a form that the index does not have.
  return `-world = -(${world}::integer) AND stream = 'world' AND ${IS_TICK} = (SELECT ${String(which === 'ticks')})`;
}

/** The journal's entries that are no ticks, by position. */
export function entriesPastTicks(world: string): string {
  return `world::float8 = ${world} AND NOT (name = 'AdvanceTime' AND body ->> 'keeps' IS NOT NULL)`;
}
