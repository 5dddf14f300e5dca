import type { Scene, Timer } from '@leyline/kernel';
import { YearlyRollMade } from './events.js';
import { Place, type PresenceKind } from './place.js';
import { changeSources } from './sources.js';

/** In percent. */
export function yearlyChance(amount: number, area: number): number {
  return Math.min(100, Math.ceil((100 * amount) / area));
}

function aYearOn(world: Scene): number {
  return world.now + world.rules.seconds({ years: 1 });
}

/** When a presence that is growing now rolls next. More of it does not put off a roll already coming. */
export function nextRollFor(place: Place, presence: PresenceKind, world: Scene): number | null {
  const { tookHold, nextRollAt } = place[presence];
  return tookHold || place.fiat ? null : (nextRollAt ?? aYearOn(world));
}

export function yearlyRoll(presence: PresenceKind): Timer<Place> {
  return {
    kind: presence,
    due: (place) => place[presence].nextRollAt,
    fire(place, world) {
      const chance = yearlyChance(place[presence].amount, place.area);
      const roll = world.roll(Place, place.id, 'yearly', 100);
      const tookHold = roll <= chance;
      const nextRollAt = tookHold ? null : aYearOn(world);
      changeSources(place.id, YearlyRollMade({ presence, chance, roll, tookHold, nextRollAt }), world);
    },
  };
}
