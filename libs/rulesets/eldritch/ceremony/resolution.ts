import { PartTaken, plus, rowWhere, type RuleContext } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { castingOf } from '../effects/casting.js';
import { effect, type Attempt } from '../effects/manner.js';
import { CEREMONY_MISHAPS } from '../mishaps/ceremony-table.js';
import { rollMishap, type Mishap } from '../mishaps/mishap.js';
import { sufferMishap } from '../mishaps/suffer.js';
import { levelOfEffect } from '../spells/mastery.js';
import { THROW_DIE } from '../throws.js';
import { thosePresent } from './assistants.js';
import {
  assistantThrow,
  degreeOfMishap,
  leadThrow,
  levelsLent,
  outcomeOf,
  ownLevel,
  succeeds,
  type Ceremony,
} from './ceremony-throw.js';
import { CeremonyAssisted, CeremonyPerformed, CeremonyReport } from './events.js';
import { damageImplements } from './implements.js';
import { ceremonyOf, risksStigma, usesImplements, type CeremonyPlan } from './plan.js';
import { changeStigma } from './stigma.js';
import { TRADITIONS } from './traditions.js';

export const CeremonyResult = Type.Object({ ...CeremonyReport.properties, effect });

function partOf({ lead, spell }: CeremonyPlan, id: string) {
  return { cause: id === lead ? 'ceremony' : 'assisting', spell } as const;
}

/** Makes the throws, and brings about whatever a failure costs. A success is left to the caller to apply or store. */
export function conductCeremony(
  plan: CeremonyPlan,
  named: readonly string[],
  world: RuleContext,
): Attempt<CeremonyReport> {
  const { lead, tradition, sunlight } = plan;
  const participants = thosePresent(lead, named, world);
  const assistants = participants.filter((id) => id !== lead);
  const ceremony = ceremonyOf(plan, world);
  const report = makeThrows(plan, ceremony, assistants, world);
  const { outcome, mishap } = report;
  const casting =
    outcome === 'success' && !ceremony.storing ? castingOf(plan, report.effectLevel, world) : null;
  world.record(
    Character,
    lead,
    CeremonyPerformed(casting ? plus(report, { effect: casting.report }) : report),
  );
  if (outcome === 'success') return { report, casting };

  for (const id of participants) if (risksStigma(plan, id)) changeStigma(id, 1, partOf(plan, id), world);
  if (outcome === 'botch' && usesImplements(plan)) damageImplements(lead, tradition, world);
  if (mishap) {
    const miscasting = { lead, spell: ceremony.spell, sunlight, ...(usesImplements(plan) && { tradition }) };
    for (const id of participants) sufferMishap(id, mishap, miscasting, world);
  }
  return { report, casting };
}

function makeThrows(
  plan: CeremonyPlan,
  ceremony: Ceremony,
  helping: string[],
  world: RuleContext,
): CeremonyReport {
  const { spell, pace, tradition, duration, unknown, interrupted } = plan;
  const lead = world.get(Character, plan.lead);
  const assistants = helping.map((character) => ({
    character,
    levels: interrupted ? 0 : assist(character, lead.id, ceremony, world),
  }));
  if (interrupted) {
    for (const id of helping)
      world.record(
        Character,
        id,
        PartTaken({ command: 'PerformCeremony', lead: lead.id, spell: plan.spell }),
      );
  }
  const casterLevel = assistants.reduce((level, { levels }) => level + levels, ownLevel(lead, ceremony));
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
    effectLevel: levelOfEffect(lead, ceremony.spell, world, casterLevel),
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
    ...(ceremony.storing && { storing: true }),
  };
}

function assist(id: string, lead: string, ceremony: Ceremony, world: RuleContext): number {
  const attempt = assistantThrow(world.get(Character, id), ceremony, world);
  const roll = world.roll(Character, id, 'assist', THROW_DIE);
  const levels = levelsLent(roll, attempt, ceremony);
  world.record(Character, id, CeremonyAssisted({ lead, spell: ceremony.spell.id, ...attempt, roll, levels }));
  return levels;
}

function ceremonyMishap(lead: Character, tradition: string, ceremony: Ceremony, world: RuleContext): Mishap {
  const { rules } = world;
  const { mishapTable } = rowWhere(rules.table(TRADITIONS), (row) => row.tradition === tradition);
  const lines = rules.table(CEREMONY_MISHAPS).filter(({ table }) => table === mishapTable);
  return rollMishap(lead, degreeOfMishap(ceremony, rules), lines, world);
}
