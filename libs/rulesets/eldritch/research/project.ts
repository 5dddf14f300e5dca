import {
  chance,
  idOf,
  invalidField,
  Modifier,
  modifiersOf,
  oneOf,
  Refusal,
  refuse,
  thatApply,
  Warnings,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { casterLevel, Character, checkCaster, isCaster } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { Throw, THROW_DIE } from '../throws.js';
import { SHADES, SPELL_TYPES, type Shade } from '../words/magic.js';
import { CORRUPTION_ROLLS } from '../words/rolls.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { aidsOf, bonusOfPlace, type Aided, type Bonuses, type Circumstances } from './aids.js';
import { Outlay, ResearchConcluded, ResearchReport } from './events.js';
import { facilityFor, type FacilityNeed } from './facilities.js';
import { researchChances, researchThrow, rollResearch } from './research-throw.js';
import { divinePowerFor } from './worship.js';

const GP_OF_MATERIALS_PER_BONUS = 10_000;

export const RESEARCH_ROLLS = {
  research: { title: 'Research throw', sides: THROW_DIE, count: 1 },
  ...CORRUPTION_ROLLS,
};

/** What a piece of research asks of whoever attempts it. */
export interface Terms extends FacilityNeed, Aided {
  readonly subject: string;
  readonly duration: number;
  /** The most that precious materials count for, if that is not its cost. More are then accepted, and wasted. */
  readonly baseCost?: number;
  /** Added to the throw's target. */
  readonly difficulty: number;
  /** Of a ritual, which a pinnacle may aid. */
  readonly shade?: Shade;
  /** It takes special components that are worth its cost. */
  readonly takesComponents?: boolean;
  /** Whether divine power can stand in for components and precious materials. */
  readonly takesDivinePower?: boolean;
  /** Gained whether or not it succeeds. */
  readonly corruption?: number;
}

/** A piece of research, as settled when it begins. */
export const Project = Type.Object({
  character: idOf(Character),
  outlay: Outlay,
  difficulty: Type.Integer(),
  aids: Type.Array(Modifier),
  types: Type.Array(oneOf(SPELL_TYPES)),
  shade: Type.Optional(oneOf(SHADES)),
  sunlight: Type.Optional(Type.Boolean()),
  inOwnFacility: Type.Boolean(),
  corruption: Type.Integer(),
});
export type Project = Static<typeof Project>;

export function checkResearcher(id: string, minLevel: number, world: RuleContext): Refusal | undefined {
  const character = world.get(Character, id);
  const level = casterLevel(character);
  if (level >= minLevel || !isCaster(character)) return checkCaster(character);
  return refuse(
    'level-too-low',
    `This work needs a caster of level ${minLevel}, and ${character.name} is one of level ${level}.`,
  );
}

export function projectFor(command: Circumstances, terms: Terms, world: RuleContext): Project | Refusal {
  const { rules } = world;
  const { character, library, workshop, sunlight, preciousMaterials = 0 } = command;
  const { task, subject, cost, duration, difficulty, types = [], shade, corruption = 0 } = terms;
  const researcher = world.get(Character, character);
  if (preciousMaterials > cost && terms.baseCost === undefined)
    return invalidField('preciousMaterials', `must be at most the base cost, ${cost} gp`);
  const facility = facilityFor(researcher, terms, library ?? workshop, rules);
  if (facility instanceof Refusal) return facility;
  const aids = aidsOf(researcher, command, terms, rules);
  if (aids instanceof Refusal) return aids;

  const divinePower = terms.takesDivinePower ? divinePowerFor(researcher, duration, rules) : 0;
  const lacking = (terms.takesComponents ? cost : 0) - divinePower;
  const materials = Math.min(preciousMaterials + Math.max(0, -lacking), terms.baseCost ?? cost);
  const components = Math.max(0, lacking);
  return {
    character,
    outlay: { task, subject, cost: cost + preciousMaterials, components, divinePower, duration },
    difficulty,
    aids: modifiersOf({
      [terms.facility]: facility.bonus,
      'precious-materials': Math.floor(materials / GP_OF_MATERIALS_PER_BONUS),
      ...aids,
    }),
    types: [...types],
    ...(shade && { shade }),
    ...(sunlight && { sunlight }),
    inOwnFacility: facility.owned,
    corruption,
  };
}

/** What a timed command's `begin` returns. */
export function undertaking<Rest extends object>(project: Project | Refusal, rest: Rest) {
  if (project instanceof Refusal) return project;
  const participants: [string] = [project.character];
  return { participants, duration: project.outlay.duration, plan: { project, ...rest } };
}

function throwFor(
  { character, difficulty, aids, types, shade, sunlight }: Project,
  world: RuleContext,
): Throw {
  const researcher = world.get(Character, character);
  const bonuses = { place: bonusOfPlace(researcher, { types, shade }, world), ...bySource(aids) };
  const { target, modifiers, needed } = researchThrow(researcher, bonuses, world.rules, { types, sunlight });
  return { target: target + difficulty, modifiers, needed: needed + difficulty };
}

export function bySource(aids: readonly Modifier[]): Bonuses {
  return Object.fromEntries(aids.map(({ source, value }) => [source, value]));
}

export const ThrowOdds = Type.Object({
  ...Throw.properties,
  success: chance('That the throw succeeds', { tone: 'good', extreme: 'best' }),
  failure: chance('That it fails, and all that was spent is lost', { tone: 'warn' }),
  warnings: Warnings,
});

export function oddsOfThrow(attempt: Throw, warnings: string[]): Static<typeof ThrowOdds> {
  const odds = researchChances(attempt);
  return { ...odds, warnings: odds.success === 0 ? ['No roll can succeed.', ...warnings] : warnings };
}

export const ProjectOdds = Type.Object({ ...ThrowOdds.properties, ...Outlay.properties });

export function costWarnings(
  id: string,
  { corruption, divinePower = 0 }: { corruption: number; divinePower?: number },
  world: RuleContext,
): string[] {
  const taint = corruptionWarnings(world.get(Character, id), corruption);
  return [...taint, ...thatApply([divinePower > 0 && 'It takes all the divine power that is held.'])];
}

export function oddsOfProject(
  project: Project,
  world: RuleContext,
  warnings: string[] = [],
): Static<typeof ProjectOdds> {
  const { character, corruption, outlay } = project;
  const costs = costWarnings(character, { corruption, ...outlay }, world);
  return { ...oddsOfThrow(throwFor(project, world), [...warnings, ...costs]), ...outlay };
}

export function oddsWarning(...warnings: string[]) {
  return {
    schema: ProjectOdds,
    of: ({ project }: { project: Project }, world: RuleContext) => oddsOfProject(project, world, warnings),
  };
}

export const projectOdds = oddsWarning();

/** What the commands of research share. */
export const PROJECT = {
  role: 'player',
  needs: TO_WORK_MAGIC,
  rolls: RESEARCH_ROLLS,
  odds: projectOdds,
} as const;

export const ProjectResult = Type.Object({ ...ResearchReport.properties, ...Taint.properties });

/** Makes the throw, lets `succeed` bring about what was sought, and then takes the price in corruption. */
export function conclude<Made>(
  project: Project,
  world: RuleContext,
  succeed: () => Made,
): [Static<typeof ProjectResult>, Made | null] {
  const { character, corruption, outlay } = project;
  const report: ResearchReport = { ...rollResearch(character, throwFor(project, world), world), ...outlay };
  world.record(Character, character, ResearchConcluded(report));
  endOn(character, 'crafted', world);
  const made = report.outcome === 'success' ? succeed() : null;
  const cause = outlay.task === 'perform-ritual' ? 'ritual' : 'research';
  return [{ ...report, ...taintOf(changeCorruption(character, corruption, { cause }, world)) }, made];
}
