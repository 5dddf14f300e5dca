import {
  abandonActivity,
  clamp,
  invalidField,
  type GroupPatch,
  type Refusal,
  type Scene,
} from '@leyline/kernel';
import { Character, MOST_HIT_POINTS } from '../characters/character.js';
import { breakConditions } from '../conditions/afflict.js';
import { absorb, defyDeath } from '../effects/wards.js';
import { disruptByBlow } from './disruption.js';
import { HitPointsChanged, type HitPointChange } from './events.js';

type Why = Omit<HitPointChange, 'change' | 'total'>;

interface Health {
  readonly hitPoints: number;
  readonly maxHitPoints: number;
}

/** What the Judge's figures make of a sheet's. A new maximum alone leaves the damage taken as it was. */
export function statedHitPoints(
  stated: GroupPatch<Partial<Health>>,
  before: Partial<Health>,
): Health | Refusal | undefined {
  if (stated.maxHitPoints === null) {
    if (typeof stated.hitPoints !== 'number') return undefined;
    return invalidField('hitPoints', 'cannot be given when maxHitPoints is cleared');
  }
  if (stated.hitPoints === null) return invalidField('hitPoints', 'can be cleared only with maxHitPoints');
  const maxHitPoints = stated.maxHitPoints ?? before.maxHitPoints ?? stated.hitPoints;
  if (maxHitPoints === undefined) return undefined;
  if (maxHitPoints < 1) return invalidField('maxHitPoints', 'is required, when hitPoints is not above 0');
  const damage = (before.maxHitPoints ?? 0) - (before.hitPoints ?? 0);
  const hitPoints = stated.hitPoints ?? Math.max(maxHitPoints - damage, -MOST_HIT_POINTS);
  if (hitPoints <= maxHitPoints) return { hitPoints, maxHitPoints };
  return invalidField('hitPoints', `must be at most ${maxHitPoints}, unless maxHitPoints rises too`);
}

/** Corrects the sheet. It is no blow, and so disrupts nothing that the character can still do. */
export function setHitPoints(id: string, total: number, why: Why, world: Scene): void {
  const { hitPoints } = world.get(Character, id);
  if (total === hitPoints) return;
  world.record(Character, id, HitPointsChanged({ change: total - (hitPoints ?? 0), total, ...why }));
  if (total <= 0) abandonActivity(id, world);
  else breakConditions(id, 'healed', world);
}

/** Heals up to the maximum, or hurts. It always records an event, which takes up any dice rolled for it. */
export function changeHitPoints(id: string, points: number, why: Why, world: Scene): HitPointChange {
  const felt = points < 0 ? absorb(id, -points, world) + points : points;
  const { hitPoints = 0, maxHitPoints } = world.get(Character, id);
  const total = maxHitPoints === undefined ? null : clamp(hitPoints + felt, -MOST_HIT_POINTS, maxHitPoints);
  const changed = { change: total === null ? felt : total - hitPoints, total, ...why };
  if (felt !== 0 || points === 0) world.record(Character, id, HitPointsChanged(changed));
  const isFelled = total !== null && total <= 0;
  if (points > 0 && !isFelled) breakConditions(id, 'healed', world);
  if (points >= 0) return changed;
  breakConditions(id, 'harmed', world);
  const risen = isFelled ? defyDeath(id, world) : undefined;
  disruptByBlow(id, world);
  if (isFelled && risen === undefined) abandonActivity(id, world);
  return risen === undefined ? changed : { ...changed, change: risen - hitPoints, total: risen };
}
