import {
  counted,
  defineEvent,
  HOUR,
  nullable,
  on,
  oneOf,
  type RuleContext,
  type Timer,
} from '@leyline/kernel/public';
import type { Blow } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { beginCondition, die, endConditions } from '../effects/conditions.js';
import { effects } from '../effects/effects.js';
import { SorceryOptions } from '../options.js';
import { Character, has } from '../sheet/character.js';

const HEALTH_PER_HIT_POINT = 5;
/** The d20 system’s figure. */
const DEAD_AT = -10;

const HealthCause = oneOf(['drain', 'backlash', 'sacrifice', 'recovery', 'sleep', 'treatment', 'judge']);
type HealthCause = Static<typeof HealthCause>;

const WoundCause = oneOf(['exhaustion', 'backlash', 'overcasting', 'sacrifice', 'spell', 'burst', 'judge']);
type WoundCause = Static<typeof WoundCause>;

const HealthChanged = defineEvent(
  'HealthChanged',
  'Health fell or rose, or its recovery has a new time.',
  { change: Type.Integer(), total: Type.Integer(), cause: HealthCause, recoversAt: nullable(Type.Integer()) },
  {
    shownTo: { owner: ['change', 'total', 'cause', 'recoversAt'] },
    tell: ({ change, total, cause }, { subject }) =>
      change === 0
        ? `The health of ${subject} stood at ${total}.`
        : `${subject} ${change < 0 ? 'lost' : 'regained'} ${Math.abs(change)} health (${cause}), and had ${total}.`,
    tally: ({ change }) => (change < 0 ? { healthLost: -change } : { healthRegained: change }),
  },
);

const HitPointsChanged = defineEvent(
  'HitPointsChanged',
  'The character was hurt or healed.',
  { change: Type.Integer(), total: Type.Integer(), cause: WoundCause },
  {
    shownTo: { owner: ['change', 'total', 'cause'] },
    tell: ({ change, total, cause }, { subject }) =>
      change === 0
        ? `The hit points of ${subject} stood at ${total} (${cause}).`
        : `${subject} ${change < 0 ? 'lost' : 'regained'} ${counted(Math.abs(change), 'hit point')} (${cause}), and had ${total}.`,
    tally: ({ change }) => (change < 0 ? { hitPointsLost: -change } : undefined),
  },
);

export const healthReducers = [
  on(HealthChanged, (character: Character, { total, recoversAt }) => ({
    ...character,
    health: total,
    recoversAt,
  })),
  on(HitPointsChanged, (character: Character, { total }) => ({
    ...character,
    hitPoints: total,
    maxHitPoints: Math.max(character.maxHitPoints, total),
  })),
];

function recordHitPoints(id: string, change: number, cause: WoundCause, world: RuleContext): Character {
  const total = world.get(Character, id).hitPoints + change;
  return world.record(Character, id, HitPointsChanged({ change, total, cause }));
}

/** For what comes from within, such as exhaustion, which no protection lessens. */
export function changeHitPoints(id: string, change: number, cause: WoundCause, world: RuleContext): void {
  if (change !== 0) recordHitPoints(id, change, cause, world);
  // The Judge may only be lowering the maximum.
  if (change < 0 && cause !== 'judge') effects.endOn(id, 'harmed', world);
}

/** Says whether any of a blow came through. */
export function wound(id: string, blow: Blow, cause: WoundCause, world: RuleContext): boolean {
  const points = effects.damageTaken(id, blow, world);
  const { hitPoints } = recordHitPoints(id, 0 - points, cause, world);
  if (points === 0) return false;
  if (hitPoints <= DEAD_AT) die(id, world);
  else effects.endOn(id, 'harmed', world);
  return true;
}

export function heal(id: string, most: number, world: RuleContext): boolean {
  const { hitPoints, maxHitPoints } = world.get(Character, id);
  return recordHitPoints(id, Math.min(most, maxHitPoints - hitPoints), 'spell', world).hitPoints > hitPoints;
}

function hourlyRecovery({ maxHealth }: Character, { rules }: RuleContext): number {
  return Math.ceil((maxHealth * rules.options(SorceryOptions).recoveryPercentPerHour) / 100);
}

function nextRecovery(character: Character, health: number, world: RuleContext): number | null {
  if (health >= character.maxHealth || hourlyRecovery(character, world) === 0 || !mends(character))
    return null;
  const { recoversAt } = character;
  return recoversAt !== null && recoversAt > world.now ? recoversAt : world.now + HOUR;
}

export function mends(character: Character): boolean {
  return !has(character, 'dead') && !has(character, 'needs-treatment');
}

/** Below 0 a character is unconscious, and from 0 up it is not. */
export function setHealth(id: string, total: number, cause: HealthCause, world: RuleContext): void {
  const before = world.get(Character, id);
  const recoversAt = nextRecovery(before, total, world);
  if (total === before.health && recoversAt === before.recoversAt) return;
  world.record(Character, id, HealthChanged({ change: total - before.health, total, cause, recoversAt }));
  if (total >= 0) endConditions(id, ['unconscious'], world);
  else if (!has(before, 'unconscious')) beginCondition(id, 'unconscious', world);
}

function hitPointsOwedAt(health: number): number {
  return Math.floor(Math.max(0, -health) / HEALTH_PER_HIT_POINT);
}

export function loseHealth(id: string, points: number, cause: HealthCause, world: RuleContext): void {
  if (points <= 0) return;
  const { health } = world.get(Character, id);
  setHealth(id, health - points, cause, world);
  changeHitPoints(id, hitPointsOwedAt(health) - hitPointsOwedAt(health - points), 'exhaustion', world);
}

export const recoveryTimer: Timer<Character> = {
  kind: 'recovery',
  due: (character) => (mends(character) ? character.recoversAt : null),
  fire(character, world) {
    const { id, health, maxHealth } = character;
    setHealth(id, Math.min(maxHealth, health + hourlyRecovery(character, world)), 'recovery', world);
  },
};

const STALLED = 'recovery-stalled';

export function recoveryTags({ health, maxHealth, recoversAt }: Character): string[] {
  return health < maxHealth && recoversAt === null ? [STALLED] : [];
}

/** For a world that has had no recovery, and is amended to have some. */
export function resumeRecovery(world: RuleContext): void {
  for (const { id, health, retired } of world.affected(Character, STALLED))
    if (!retired) setHealth(id, health, 'recovery', world);
}
