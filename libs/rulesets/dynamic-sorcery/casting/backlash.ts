import { DAY, HOUR, type Scene } from '@leyline/kernel';
import { Character, intelligenceLost } from '../characters/character.js';
import { rollCheck, save } from '../characters/checks.js';
import { beginCondition, stun } from '../health/conditions.js';
import { changeHitPoints, loseHealth } from '../health/health.js';
import { payDrain } from '../sacrifice/energy.js';
import type { Casting } from './casting.js';
import { CastingBackfired, type Failure } from './events.js';
import { bandName, NATURAL_ONE, NATURAL_ONE_TOLL, type FailureBand } from './failure-table.js';

const STRUCK_DOWN_AT = -10;

export function fumble({ caster: id, energy, ownEnergy }: Casting, world: Scene): Failure {
  const { passed } = rollCheck(id, save(world.get(Character, id), 'fortitude', 14), world);
  const { drainTimes, effect } = NATURAL_ONE_TOLL;
  const failure = { band: NATURAL_ONE, saved: passed, drain: energy * drainTimes, effect };
  world.record(Character, id, CastingBackfired(failure));
  payDrain(id, failure.drain, ownEnergy, world);
  if (!passed) stun(id, world);
  beginCondition(
    id,
    { condition: 'shaken', until: world.now + world.roll(Character, id, 'shaken', 4) * HOUR },
    world,
  );
  return failure;
}

function addle(id: string, world: Scene): void {
  const victim = world.get(Character, id);
  const points = intelligenceLost(victim) + world.roll(Character, id, 'intLoss', 4);
  const days = Math.max(1, world.rollTotal(Character, id, 'intLossDays', 2, 10) - victim.fortitude);
  beginCondition(id, { condition: 'addled', until: world.now + days * DAY, points }, world);
}

export function backfire(
  { caster: id, energy, ownEnergy }: Casting,
  band: FailureBand,
  world: Scene,
): Failure {
  const { willDc, intLossPercent } = band;
  const saved =
    willDc === null ? null : rollCheck(id, save(world.get(Character, id), 'will', willDc), world).passed;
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
    beginCondition(id, { condition: 'needs-treatment', until: null }, world);
    loseHealth(id, health() - STRUCK_DOWN_AT, 'backlash', world);
  }
  if (addled) addle(id, world);
  return failure;
}
