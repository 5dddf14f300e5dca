import type { Chapter } from './chapter.js';

/** The commands and events of a chapter, for the random play that must reach them. */
export function namesIn({ commands, aggregates = [], reducers = [] }: Chapter): string[] {
  const events = [...reducers, ...aggregates.flatMap((aggregate) => aggregate.reducers)];
  return [...commands.map(({ name }) => name), ...events.map(({ event }) => event.type)];
}
