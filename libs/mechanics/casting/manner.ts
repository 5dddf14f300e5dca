import { Refusal, type Participant, type RuleContext } from '@leyline/kernel/public';
import type { Deed } from './deeds.js';
import { takeEffect, type Casting, type Fate, type CastingRules } from './take-effect.js';

/** What came of the throw. Its `casting` is null unless a spell is to take effect now. */
export interface Attempt<Cast> {
  readonly casting: Cast | null;
}

/**
 * One way of working a spell: by ceremony, from a slot, out of an item. It supplies the steps in which ways
 * differ. The rest are `takeEffect`, so a spell does the same by every manner.
 */
export interface Manner<Body, Plan, Thrown, Toll = undefined> {
  /** Settles what is asked for. A clocked world stores the plan. */
  aim(body: Body, world: RuleContext): Plan | Refusal;
  /** Whether this caster may work it so, and can pay. */
  permit?(plan: Plan, world: RuleContext): Refusal | undefined;
  /** Spends what the attempt costs, whatever comes of it. */
  pay?(plan: Plan, world: RuleContext, participants: readonly string[]): void;
  /** Records the attempt. */
  throw(plan: Plan, world: RuleContext, participants: readonly string[]): Thrown;
  /** Takes what the magic exacts afterwards, whether or not it worked: corruption, drain, a backlash. */
  takeToll?(plan: Plan, thrown: Thrown, world: RuleContext, participants: readonly string[]): Toll;
}

export interface CastingOutcome<Thrown, Toll> {
  readonly thrown: Thrown;
  readonly fates: Fate[];
  readonly toll: Toll | undefined;
}

/** The one casting: aim, permit, and then pay, throw, select, save, apply, take the toll. Time may pass between the halves. */
export function castingBy<
  Character extends Participant,
  Done extends Deed,
  Cast extends Casting<Character, Done>,
  Body,
  Plan,
  Thrown extends Attempt<Cast>,
  Toll = undefined,
>(magic: CastingRules<Character, Done, Cast>, manner: Manner<Body, Plan, Thrown, Toll>) {
  return {
    begin: (body: Body, world: RuleContext): Plan | Refusal => {
      const plan = manner.aim(body, world);
      return plan instanceof Refusal ? plan : (manner.permit?.(plan, world) ?? plan);
    },
    resolve: (
      plan: Plan,
      world: RuleContext,
      participants: readonly string[] = [],
    ): CastingOutcome<Thrown, Toll> => {
      manner.pay?.(plan, world, participants);
      const thrown = manner.throw(plan, world, participants);
      const fates = thrown.casting ? takeEffect(magic, thrown.casting, world) : [];
      return { thrown, fates, toll: manner.takeToll?.(plan, thrown, world, participants) };
    },
  };
}
