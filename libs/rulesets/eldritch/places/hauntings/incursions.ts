import { DAY, earliest, rowWhere, type RuleContext, type Timer } from '@leyline/kernel/public';
import { Place, type Incursion } from '../place.js';
import type { Rank } from '../power.js';
import { occupantsOf } from '../residents.js';
import { INCURSIONS } from '../tables.js';
import { elementsOf } from '../zones.js';
import { ElementalsLeft, ElementalsManifested, IncursionAverted, IncursionForeseen } from './events.js';

function rowFor(rank: Rank, world: RuleContext) {
  return rowWhere(world.rules.table(INCURSIONS), (row) => row.rank === rank);
}

function isOccupied({ id, occupied = false, creatures }: Place, world: RuleContext): boolean {
  return occupied || creatures.amount > 0 || occupantsOf(id, world).length > 0;
}

/** The checks are rolled ahead, so that those which bring nothing cost no event. */
function foresee(
  id: string,
  { element, rank }: Omit<Incursion, 'arrivesAt'>,
  world: RuleContext,
  checkedAt = world.now,
): void {
  const { percent, everyDays } = rowFor(rank, world);
  const daysSince = Math.floor((world.now - checkedAt) / DAY);
  let arrivesAt =
    checkedAt +
    DAY * (daysSince + world.roll(Place, id, 'incursionDays', Math.max(1, everyDays - daysSince)));
  while (world.roll(Place, id, 'incursion', 100) > percent)
    arrivesAt += DAY * world.roll(Place, id, 'incursionDays', everyDays);
  world.record(Place, id, IncursionForeseen({ incursion: { element, rank, arrivesAt } }));
}

/** The checks that have come and gone stand. */
export function rerollIncursions({ id, incursions = [], checks = {} }: Place, world: RuleContext): void {
  for (const incursion of incursions) {
    const checkedAt = (checks[incursion.element] ?? []).reduceRight(
      (time, days) => (time > world.now ? time - days * DAY : time),
      incursion.arrivesAt,
    );
    foresee(id, incursion, world, Math.min(checkedAt, world.now));
  }
}

/** Gives each element of an empty place its next incursion, unless its creatures are there already. */
export function reviewIncursions(id: string, world: RuleContext): void {
  const place = world.get(Place, id);
  const { incursions = [], elementals = [] } = place;
  const powers = elementsOf(place);
  const lapsed = incursions.find(
    (due) => !powers.some(({ source, rank }) => source === due.element && rank === due.rank),
  );
  const quiet = powers.find(
    ({ source }) => ![...incursions, ...elementals].some(({ element }) => element === source),
  );
  // One at a time: either event brings the next review.
  if (lapsed) world.record(Place, id, IncursionAverted({ element: lapsed.element }));
  else if (quiet && !isOccupied(place, world))
    foresee(id, { element: quiet.source, rank: quiet.rank }, world);
}

/** Takes back the checks that were rolled ahead. The review that follows rolls them again. */
export function retakeChecks({ id, incursions = [] }: Place, world: RuleContext): void {
  for (const { element } of incursions) world.record(Place, id, IncursionAverted({ element }));
}

function manifest(id: string, { element, rank }: Incursion, world: RuleContext): void {
  const { stay } = rowFor(rank, world);
  const leavesAt =
    stay && world.now + world.rules.seconds({ [stay.unit]: world.roll(Place, id, 'stay', stay.die) });
  world.record(Place, id, ElementalsManifested({ element, leavesAt }));
}

/** An occupied place has no further check until it is empty again. */
export const arrivalTimer: Timer<Place> = {
  kind: 'incursion',
  due: ({ incursions = [] }) => earliest(incursions.map(({ arrivesAt }) => arrivesAt)),
  fire(place, world) {
    for (const incursion of (place.incursions ?? []).filter(({ arrivesAt }) => arrivesAt <= world.now)) {
      if (isOccupied(place, world))
        world.record(Place, place.id, IncursionAverted({ element: incursion.element }));
      else manifest(place.id, incursion, world);
    }
  },
};

export const departureTimer: Timer<Place> = {
  kind: 'departure',
  due: ({ elementals = [] }) => earliest(elementals.map(({ leavesAt = null }) => leavesAt)),
  fire({ id, elementals = [] }, world) {
    const leaving = elementals.filter(({ leavesAt }) => (leavesAt ?? Infinity) <= world.now);
    world.record(
      Place,
      id,
      ElementalsLeft({ elements: leaving.map(({ element }) => element), drivenOff: false }),
    );
  },
};
