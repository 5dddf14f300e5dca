import type { Scene, Timer } from '@leyline/kernel';
import { ProspectsChanged, YearlyRollMade } from './events.js';
import { Place, PRESENCES, type PresenceKind } from './place.js';
import { changeSources } from './sources.js';

/** In percent. */
export function yearlyChance(amount: number, area: number): number {
  return Math.min(100, Math.ceil((100 * amount) / area));
}

function aYearOn(world: Scene): number {
  return world.now + world.rules.seconds({ years: 1 });
}

const SHRINE_GP_PER_DEAD = 5;

/** What the shrines of a place must be worth for its dead to cast no shadow. */
export function shrinesNeeded(dead: number): number {
  return dead * SHRINE_GP_PER_DEAD;
}

function hasSway({ shrines = 0 }: Place, presence: PresenceKind, amount: number): boolean {
  return presence === 'dead' ? shrines < shrinesNeeded(amount) : amount > 0;
}

/** When a presence of this amount rolls next. More of it does not put off a roll already coming. */
export function nextRollFor(
  place: Place,
  presence: PresenceKind,
  amount: number,
  world: Scene,
): number | null {
  const { tookHold, nextRollAt } = place[presence];
  return tookHold || place.fiat || !hasSway(place, presence, amount) ? null : (nextRollAt ?? aYearOn(world));
}

/** Ends the hold of a presence that is gone or enshrined, and starts or stops its yearly rolls. */
export function reviewPresences(place: Place, world: Scene): Place {
  for (const presence of PRESENCES) {
    const was = place[presence];
    const tookHold = was.tookHold && hasSway(place, presence, was.amount);
    const nextRollAt = nextRollFor(place, presence, was.amount, world);
    if (tookHold !== was.tookHold || nextRollAt !== was.nextRollAt) {
      world.record(Place, place.id, ProspectsChanged({ presence, tookHold, nextRollAt }));
    }
  }
  return world.get(Place, place.id);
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
