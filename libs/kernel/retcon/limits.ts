import { Abort, refuse } from '../refusal.js';

// A retcon is worked out in memory, and recorded in one transaction. docs/corrections.md states these.
const MOST_EVENTS_READ = 500_000;
export const MOST_EVENTS_RECORDED = 250_000;
export const MOST_REFUSED = 10_000;

export function tooLarge(what: string): Abort {
  return new Abort(
    refuse('too-large', `This retcon ${what}. Correct the present with new commands, or fork the world.`),
  );
}

export function checkEventsRead(count: number): void {
  if (count > MOST_EVENTS_READ) throw tooLarge(`reaches more than ${MOST_EVENTS_READ} events`);
}
