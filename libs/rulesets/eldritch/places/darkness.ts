import type { RuleContext } from '@leyline/kernel/public';
import { DarknessGathered, DarknessLifted } from './events.js';
import { Place, type Darkness } from './place.js';

const MOST_DARKNESSES = 100;

/** Whether the place took it: one that holds a hundred already takes no more. */
export function gatherDarkness(id: string, darkness: Darkness, world: RuleContext): boolean {
  if ((world.get(Place, id).darkness?.length ?? 0) >= MOST_DARKNESSES) return false;
  world.record(Place, id, DarknessGathered(darkness));
  return true;
}

export function liftDarkness(id: string, { zone, rank, radius }: Darkness, world: RuleContext): void {
  world.record(Place, id, DarknessLifted({ zone, rank, radius }));
}
