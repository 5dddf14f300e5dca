import { oneOf, plus, term, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { itemOf } from '../holdings/state.js';
import { talismanBonus } from '../holdings/talismans.js';
import { powerAround } from '../places/residents.js';
import { spellOf } from '../spells/shade.js';
import { WorkingPlan } from '../spells/working.js';
import type { Ceremony } from './ceremony-throw.js';
import { paceRow, PACES } from './paces.js';

/** What is settled when a ceremony begins. Scores, levels and the place's power are read when it ends. */
export const CeremonyPlan = Type.Object({
  ...WorkingPlan.properties,
  pace: oneOf(PACES),
  tradition: term(),
  unknown: Type.Boolean(),
  sunlight: Type.Boolean(),
  untrained: Type.Optional(Type.Boolean()),
  talisman: Type.Optional(term()),
  storing: Type.Optional(
    Type.Record(Type.String(), Type.Integer(), { description: 'The lead’s modifiers for storing it' }),
  ),
});
export type CeremonyPlan = Static<typeof CeremonyPlan>;

export function ceremonyOf(plan: CeremonyPlan, world: RuleContext): Ceremony {
  const { pace, unknown, sunlight, untrained = false, talisman, storing } = plan;
  const lead = world.get(Character, plan.lead);
  const spell = spellOf(plan, world);
  return {
    spell,
    pace: paceRow(pace, world.rules),
    place: powerAround(lead, world),
    unknown,
    sunlight,
    untrained,
    storing: storing !== undefined,
    aids: plus(storing ?? {}, { talisman: talismanBonus(itemOf(lead, talisman), spell) }),
  };
}

/** Only implements that are in use can be damaged or lost. */
export function usesImplements({ talisman, untrained }: CeremonyPlan): boolean {
  return talisman === undefined && !untrained;
}

/** One who is no ceremonialist has no balance to upset, and no rite to restore it. */
export function risksStigma({ lead, untrained }: CeremonyPlan, participant: string): boolean {
  return !untrained || participant !== lead;
}
