import { clamp, invalidField, type GroupPatch, type Refusal, type RuleContext } from '@leyline/kernel/public';
import type { Blow } from '@leyline/mechanics';
import { Character, MOST_HIT_POINTS } from '../characters/character.js';
import { disruptByBlow } from '../characters/disruption.js';
import { endOn } from '../conditions/afflict.js';
import { temporaryHitPointsIn } from '../conditions/condition.js';
import { effects } from '../conditions/effects.js';
import { wardTakesFrom } from '../conditions/spellward.js';
import { DAMAGE_TYPES } from '../words/vocabulary.js';
import { defyDeath } from './defy-death.js';
import { HitPointsChanged, type HitPointChange } from './events.js';

type Why = Omit<HitPointChange, 'change' | 'total' | 'by'>;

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
    return invalidField('hitPoints', 'cannot be given when the maximum hit points is cleared');
  }
  if (stated.hitPoints === null)
    return invalidField('hitPoints', 'can be cleared only with the maximum hit points');
  const maxHitPoints = stated.maxHitPoints ?? before.maxHitPoints ?? stated.hitPoints;
  if (maxHitPoints === undefined) return undefined;
  if (maxHitPoints < 1) return invalidField('maxHitPoints', 'is required, when hit points is not above 0');
  const damage = (before.maxHitPoints ?? 0) - (before.hitPoints ?? 0);
  const hitPoints = stated.hitPoints ?? Math.max(maxHitPoints - damage, -MOST_HIT_POINTS);
  if (hitPoints <= maxHitPoints) return { hitPoints, maxHitPoints };
  return invalidField('hitPoints', `must be at most ${maxHitPoints}, unless the maximum rises too`);
}

/** Corrects the sheet. It is no blow, and so disrupts nothing that the character can still do. */
export function setHitPoints(id: string, total: number, why: Why, world: RuleContext): void {
  const { hitPoints } = world.get(Character, id);
  if (total === hitPoints) return;
  world.record(Character, id, HitPointsChanged({ change: total - (hitPoints ?? 0), total, ...why }));
  endOn(id, total > 0 ? 'healed' : 'felled', world);
}

/** It always records an event, which takes up any dice that were rolled for it. */
function move(id: string, points: number, why: Omit<HitPointChange, 'change' | 'total'>, world: RuleContext) {
  const { hitPoints = 0, maxHitPoints } = world.get(Character, id);
  const total = maxHitPoints === undefined ? null : clamp(hitPoints + points, -MOST_HIT_POINTS, maxHitPoints);
  const change = total === null ? points : total - hitPoints;
  world.record(Character, id, HitPointsChanged({ change, total, ...why }));
  return { change, isFelled: total !== null && total <= 0 };
}

/** Gives the hit points regained: none past the maximum. */
export function heal(id: string, points: number, why: Why, world: RuleContext): number {
  const { change, isFelled } = move(id, points, why, world);
  if (points > 0 && !isFelled) endOn(id, 'healed', world);
  return change;
}

function temporaryHitPoints(id: string, world: RuleContext): number {
  return effects.borneBy(id, world).reduce((sum, effect) => sum + temporaryHitPointsIn(effect), 0);
}

/**
 * Deals a blow, and gives the damage that its hooks and wards let through, whether hit points or temporary ones take it.
 * One that they stop is not felt: it wakes no sleeper, and breaks off no spell.
 */
export function harm(id: string, blow: Blow, why: Why, world: RuleContext): number {
  const temporary = temporaryHitPoints(id, world);
  const lost = effects.damageTaken(id, { ...blow, less: blow.less ?? wardTakesFrom(id, blow, world) }, world);
  const felt = lost + temporary - temporaryHitPoints(id, world);
  const by = DAMAGE_TYPES.filter((type) => blow.circumstances.includes(type));
  const { isFelled } = move(id, 0 - lost, { ...why, ...(by.length > 0 && { by }) }, world);
  if (felt === 0) return 0;

  endOn(id, 'harmed', world);
  if (isFelled && !defyDeath(id, world)) endOn(id, 'felled', world);
  disruptByBlow(id, world);
  return felt;
}
