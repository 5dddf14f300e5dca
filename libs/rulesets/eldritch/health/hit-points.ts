import { abandonActivity, decidesAtOnce, invalidField, type Refusal, type Scene } from '@leyline/kernel';
import { Character, MOST_HIT_POINTS } from '../characters/character.js';
import { HitPointsChanged, type HitPointChange } from './events.js';

type Why = Omit<HitPointChange, 'change' | 'total'>;

interface Health {
  readonly hitPoints: number;
  readonly maxHitPoints: number;
}

/** What the Judge's figures make of a sheet's. A new maximum alone leaves the damage taken as it was. */
export function statedHitPoints(
  stated: Partial<Health>,
  before: Partial<Health>,
): Health | Refusal | undefined {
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
}

/** Heals up to the maximum, or hurts. It always records an event, which takes up any dice rolled for it. */
export function changeHitPoints(id: string, points: number, why: Why, world: Scene): HitPointChange {
  const { hitPoints = 0, maxHitPoints } = world.get(Character, id);
  const total =
    maxHitPoints === undefined
      ? null
      : Math.min(Math.max(hitPoints + points, -MOST_HIT_POINTS), maxHitPoints);
  const changed = { change: total === null ? points : total - hitPoints, total, ...why };
  world.record(Character, id, HitPointsChanged(changed));
  if (points < 0) disrupt(id, total !== null && total <= 0, world);
  return changed;
}

/** What a blow breaks off. Weeks of study outlast one. */
const FRAGILE = ['PerformCeremony', 'CastSpell', 'SingSpell', 'AttuneToPlace', 'PurifyStigma', 'Rest'];

function disrupt(id: string, isFelled: boolean, world: Scene): void {
  const { activity } = world.get(Character, id);
  if (!activity) return;
  const isFragile = FRAGILE.includes(activity.command);
  const interruption = world.rules.ruleset.commands.get('InterruptActivity');
  if (isFragile && activity.lead === id && interruption && decidesAtOnce(interruption)) {
    interruption.decide({ character: id, reason: 'Its lead was hurt' }, world);
  } else if (isFragile || isFelled) {
    abandonActivity(id, world);
  }
}
