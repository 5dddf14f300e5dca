import {
  defineTimedCommand,
  field,
  hinted,
  judgeOnly,
  nullable,
  oneOf,
  optional,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { taintOf } from '../corruption/corruption.js';
import { castingOf, recorded } from '../effects/casting.js';
import { effect, EFFECT_ROLLS, workingBy } from '../effects/manner.js';
import { checkRoom, gain } from '../holdings/holdings.js';
import { MagicItem } from '../holdings/state.js';
import { Aiming } from '../spells/aim.js';
import { deedIn } from '../spells/doing/deeds.js';
import { formIn } from '../spells/doing/doing.js';
import { levelOfEffect } from '../spells/mastery.js';
import { corruptionFrom } from '../spells/purpose.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import { isRitual, Spell } from '../spells/spell.js';
import { AimedPlan, aimedPlan, CORRUPT_PURPOSE, planOf, type WorkingPlan } from '../spells/working.js';
import { BORROWED, PRECIOUS, proficiencyUsed, worth } from './aids.js';
import { blankItem, nameOf } from './item-work.js';
import { conclude, Project, projectOdds, ProjectResult, RESEARCH_ROLLS, undertaking } from './project.js';
import { ritualProject } from './ritual.js';

const VESSELS = ['scroll', 'ring'] as const;

class PerformRitual extends withFields(Aiming, {
  spell: field.refByName(Spell),
  corruptPurpose: hinted(optional(field.flag, CORRUPT_PURPOSE), {
    title: 'For a corrupt purpose',
    rare: true,
  }),
  store: optional(field.word(VESSELS), 'Keeps the effect in this, to be used later'),
  workshop: judgeOnly(hinted(optional(worth, BORROWED), { unit: 'gp', rare: true })),
  preciousMaterials: hinted(optional(worth, PRECIOUS), { unit: 'gp', rare: true }),
  crafting: proficiencyUsed,
  knowledge: proficiencyUsed,
}) {}

function checkRitual(spell: Spell): Refusal | undefined {
  const { name, level } = spell;
  if (deedIn(formIn(spell).deeds, 'empower-lair'))
    return refuse('needs-a-lair', `${name} works on a place. Have the Judge empower the lair.`).pointingTo(
      'EmpowerLair',
    );
  if (isRitual(spell)) return undefined;
  return refuse(
    'not-a-ritual',
    `${name} is of level ${level}, and rituals are of 7 to 9. Cast it, or perform its ceremony.`,
  );
}

const Plan = Type.Object({ project: Project, ritual: AimedPlan, store: Type.Optional(oneOf(VESSELS)) });
type Plan = Static<typeof Plan>;

function aimRitual(command: PerformRitual, world: RuleContext): Plan | Refusal {
  const { character, store } = command;
  const form = formOf(command, world);
  if (form instanceof Refusal) return form;
  const project =
    checkRitual(form.spell) ??
    (store && checkRoom(world.get(Character, character))) ??
    ritualProject(form.spell, command, world);
  if (project instanceof Refusal) return project;
  const corruption = corruptionFrom(planOf(command, form, 0), world);
  return { project: { ...project, corruption }, ritual: aimedPlan(character, form), ...(store && { store }) };
}

function keep(
  store: (typeof VESSELS)[number],
  { lead, spell, reversed }: AimedPlan,
  world: RuleContext,
): MagicItem {
  const powers = [{ spell, reversed, level: world.get(Character, lead).level, use: 'once' as const }];
  const vessel = blankItem(store, nameOf(store, `of ${world.get(Spell, spell).name}`));
  return gain(lead, { ...vessel, powers }, { cause: 'made' }, world);
}

export const byRitual = workingBy({
  aim: aimRitual,
  throw({ project, ritual, store }, world) {
    // Its corruption comes after its effect, as any spell's does.
    const [report, item] = conclude(
      { ...project, corruption: 0 },
      world,
      () => store && keep(store, ritual, world),
    );
    const level = levelOfEffect(world.get(Character, ritual.lead), spellOf(ritual, world), world);
    const casting = report.outcome === 'success' && !store ? recorded(castingOf(ritual, level, world)) : null;
    return { report: { ...report, item: item ?? null }, casting };
  },
  workingOf: ({ project, ritual, store }): WorkingPlan => ({
    ...ritual,
    // One that is stored changes no place.
    ...(store && { withheld: undefined }),
    corruptPurpose: project.corruption > 0,
    interrupted: false,
    duration: project.outlay.duration,
  }),
  limitedAs: 'casting',
  cause: 'ritual',
});

export const performRitual = defineTimedCommand({
  name: 'PerformRitual',
  summary: 'Works a known spell of level 7 to 9, in a week for each level and by a research throw.',
  presentation: {
    title: 'Perform a ritual',
    topic: 'Research',
    keywords: 'cast high level spell',
    startsFrom: { character: {}, spell: { ritual: true } },
    headlines: [
      ['The ritual works', 'good', { outcome: 'success' }],
      ['The ritual fails', 'warn'],
    ],
    leads: ['subject', 'effect', 'cost'],
  },
  role: 'player',
  body: PerformRitual,
  doing: 'performing a ritual',
  withSpell: { doing: 'performing the ritual of', at: 'ritual.spell' },
  alsoDoes: {
    ScribeScroll: ({ store }) => store === 'scroll',
    CreateMagicItem: ({ store }) => store === 'ring',
  },
  rolls: { research: RESEARCH_ROLLS.research, ...EFFECT_ROLLS },
  plan: Plan,
  result: Type.Object({
    ...ProjectResult.properties,
    effect,
    item: nullable(MagicItem, { description: 'In which it was stored' }),
  }),
  odds: projectOdds,

  begin(command, world) {
    const plan = byRitual.begin(command, world);
    return plan instanceof Refusal ? plan : undertaking(plan.project, plan);
  },
  resolve: (plan, world) => ({
    ...byRitual.resolve(plan, world),
    ...taintOf(world.get(Character, plan.ritual.lead)),
  }),
});
