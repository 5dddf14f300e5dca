import { nullable, totalOf, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character, has } from '../characters/character.js';
import { outcomeOf, rollCheck, save, type Test } from '../characters/checks.js';
import { changeHitPoints } from '../health/health.js';
import { payDrain } from '../sacrifice/energy.js';
import { backfire, fumble } from './backlash.js';
import { castingModifiers, type Casting } from './casting.js';
import { Attempt, CastingBackfired, Failure, SpellAttempted } from './events.js';
import { failureBand } from './failure-table.js';

export const CASTING_ROLLS = {
  composure: 20,
  spellcraft: 20,
  will: 20,
  fortitude: 20,
  urge: 20,
  retain: 20,
  stun: 4,
  wound: 4,
  shaken: 4,
  intLossChance: 100,
  intLoss: 4,
  intLossDays: 10,
};

export const CastingReport = Type.Object({
  ...Attempt.properties,
  drain: Type.Integer({ description: 'The energy, times whatever a failure makes of it' }),
  failure: nullable(Failure),
});
export type CastingReport = Static<typeof CastingReport>;

/** The save that a shaken caster must make to cast anything. */
export function composureTest(caster: Character): Test | undefined {
  return has(caster, 'shaken') ? save(caster, 'will', 12) : undefined;
}

export function balks(caster: Character, world: Scene): boolean {
  const test = composureTest(caster);
  return test !== undefined && !rollCheck(caster.id, test, world, 'composure').passed;
}

/** `succeed` comes before the drain, so that a caster who then faints has still cast the spell. */
export function attempt(casting: Casting, world: Scene, succeed?: () => void, aid = 0): CastingReport {
  const { caster: id, spell, method, dc, energy, duration, taken } = casting;
  const caster = world.get(Character, id);
  const modifiers = castingModifiers(casting, world, aid);
  const terms = { spell, method, dc, energy, modifiers, effectLevel: caster.castingLevel, duration };
  if (balks(caster, world)) {
    const balked: Attempt = { outcome: 'balked', ...terms, roll: null, total: null };
    world.record(Character, id, SpellAttempted(balked));
    return { ...balked, drain: 0, failure: null };
  }

  const roll = taken ?? world.roll(Character, id, 'spellcraft', 20);
  const total = roll + totalOf(modifiers);
  const passed = roll > 1 && total >= dc;
  const attempted = { outcome: outcomeOf({ passed }), ...terms, roll, total };
  world.record(Character, id, SpellAttempted(attempted));
  changeHitPoints(id, -casting.overcastWounds, 'overcasting', world);
  if (passed) {
    succeed?.();
    payDrain(id, energy, casting.ownEnergy, world);
    return { ...attempted, drain: energy, failure: null };
  }
  const failure =
    roll === 1 ? fumble(casting, world) : backfire(casting, failureBand(dc - total, world.rules), world);
  return { ...attempted, drain: failure.drain, failure };
}

/** Broken concentration loses the spell and its energy. */
export function fizzle({ caster, energy, ownEnergy }: Casting, world: Scene): void {
  world.record(
    Character,
    caster,
    CastingBackfired({ band: 'interrupted', saved: null, drain: energy, effect: 'none' }),
  );
  payDrain(caster, energy, ownEnergy, world);
}
