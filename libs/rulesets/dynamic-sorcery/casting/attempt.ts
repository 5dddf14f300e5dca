import {
  nullable,
  Refusal,
  type RuleContext,
  type PlannedAct,
  type WorldRules,
} from '@leyline/kernel/public';
import { castingBy, D20, Fates, resultOfFace, type Attempt, type Manner } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { outcomeOf, rollCheck, testOf, type Test } from '../effects/checks.js';
import { payDrain } from '../health/energy.js';
import { changeHitPoints } from '../health/health.js';
import { castOf, EFFECT_ROLLS, magic, namedIn, type Cast } from '../magic/magic.js';
import { Character, has } from '../sheet/character.js';
import { backfire, fumble } from './backlash.js';
import { Attempted, CastingBackfired, Failure, SpellAttempted } from './events.js';
import { failureBand } from './failure-table.js';
import { castingTest, type Aided, type CastingPlan } from './plan.js';

export const CASTING_ROLLS = {
  composure: { title: 'Save of a shaken caster', sides: 20, count: 1, rare: true },
  spellcraft: { title: 'Spellcraft check', sides: 20, count: 1 },
  ...EFFECT_ROLLS,
  urge: { title: 'Save against the urge', sides: 20, rare: true },
  stun: { title: 'Rounds stunned', sides: 4, rare: true },
  wound: { title: 'Backlash damage', sides: 4, rare: true },
  shaken: { title: 'Hours shaken', sides: 4, rare: true },
  intLossChance: { title: 'Chance of losing Intelligence', sides: 100, rare: true },
  intLoss: { title: 'Intelligence lost', sides: 4, rare: true },
  intLossDays: { title: 'Days until it returns', sides: 10, rare: true },
};

export const CastingReport = Type.Object({
  ...Attempted.properties,
  drain: Type.Integer({ description: 'The energy, times whatever a failure makes of it' }),
  failure: nullable(Failure),
  subjects: Fates,
});
export type CastingReport = Static<typeof CastingReport>;

/** The save that a shaken caster must make to cast anything. */
export function composureTest(caster: Character, rules: WorldRules): Test | undefined {
  return has(caster, 'shaken') ? testOf(caster, 'will', 12, rules) : undefined;
}

export function balks(caster: Character, world: RuleContext, attempt?: string): boolean {
  const test = composureTest(caster, world.rules);
  return test !== undefined && !rollCheck(caster.id, test, world, 'composure', attempt).passed;
}

function attempt(plan: Aided, world: RuleContext): Attempted {
  const { caster: id, spell, method, dc, energy, duration, taken } = plan;
  const caster = world.get(Character, id);
  const test = castingTest(plan, world);
  const roll = balks(caster, world) ? null : (taken ?? world.roll(Character, id, 'spellcraft', D20));
  const verdict = roll === null ? undefined : resultOfFace(test, roll);
  const attempted: Attempted = {
    outcome: verdict ? outcomeOf(verdict) : 'balked',
    ...{ spell, method, dc, energy, duration, roll },
    modifiers: test.modifiers,
    effectLevel: caster.castingLevel,
    total: verdict?.total ?? null,
  };
  world.record(Character, id, SpellAttempted({ ...attempted, ...namedIn(plan) }));
  return attempted;
}

function exact(plan: CastingPlan, { outcome, roll, total }: Attempted, world: RuleContext): Failure | null {
  if (total === null) return null;
  changeHitPoints(plan.caster, -plan.overcastWounds, 'overcasting', world);
  if (roll === 1) return fumble(plan, world);
  if (outcome === 'failure') return backfire(plan, failureBand(plan.dc - total, world.rules), world);
  payDrain(plan.caster, plan.energy, plan.ownEnergy, world);
  return null;
}

/** One of the methods that take a Spellcraft check and a drain. */
interface Method<Body, Plan> extends Pick<Manner<Body, Plan, Attempt<Cast>>, 'aim' | 'permit'> {
  /** Stores a spell whose check is passed, and says whether it did. One that is not stored takes effect. */
  store?(plan: Plan, world: RuleContext): boolean;
}

/** The parts of a timed command. The drain comes last, so that a caster who faints has still cast the spell. */
export function castingByCheck<Body, Plan extends Aided>(method: Method<Body, Plan>) {
  const casting = castingBy(magic, {
    ...method,
    throw(plan: Plan, world: RuleContext) {
      const attempted = attempt(plan, world);
      const isLoosed = attempted.outcome === 'success' && !method.store?.(plan, world);
      const { effectLevel } = attempted;
      return { attempted, casting: isLoosed ? castOf({ ...plan, effectLevel }, world) : null };
    },
    takeToll: (plan, { attempted }, world) => exact(plan, attempted, world),
  });
  return {
    begin: (command: Body, world: RuleContext): PlannedAct<Plan> | Refusal => {
      const plan = casting.begin(command, world);
      return plan instanceof Refusal ? plan : { participants: [plan.caster], duration: plan.duration, plan };
    },
    resolve: (plan: Plan, world: RuleContext): CastingReport => {
      const { thrown, fates, toll: failure = null } = casting.resolve(plan, world);
      const drain = failure?.drain ?? (thrown.attempted.outcome === 'success' ? plan.energy : 0);
      return { ...thrown.attempted, drain, failure, subjects: fates };
    },
  };
}

/** Broken concentration loses the spell and its energy. */
export function fizzle({ caster, energy, ownEnergy }: CastingPlan, world: RuleContext): void {
  if (has(world.get(Character, caster), 'dead')) return;
  world.record(
    Character,
    caster,
    CastingBackfired({ band: 'interrupted', saved: null, drain: energy, effect: 'none' }),
  );
  payDrain(caster, energy, ownEnergy, world);
}
