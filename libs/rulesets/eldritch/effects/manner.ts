import {
  idOf,
  nullable,
  plus,
  quantity,
  Refusal,
  refuse,
  type PlannedAct,
  type RuleContext,
} from '@leyline/kernel/public';
import { castingBy, isEligible, type Fate } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import { changeCorruption } from '../corruption/corruption.js';
import type { CorruptionChange } from '../corruption/events.js';
import { PLACE_ROLLS } from '../places/tables.js';
import { CastingReport, SPELL_ROLLS } from '../spells/descriptions/index.js';
import { formIn } from '../spells/doing/doing.js';
import { checkLimitOfUse, countUse, type Limited } from '../spells/limit-of-use.js';
import { corruptionFrom } from '../spells/purpose.js';
import { Spell } from '../spells/spell.js';
import type { AimedPlan, WorkingPlan } from '../spells/working.js';
import { MISHAP_ROLLS } from '../words/rolls.js';
import type { Casting } from './casting.js';
import { checkRites } from './cleansing.js';
import { concentrate } from './concentration.js';
import { magic } from './magic.js';
import { Outcome } from './outcome.js';

/** The dice of any command that lets a spell take effect. A wound may break off a ceremony, and so bring a mishap. */
const { save, ...OTHER_MISHAP_ROLLS } = MISHAP_ROLLS;
export const EFFECT_ROLLS = {
  save: { ...save, rare: false },
  ...SPELL_ROLLS,
  ...OTHER_MISHAP_ROLLS,
  ...PLACE_ROLLS,
};

/** What a spell did. */
export const SpellEffect = Type.Object({
  spell: idOf(Spell),
  ...CastingReport.properties,
  ...Outcome.properties,
  countsUntil: nullable(quantity('moment'), { description: 'Until when it counts against a limit of use' }),
});
export type SpellEffect = Static<typeof SpellEffect>;

/** The field of a command's result. */
export const effect = nullable(SpellEffect, { description: 'Null unless the magic worked' });

export interface Attempt<Report> {
  readonly report: Report;
  /** Null unless the magic worked. */
  readonly casting: Casting | null;
  /** No magic was worked, well or ill, so no one is corrupted. */
  readonly cameToNothing?: boolean;
}

/** The steps in which one way of working a spell differs from the others. */
export interface Manner<Body, Plan, Report> {
  /** Settles what is asked for, and whether it can be had. */
  aim(command: Body, world: RuleContext): Plan | Refusal;
  /** Whether it can be paid for. */
  permit?(plan: Plan, world: RuleContext): Refusal | undefined;
  /** Records the attempt, and what it spends. */
  throw(plan: Plan, world: RuleContext, participants: readonly string[]): Attempt<Report>;
  workingOf(plan: Plan): WorkingPlan;
  /** Absent if a spell's limit of use does not bind it. */
  readonly limitedAs?: Limited;
  /** Of the lead's corruption. Null where no one works the spell, so that it costs its caster nothing. */
  readonly cause: CorruptionChange['cause'] | null;
}

function checkCasters(plan: AimedPlan, world: RuleContext): Refusal | undefined {
  const spell = world.get(Spell, plan.spell);
  const { casters } = formIn(spell, plan);
  const caster = world.get(Character, plan.lead);
  if (!casters || isEligible(casters, effects.influencesOn(caster, world.rules))) return undefined;
  return refuse(
    'cannot-cast',
    `${spell.name} is not for such as ${caster.name}. Its effects say who can work it.`,
  );
}

function effectOf(casting: Casting, fates: readonly Fate[], countsUntil: number | null): SpellEffect {
  const { plan, report, tally } = casting;
  const subjects = fates.map(({ character, affected, saved }) => ({
    character,
    affected: affected || (tally.hasSwapped && tally.swapping.includes(character)),
    saved,
    ...tally.points.get(character),
  }));
  return { spell: plan.spell, ...report, ...tally.learned, ...(plan.subjects && { subjects }), countsUntil };
}

/** The one casting, with what every eldritch manner shares: who may cast, limits, concentration and corruption. */
export function workingBy<Body, Plan, Report>(manner: Manner<Body, Plan, Report>) {
  const { limitedAs, cause } = manner;
  type Thrown = Attempt<Report> & { countsUntil: number | null; tainted: (readonly [string, number])[] };
  const { begin, resolve } = castingBy(magic, {
    aim: (command: Body, world: RuleContext) => manner.aim(command, world),
    permit: (plan: Plan, world: RuleContext) =>
      checkRites(manner.workingOf(plan), world) ??
      checkCasters(manner.workingOf(plan), world) ??
      (limitedAs && checkLimitOfUse(manner.workingOf(plan), limitedAs, world)) ??
      manner.permit?.(plan, world),
    pay(plan, world, participants) {
      for (const id of cause ? participants : []) endOn(id, 'cast', world);
    },
    throw(plan, world, participants): Thrown {
      const attempt = manner.throw(plan, world, participants);
      const working = manner.workingOf(plan);
      const countsUntil = attempt.casting && limitedAs ? countUse(working, limitedAs, world) : null;
      // Whom the magic wrongs is settled before it can kill or change them.
      const liable = attempt.cameToNothing ? [] : participants;
      return {
        countsUntil,
        tainted: liable.map((id) => [id, corruptionFrom(working, world, id)]),
        ...attempt,
      };
    },
    takeToll(plan, { casting, tainted }, world) {
      if (casting) concentrate(casting);
      const { lead, spell } = manner.workingOf(plan);
      for (const [id, points] of tainted) {
        if (cause && points > 0)
          changeCorruption(id, points, { cause: id === lead ? cause : 'assisting', spell }, world);
      }
    },
  });
  return {
    begin,
    /** By default, the lead takes part alone. */
    resolve: (
      plan: Plan,
      world: RuleContext,
      participants: readonly string[] = [manner.workingOf(plan).lead],
    ) => {
      const { thrown, fates } = resolve(plan, world, participants);
      const { report, casting, countsUntil } = thrown;
      return plus(report, { effect: casting && effectOf(casting, fates, countsUntil) });
    },
  };
}

/** What a timed command's `begin` returns. */
export function undertaken<Plan extends WorkingPlan>(
  plan: Plan | Refusal,
  assistants: readonly string[] = [],
): PlannedAct<Plan> | Refusal {
  if (plan instanceof Refusal) return plan;
  return {
    participants: [plan.lead, ...assistants],
    mayBeAbsent: true,
    duration: plan.interrupted ? 0 : plan.duration,
    plan,
  };
}

/** The steps of a timed command for a manner that takes words and gestures, and so can be broken off. */
export function timedWorking<Body, Plan extends WorkingPlan, Report>(
  manner: Omit<Manner<Body, Plan, Report>, 'workingOf'>,
) {
  const { begin, resolve } = workingBy({ ...manner, workingOf: (plan: Plan) => plan });
  return {
    begin: (command: Body, world: RuleContext) => undertaken(begin(command, world)),
    resolve,
    interrupt(plan: Plan, world: RuleContext, participants: readonly string[]): void {
      resolve({ ...plan, interrupted: true }, world, participants);
    },
  };
}
