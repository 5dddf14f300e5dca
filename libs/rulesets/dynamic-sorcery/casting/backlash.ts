import { DAY, HOUR, type RuleContext } from '@leyline/kernel/public';
import { saves } from '../effects/checks.js';
import { beginCondition, stun } from '../effects/conditions.js';
import { effects } from '../effects/effects.js';
import { payDrain } from '../health/energy.js';
import { changeHitPoints, loseHealth } from '../health/health.js';
import { Character } from '../sheet/character.js';
import { CastingBackfired, type Failure } from './events.js';
import { bandName, NATURAL_ONE, NATURAL_ONE_TOLL, type FailureBand } from './failure-table.js';
import type { CastingPlan } from './plan.js';

const STRUCK_DOWN_AT = -10;

export function fumble({ caster: id, energy, ownEnergy }: CastingPlan, world: RuleContext): Failure {
  const passed = saves(id, 'fortitude', 14, world);
  const { drainTimes, effect } = NATURAL_ONE_TOLL;
  const failure = { band: NATURAL_ONE, saved: passed, drain: energy * drainTimes, effect };
  world.record(Character, id, CastingBackfired(failure));
  payDrain(id, failure.drain, ownEnergy, world);
  if (!passed) stun(id, world);
  beginCondition(id, 'shaken', world, world.roll(Character, id, 'shaken', 4) * HOUR);
  return failure;
}

/** Each loss has its own days, so it stands beside any other. */
function addle(id: string, world: RuleContext): void {
  const points = world.roll(Character, id, 'intLoss', 4);
  const days = world.rollTotal(Character, id, 'intLossDays', 2, 10) - world.get(Character, id).fortitude;
  const until = world.now + Math.max(1, days) * DAY;
  effects.begin(
    id,
    { number: effects.nextNumber(id, { condition: 'addled' }, world), condition: 'addled', until, points },
    world,
  );
}

export function backfire(
  { caster: id, energy, ownEnergy }: CastingPlan,
  band: FailureBand,
  world: RuleContext,
): Failure {
  const { willDc, intLossPercent } = band;
  const saved = willDc === null ? null : saves(id, 'will', willDc, world);
  const toll = saved ? band.saved : band.failed;
  const addled = intLossPercent > 0 && world.roll(Character, id, 'intLossChance', 100) <= intLossPercent;
  const failure = { band: bandName(band), saved, drain: energy * toll.drainTimes, effect: toll.effect };
  world.record(Character, id, CastingBackfired(failure));

  payDrain(id, failure.drain, ownEnergy, world);
  const health = () => world.get(Character, id).health;
  if (toll.stunned) stun(id, world);
  if (toll.wounded) {
    changeHitPoints(id, -world.roll(Character, id, 'wound', 4), 'backlash', world);
    loseHealth(id, Math.floor(health() / 2), 'backlash', world);
  }
  if (toll.struckDown) {
    beginCondition(id, 'needs-treatment', world);
    loseHealth(id, health() - STRUCK_DOWN_AT, 'backlash', world);
  }
  if (addled) addle(id, world);
  return failure;
}
