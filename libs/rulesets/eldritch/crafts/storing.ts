import {
  chance,
  chanceOf,
  field,
  hinted,
  optional,
  rare,
  Refusal,
  required,
  withFields,
  type PlannedAct,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { thosePresent } from '../ceremony/assistants.js';
import { CeremonyOdds, ceremonyOdds } from '../ceremony/odds.js';
import { PACES } from '../ceremony/paces.js';
import type { CeremonyPlan } from '../ceremony/plan.js';
import { prepareCeremony } from '../ceremony/preparation.js';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { undertaken } from '../effects/manner.js';
import { chooseSkills, CRAFTING, KNOWLEDGE_USED, skillBonuses, type Skills } from '../research/skills.js';
import { SUNLIGHT } from '../spells/aim.js';
import { corruptionFrom } from '../spells/purpose.js';
import { spellOf } from '../spells/shade.js';
import { Working } from '../spells/working.js';
import { THROW_DIE } from '../throws.js';
import { MISHAP_ROLLS } from '../words/rolls.js';
import { TrinketTaintChecked } from './events.js';

const TAINT_DIE = 10;

export const STORING_ROLLS = {
  assist: { title: 'Assistants’ throws', sides: THROW_DIE, onlyWith: 'assistants' },
  ceremony: { title: 'Ceremony throw', sides: THROW_DIE, count: 1 },
  corruption: { title: 'Taint of the trinket', sides: TAINT_DIE, count: 1, rare: true },
  ...MISHAP_ROLLS,
};

/** What a command says of a ceremony that goes into a trinket, new or old. */
export class Storing extends withFields({
  character: required(field.actor, 'Who leads, and will be able to use it'),
  pace: optional(field.word(PACES), 'By default, regular'),
  assistants: optional(field.listOf(field.ref(Character), 100), 'Up to the ceremony’s level'),
  crafting: hinted(optional(field.openWord(), CRAFTING), {
    rare: true,
    suggests: { from: 'character', list: 'proficiencies' },
  }),
  knowledge: hinted(optional(field.openWord(), KNOWLEDGE_USED), {
    rare: true,
    suggests: { from: 'character', list: 'proficiencies' },
  }),
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
  interrupted: rare(optional(field.flag, 'It is broken off, and so botched')),
}) {}

export function prepareStoring(
  command: Storing,
  what: { spell: string; tradition: string | undefined },
  world: RuleContext,
): (PlannedAct<CeremonyPlan> & { skills: Skills }) | Refusal {
  const { character, pace, assistants, sunlight, interrupted } = command;
  const maker = world.get(Character, character);
  const skills = chooseSkills(maker, command, world.rules);
  if (skills instanceof Refusal) return skills;
  const storing = skillBonuses(maker, skills);
  const request = Object.assign(
    new Working(),
    { character, pace, assistants, sunlight, interrupted, storing },
    what,
  );
  const ceremony = undertaken(prepareCeremony(request, world), assistants);
  return ceremony instanceof Refusal ? ceremony : { ...ceremony, skills };
}

/** The highest face of the taint die that corrupts the lead: 0 if no die is rolled. */
function taintsUpTo(plan: CeremonyPlan, world: RuleContext): number {
  return corruptionFrom(plan, world) > 0 ? spellOf(plan, world).level : 0;
}

/** For black magic the lead rolls a die, and each assistant gains the usual point. */
export function corruptForStoring(
  plan: CeremonyPlan,
  participants: readonly string[],
  world: RuleContext,
): void {
  const { lead, spell } = plan;
  const upTo = taintsUpTo(plan, world);
  if (upTo === 0) return;
  const roll = world.roll(Character, lead, 'corruption', TAINT_DIE);
  world.record(Character, lead, TrinketTaintChecked({ spell, roll, corrupts: roll <= upTo }));
  if (roll <= upTo) changeCorruption(lead, 1, { cause: 'item', spell }, world);
  for (const id of thosePresent(lead, participants, world)) {
    if (id !== lead)
      changeCorruption(id, corruptionFrom(plan, world, id), { cause: 'assisting', spell }, world);
  }
}

export const StoringOdds = Type.Object({
  ...CeremonyOdds.properties,
  corruption: chance('That the lead gains a point of corruption', { tone: 'bad' }),
});

export function storingOdds(
  plan: CeremonyPlan,
  world: RuleContext,
  participants: readonly string[],
): Static<typeof StoringOdds> {
  const odds = ceremonyOdds(plan, world, participants);
  const upTo = taintsUpTo(plan, world);
  const warnings = [
    ...odds.warnings,
    'A botch destroys the object.',
    ...(upTo > 0
      ? [`It is black magic: a roll of ${upTo} or less on a d${TAINT_DIE} brings a point of corruption.`]
      : []),
  ];
  return { ...odds, corruption: chanceOf([TAINT_DIE], (roll) => roll <= upTo), warnings };
}
