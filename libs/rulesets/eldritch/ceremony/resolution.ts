import { oneOf, rowWhere, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { CEREMONY_MISHAPS } from '../mishaps/ceremony-table.js';
import { mishapDegree, rollMishap, type Mishap } from '../mishaps/mishap.js';
import { sufferMishap } from '../mishaps/suffer.js';
import { effectLevel } from '../places/affinity.js';
import { powerAround } from '../residence/residents.js';
import { Spell } from '../spells/spell.js';
import { effect, takeEffect } from '../spells/take-effect.js';
import { corruptionFrom, WorkingPlan } from '../spells/working.js';
import { THROW_DIE } from '../throws.js';
import {
  assistantThrow,
  leadThrow,
  levelsLent,
  outcomeOf,
  succeeds,
  type Ceremony,
} from './ceremony-throw.js';
import { CeremonyAssisted, CeremonyPerformed, CeremonyReport } from './events.js';
import { damageImplements } from './implements.js';
import { paceRow, PACES } from './paces.js';
import { changeStigma } from './stigma.js';
import { TRADITIONS } from './traditions.js';

/** What is settled when a ceremony begins. Scores, levels and the place's power are read when it ends. */
export const CeremonyPlan = Type.Object({
  ...WorkingPlan.properties,
  pace: oneOf(PACES),
  tradition: Type.String(),
  unknown: Type.Boolean(),
  sunlight: Type.Boolean(),
});
export type CeremonyPlan = Static<typeof CeremonyPlan>;

export const CeremonyResult = Type.Object({ ...CeremonyReport.properties, effect });

export function ceremonyOf({ lead, spell, pace, unknown, sunlight }: CeremonyPlan, world: Scene): Ceremony {
  return {
    spell: world.get(Spell, spell),
    pace: paceRow(pace, world.rules),
    place: powerAround(world.get(Character, lead), world),
    unknown,
    sunlight,
  };
}

export function resolveCeremony(
  plan: CeremonyPlan,
  world: Scene,
  participants: readonly string[],
): Static<typeof CeremonyResult> {
  const { lead, spell, tradition, sunlight } = plan;
  const assistants = participants.filter((id) => id !== lead);
  const ceremony = ceremonyOf(plan, world);
  const report = makeThrows(plan, ceremony, assistants, world);
  const { outcome, mishap } = report;
  world.record(Character, lead, CeremonyPerformed(report));
  const effect = outcome === 'success' ? takeEffect(plan, 'ceremony', report.effectLevel, world) : null;

  const partOf = (id: string) => ({ cause: id === lead ? 'ceremony' : 'assisting', spell }) as const;
  if (outcome !== 'success') for (const id of participants) changeStigma(id, 1, partOf(id), world);
  if (outcome === 'botch') damageImplements(lead, tradition, world);
  if (mishap) {
    const miscasting = { lead, spell: ceremony.spell, sunlight, tradition };
    for (const id of participants) sufferMishap(id, mishap, miscasting, world);
  }
  for (const id of participants) {
    const points = corruptionFrom(plan, ceremony.spell, id);
    if (points > 0) changeCorruption(id, points, partOf(id), world);
  }
  return { ...report, effect };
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
    effectLevel: effectLevel(casterLevel, ceremony.spell, ceremony.place),
    duration,
    mishap: isSpared ? null : ceremonyMishap(lead, tradition, ceremony, world),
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

function ceremonyMishap(lead: Character, tradition: string, { spell, pace }: Ceremony, world: Scene): Mishap {
  const { rules } = world;
  const { mishapTable } = rowWhere(rules.table(TRADITIONS), (row) => row.tradition === tradition);
  const lines = rules.table(CEREMONY_MISHAPS).filter(({ table }) => table === mishapTable);
  return rollMishap(lead, mishapDegree(spell, pace.mishapDegrees, rules), lines, world);
}
