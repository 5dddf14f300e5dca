import type { NewEvent, RuleContext, Timer, WorldRules } from '@leyline/kernel/public';
import type { Static } from '@sinclair/typebox';
import { PlacePowerChanged, ProspectsChanged, YearlyRollMade, type Standing } from './events.js';
import { Place, PRESENCES, type PresenceKind } from './place.js';
import { kindOf, type Power } from './power.js';
import { isOverruled, reckonedPower } from './zones.js';

const SHRINE_GP_PER_DEAD = 5;

export function standingOf(power: Power | null, rules: WorldRules): Static<typeof Standing> {
  return { kind: kindOf(power, rules), power };
}

/** In percent. */
export function yearlyChance(amount: number, area: number): number {
  return Math.min(100, Math.ceil((100 * amount) / area));
}

/** What the shrines of a place must be worth for its dead to cast no shadow. */
export function shrinesNeeded(dead: number): number {
  return dead * SHRINE_GP_PER_DEAD;
}

const aYearOn = (world: RuleContext) => world.now + world.rules.seconds({ years: 1 });

function canTakeHold({ shrines = 0 }: Place, presence: PresenceKind, amount: number): boolean {
  return presence === 'dead' ? shrines < shrinesNeeded(amount) : amount > 0;
}

/** When a presence of this amount rolls next. More of it does not put off a roll already coming. */
export function nextRollFor(
  place: Place,
  presence: PresenceKind,
  amount: number,
  world: RuleContext,
): number | null {
  const { tookHold, nextRollAt } = place[presence];
  if (tookHold || isOverruled(place) || !canTakeHold(place, presence, amount)) return null;
  return nextRollAt ?? aYearOn(world);
}

export const yearlyRolls = PRESENCES.map((presence): Timer<Place> => ({
  kind: presence,
  due: (place) => place[presence].nextRollAt,
  fire(place, world) {
    const chance = yearlyChance(place[presence].amount, place.area);
    const roll = world.roll(Place, place.id, 'yearly', 100);
    const tookHold = roll <= chance;
    const nextRollAt = tookHold ? null : aYearOn(world);
    world.record(Place, place.id, YearlyRollMade({ presence, chance, roll, tookHold, nextRollAt }));
  },
}));

const isSame = (a: Power | null, b: Power | null) => a?.source === b?.source && a?.rank === b?.rank;

/** The first thing that the log has yet to say of a place: a presence that is gone, enshrined or back, or its power. */
function newsOf(place: Place, world: RuleContext): NewEvent | undefined {
  for (const presence of PRESENCES) {
    const was = place[presence];
    const tookHold = was.tookHold && canTakeHold(place, presence, was.amount);
    const nextRollAt = nextRollFor(place, presence, was.amount, world);
    if (tookHold !== was.tookHold || nextRollAt !== was.nextRollAt)
      return ProspectsChanged({ presence, tookHold, nextRollAt });
  }
  const [core, fringe] = [reckonedPower(place, 'core'), reckonedPower(place, 'fringe')];
  if (isSame(core, place.core) && isSame(fringe, place.fringe)) return undefined;
  return PlacePowerChanged({ ...standingOf(core, world.rules), fringe: standingOf(fringe, world.rules) });
}

/** It follows every event of a place, its own included, until there is no more news. */
export function reviewSources(id: string, world: RuleContext): void {
  const news = newsOf(world.get(Place, id), world);
  if (news) world.record(Place, id, news);
}
