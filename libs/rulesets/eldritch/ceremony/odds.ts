import {
  assumptionAbout,
  chance,
  chanceOf,
  ownValue,
  quantity,
  Warnings,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { spoken } from '../phrases.js';
import { corruptionFrom } from '../spells/purpose.js';
import { Throw, THROW_DIE, type Outcome } from '../throws.js';
import {
  assistantThrow,
  degreeOfMishap,
  leadThrow,
  levelsLent,
  outcomeOf,
  ownLevel,
  plainThrow,
  succeeds,
  type Ceremony,
} from './ceremony-throw.js';
import { ceremonyOf, risksStigma, usesImplements, type CeremonyPlan } from './plan.js';
import { stigmaThreshold } from './stigma.js';

export const CeremonyOdds = Type.Object(
  {
    ...Throw.properties,
    success: chance('That it works', { tone: 'good', extreme: 'best' }),
    failure: chance('That it fails, without a botch', { tone: 'warn' }),
    botch: chance('That it is botched', { tone: 'bad' }),
    mishap: chance('That a mishap follows, overall', { tone: 'bad', extreme: 'worst' }),
    duration: quantity('span'),
    warnings: Warnings,
  },
  { description: '`target` and `needed` are at the lead’s own level; the chances count the assistants in' },
);

/** The chance of each level that the assistants may leave the lead with. */
function levelsLeft(lead: Character, assistants: Character[], ceremony: Ceremony, world: RuleContext) {
  let chances = new Map([[ownLevel(lead, ceremony), 1]]);
  for (const assistant of assistants) {
    const attempt = world.knows(Character, assistant.id)
      ? assistantThrow(assistant, ceremony, world)
      : plainThrow(assistant.level, ceremony);
    const next = new Map<number, number>();
    for (const lent of [-1, 0, 1]) {
      const share = chanceOf([THROW_DIE], (roll) => levelsLent(roll, attempt, ceremony) === lent);
      for (const [level, before] of chances)
        next.set(level + lent, (next.get(level + lent) ?? 0) + before * share);
    }
    chances = next;
  }
  return chances;
}

function chancesAt(attempt: Throw, ceremony: Ceremony, interrupted: boolean) {
  const of = (outcome: Outcome) =>
    chanceOf([THROW_DIE], (roll) => (interrupted ? 'botch' : outcomeOf(roll, attempt, ceremony)) === outcome);
  const unspared = chanceOf([THROW_DIE], (roll) => ceremony.unknown || !succeeds(roll, attempt, ceremony));
  return {
    success: of('success'),
    failure: of('failure'),
    botch: of('botch'),
    mishap: of('botch') * unspared,
  };
}

function warningsFor(
  plan: CeremonyPlan,
  ceremony: Ceremony,
  participants: Character[],
  world: RuleContext,
): string[] {
  const { lead, tradition, unknown } = plan;
  const warnings = participants.flatMap((each) => {
    if (!world.knows(Character, each.id)) return [assumptionAbout(each, 'no modifiers of their own')];
    return [
      ...(risksStigma(plan, each.id) && each.stigma + 1 >= stigmaThreshold(each)
        ? [`One more failure stops ${each.name} until purified.`]
        : []),
      // Storing has a check of its own for the lead.
      ...(ceremony.storing && each.id === lead
        ? []
        : corruptionWarnings(each, corruptionFrom(plan, world, each.id))),
    ];
  });
  if (unknown) warnings.push('It is read from a codex, so any failure is a botch and brings a mishap.');
  if (
    usesImplements(plan) &&
    ownValue(world.get(Character, lead).implements, tradition) === ceremony.spell.level
  ) {
    warnings.push(`A botch would leave the ${spoken(tradition)} implements too poor for this ceremony.`);
  }
  const degree = degreeOfMishap(ceremony, world.rules);
  if (degree === 'major' || degree === 'catastrophic') warnings.push(`A mishap would be ${degree}.`);
  return warnings;
}

export function ceremonyOdds(
  plan: CeremonyPlan,
  world: RuleContext,
  ids: readonly string[],
): Static<typeof CeremonyOdds> {
  const ceremony = ceremonyOf(plan, world);
  const lead = world.get(Character, plan.lead);
  const participants = ids.map((id) => world.get(Character, id));
  const assistants = plan.interrupted ? [] : participants.slice(1);
  const cases = [...levelsLeft(lead, assistants, ceremony, world)].map(([level, weight]) => ({
    weight,
    ...chancesAt(leadThrow(lead, level, ceremony, world.rules), ceremony, plan.interrupted),
  }));
  // The last digit of a sum of floats is noise: 0.05 + 0.1 should read 0.15.
  const overall = (of: Outcome | 'mishap') =>
    Number(cases.reduce((sum, each) => sum + each.weight * each[of], 0).toPrecision(15));
  return {
    ...leadThrow(lead, ownLevel(lead, ceremony), ceremony, world.rules),
    success: overall('success'),
    failure: overall('failure'),
    botch: overall('botch'),
    mishap: overall('mishap'),
    duration: plan.duration,
    warnings: warningsFor(plan, ceremony, participants, world),
  };
}
