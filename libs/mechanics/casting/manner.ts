import { Refusal, type Participant, type Scene } from '@leyline/kernel';
import type { Deed } from './deeds.js';
import { takeEffect, type Casting, type Fate, type Magic } from './take-effect.js';

/** What came of the throw. Its `casting` is null unless a spell is to take effect now. */
export interface Attempt<Cast> {
  readonly casting: Cast | null;
}

/**
 * One way of working a spell: by ceremony, from a slot, out of an item. It supplies the steps in which ways
 * differ. The rest are `takeEffect`, so a spell does the same by every manner.
 */
export interface Manner<Order, Plan, Thrown, Toll = undefined> {
  /** Settles what is asked for. A clocked world stores the plan. */
  aim(order: Order, world: Scene): Plan | Refusal;
  /** Whether this caster may work it so, and can pay. */
  permit?(plan: Plan, world: Scene): Refusal | undefined;
  /** Spends what the attempt costs, whatever comes of it. */
  pay?(plan: Plan, world: Scene, participants: readonly string[]): void;
  /** Records the attempt. */
  throw(plan: Plan, world: Scene, participants: readonly string[]): Thrown;
  /** Takes what the magic exacts afterwards, whether or not it worked: corruption, drain, a backlash. */
  corrupt?(plan: Plan, thrown: Thrown, world: Scene, participants: readonly string[]): Toll;
}

export interface Outcome<Thrown, Toll> {
  readonly thrown: Thrown;
  readonly fates: Fate[];
  readonly toll: Toll | undefined;
}

/** The one casting: aim, permit, and then pay, throw, select, save, apply, corrupt. Time may pass between the halves. */
export function castingBy<
  Character extends Participant,
  Done extends Deed,
  Cast extends Casting<Character, Done>,
  Order,
  Plan,
  Thrown extends Attempt<Cast>,
  Toll = undefined,
>(magic: Magic<Character, Done, Cast>, manner: Manner<Order, Plan, Thrown, Toll>) {
  return {
    begin: (order: Order, world: Scene): Plan | Refusal => {
      const plan = manner.aim(order, world);
      return plan instanceof Refusal ? plan : (manner.permit?.(plan, world) ?? plan);
    },
    resolve: (plan: Plan, world: Scene, participants: readonly string[] = []): Outcome<Thrown, Toll> => {
      manner.pay?.(plan, world, participants);
      const thrown = manner.throw(plan, world, participants);
      const fates = thrown.casting ? takeEffect(magic, thrown.casting, world) : [];
      return { thrown, fates, toll: manner.corrupt?.(plan, thrown, world, participants) };
    },
  };
}
