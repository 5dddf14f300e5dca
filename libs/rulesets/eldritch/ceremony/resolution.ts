import { idOf, oneOf, own, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { effectsOf } from '../places/power.js';
import { powerAround } from '../residence/residents.js';
import { Spell } from '../spells/spell.js';
import {
  assistantThrow,
  effectLevel,
  leadThrow,
  levelsLent,
  outcomeOf,
  succeeds,
  THROW_DIE,
  type Ceremony,
} from './ceremony-throw.js';
import {
  CeremonyAssisted,
  CeremonyPerformed,
  ImplementsDamaged,
  ImplementsLost,
  MishapSuffered,
  type CeremonyReport,
} from './events.js';
import { countsUntil } from './limit-of-use.js';
import { rollMishap, type Mishap } from './mishaps.js';
import { paceRow, PACES } from './paces.js';
import { changeStigma } from './stigma.js';

/** What is settled when a ceremony begins. Scores, levels and the place's power are read when it ends. */
export const CeremonyPlan = Type.Object({
  lead: idOf(Character),
  spell: idOf(Spell),
  pace: oneOf(PACES),
  tradition: Type.String(),
  duration: Type.Integer(),
  unknown: Type.Boolean(),
  corruptPurpose: Type.Boolean(),
  interrupted: Type.Boolean(),
});
export type CeremonyPlan = Static<typeof CeremonyPlan>;

export function ceremonyOf({ lead, spell, pace, unknown }: CeremonyPlan, world: Scene): Ceremony {
  const power = powerAround(world.get(Character, lead), world);
  return {
    spell: world.get(Spell, spell),
    pace: paceRow(pace, world.rules),
    place: power && effectsOf(power, world.rules),
    unknown,
  };
}

/** The points that one who takes part gains, whether or not the throw succeeds. */
export function corruptionFrom(plan: CeremonyPlan, { shade }: Spell, participant: string): number {
  if (plan.interrupted) return 0;
  return shade === 'black' || (shade === 'grey' && plan.corruptPurpose && participant === plan.lead) ? 1 : 0;
}

export function resolveCeremony(
  plan: CeremonyPlan,
  world: Scene,
  participants: readonly string[],
): CeremonyReport {
  const { lead, spell, tradition } = plan;
  const assistants = participants.filter((id) => id !== lead);
  const ceremony = ceremonyOf(plan, world);
  const report = makeThrows(plan, ceremony, assistants, world);
  const { outcome, mishap } = report;

  const until = outcome === 'success' ? countsUntil(ceremony.spell, world) : null;
  world.record(Character, lead, CeremonyPerformed({ ...report, countsUntil: until }));

  const partOf = (id: string) => ({ cause: id === lead ? 'ceremony' : 'assisting', spell }) as const;
  if (outcome !== 'success') for (const id of participants) changeStigma(id, 1, partOf(id), world);
  if (outcome === 'botch') damageImplements(lead, tradition, world);
  if (mishap) for (const id of participants) sufferMishap(id, mishap, plan, world);
  for (const id of participants) {
    const points = corruptionFrom(plan, ceremony.spell, id);
    if (points > 0) changeCorruption(id, points, partOf(id), world);
  }
  return report;
}

function makeThrows(plan: CeremonyPlan, ceremony: Ceremony, helping: string[], world: Scene): CeremonyReport {
  const { spell, pace, tradition, duration, unknown, interrupted } = plan;
  const lead = world.get(Character, plan.lead);
  const assistants = helping.map((character) => ({
    character,
    levels: interrupted ? 0 : assist(character, lead.id, ceremony, world),
  }));
  const casterLevel = assistants.reduce((level, { levels }) => level + levels, lead.level);
  const attempt = leadThrow(lead, casterLevel, ceremony, world.rules);

  const roll = interrupted ? null : world.roll(Character, lead.id, 'ceremony', THROW_DIE);
  const outcome = roll === null ? 'botch' : outcomeOf(roll, attempt, ceremony);
  const mishapThrow =
    outcome === 'botch' && !unknown ? world.roll(Character, lead.id, 'mishap', THROW_DIE) : null;
  const isSpared = outcome !== 'botch' || (mishapThrow !== null && succeeds(mishapThrow, attempt, ceremony));
  return {
    outcome,
    ...attempt,
    roll,
    effectLevel: effectLevel(casterLevel, ceremony),
    duration,
    mishap: isSpared ? null : rollMishap(lead.id, tradition, ceremony, world),
    mishapThrow,
    spell,
    pace,
    tradition,
    place: lead.residence?.place ?? null,
    assistants,
    unknown,
    interrupted,
  };
}

function assist(id: string, lead: string, ceremony: Ceremony, world: Scene): number {
  const attempt = assistantThrow(world.get(Character, id), ceremony, world.rules);
  const roll = world.roll(Character, id, 'assist', THROW_DIE);
  const levels = levelsLent(roll, attempt, ceremony);
  world.record(Character, id, CeremonyAssisted({ lead, spell: ceremony.spell.id, ...attempt, roll, levels }));
  return levels;
}

function damageImplements(id: string, tradition: string, world: Scene): void {
  const level = own(world.get(Character, id).implements, tradition) ?? 0;
  if (level > 0) world.record(Character, id, ImplementsDamaged({ tradition, level: level - 1 }));
}

function sufferMishap(
  id: string,
  mishap: Mishap,
  { lead, spell, tradition }: CeremonyPlan,
  world: Scene,
): void {
  const sufferer = world.record(Character, id, MishapSuffered({ lead, spell, ...mishap }));
  if (mishap.degree === 'implements-lost' && own(sufferer.implements, tradition) !== undefined) {
    world.record(Character, id, ImplementsLost({ tradition }));
  }
}
