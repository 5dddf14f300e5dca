import type { Fact, Scene, WorldRules } from '@leyline/kernel';
import type { Static } from '@sinclair/typebox';
import { exposeResidents } from '../residence/residents.js';
import { PlacePowerChanged, type Standing } from './events.js';
import { reviewCorpses } from './hauntings/corpses.js';
import { reviewIncursions } from './hauntings/incursions.js';
import { Place } from './place.js';
import { kindOf, type Power } from './power.js';
import { reviewPresences } from './yearly-roll.js';
import { powerIn } from './zones.js';

export function standingOf(power: Power | null, rules: WorldRules): Static<typeof Standing> {
  return { kind: kindOf(power, rules), power };
}

function isSame(a: Power | null, b: Power | null): boolean {
  return a?.source === b?.source && a?.rank === b?.rank;
}

/** Records a change in a place, and what follows for its power, its residents and what may come to haunt it. */
export function changeSources(id: string, event: Fact, world: Scene): Place {
  const wasAbated = Boolean(world.get(Place, id).abatements?.length);
  const place = reviewPresences(world.record(Place, id, event), world);
  const [core, fringe] = [powerIn(place, 'core'), powerIn(place, 'fringe')];
  const hasChanged = !isSame(core, place.core) || !isSame(fringe, place.fringe);
  if (hasChanged) {
    const { rules } = world;
    world.record(
      Place,
      id,
      PlacePowerChanged({ ...standingOf(core, rules), fringe: standingOf(fringe, rules) }),
    );
  }
  if (hasChanged || wasAbated || place.abatements?.length) exposeResidents(place, world);
  reviewCorpses(id, world);
  return reviewIncursions(id, world);
}
