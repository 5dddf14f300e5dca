import { retoldIn, type WorldEvent } from '../model/event.js';
import { compareRanks, rankAt } from './rank.js';

/** A retold event goes where its decision was first recorded, or where it was put in. */
function placeOf(event: WorldEvent): string {
  return retoldIn(event)?.rank ?? rankAt(event.position);
}

/** The order in which events that stand took place, which after a retcon is not that of the log. */
export function compareInStory(one: WorldEvent, other: WorldEvent): number {
  return one.time - other.time || compareRanks(placeOf(one), placeOf(other)) || one.position - other.position;
}
