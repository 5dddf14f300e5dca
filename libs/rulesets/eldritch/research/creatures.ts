import {
  counted,
  defineTimedCommand,
  field,
  invalidField,
  judgeOnly,
  nullable,
  optional,
  quote,
  Refusal,
  refuse,
  required,
  rowWhere,
  thatApply,
  withFields,
  wordKey,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { abilityModifier } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import { kill } from '../conditions/afflict.js';
import { is } from '../conditions/effects.js';
import { checkRoom, gain } from '../holdings/holdings.js';
import { Creature, Design, heldBy, isCreature, type CreatureKind } from '../holdings/state.js';
import { nativesOf } from '../places/residents.js';
import { ALIGNMENTS, type Alignment } from '../words/creatures.js';
import { InLibrary, InWorkshop, levelsFromLore, type Circumstances } from './aids.js';
import { CREATURE_COSTS } from './costs.js';
import { ConstructDesigned, UndeathAttained } from './events.js';
import {
  checkResearcher,
  conclude,
  oddsWarning,
  PROJECT,
  Project,
  projectFor,
  ProjectResult,
  undertaking,
} from './project.js';

const DAMAGE_PER_HIT_DIE = 3;
/** Moving as both progenitors do is one special ability, and attacking as both do is another. */
const ABILITIES_FROM_BLENDING = 2;

export const hitDice = field.integer(1, 200);
const specialAbilities = field.integer(0, 50);

// Ruling: all necromancy is black, so the work corrupts as one black spell does.
const NECROMANCY = {
  kind: 'undead',
  facility: 'mortuary',
  types: ['necromancy'],
  takesComponents: true,
  takesDivinePower: true,
  corruption: 1,
} as const;

const WORKS = {
  'design-construct': { kind: 'construct', facility: 'library' },
  'create-construct': { kind: 'construct', facility: 'workshop', takesDivinePower: true },
  'create-crossbreed': { kind: 'crossbreed', facility: 'laboratory' },
  'create-undead': NECROMANCY,
  'become-undead': NECROMANCY,
} as const;

type Figures = Omit<Design, 'name'>;

function figuresOf({
  hitDice,
  specialAbilities = 0,
}: {
  hitDice: number;
  specialAbilities?: number;
}): Figures {
  return { hitDice, specialAbilities };
}

const costsOf = (kind: CreatureKind, rules: WorldRules) =>
  rowWhere(rules.table(CREATURE_COSTS), (row) => row.kind === kind);

function checkCreator(kind: CreatureKind, id: string, world: RuleContext): Refusal | undefined {
  const { name, alignment } = world.get(Character, id);
  const refusal = checkResearcher(id, costsOf(kind, world.rules).minLevel, world);
  if (refusal || kind !== 'undead' || alignment === 'chaotic') return refusal;
  return refuse('not-chaotic', `${name} is ${alignment}, and only the chaotic can grant unlife.`);
}

/** A construct may have any number of abilities. */
function checkWithinSkill(maker: Character, kind: CreatureKind, figures: Figures, rules: WorldRules) {
  const lore = levelsFromLore(maker, kind === 'crossbreed', kind === 'undead');
  const mostHitDice = costsOf(kind, rules).hitDicePerLevel * (maker.level + (lore?.levels ?? 0));
  const mostAbilities = 1 + Math.max(0, abilityModifier(maker.abilities.int, rules));
  const [most] = thatApply([
    figures.hitDice > mostHitDice && counted(mostHitDice, 'Hit Die', 'Hit Dice'),
    kind !== 'construct' &&
      figures.specialAbilities > mostAbilities &&
      counted(mostAbilities, 'special ability', 'special abilities'),
  ]);
  if (most === undefined) return undefined;
  return refuse('beyond-skill', `${maker.name} can work with ${most} at most. Choose a lesser creature.`);
}

/** The maker's skill limits the creatures that are worked on: the design itself, unless it has `progenitors`. */
function creatureProject(
  task: keyof typeof WORKS,
  command: Circumstances,
  design: Design & { progenitors?: Figures[]; resists?: boolean },
  world: RuleContext,
): Project | Refusal {
  const { rules } = world;
  const work = WORKS[task];
  const maker = world.get(Character, command.character);
  const { gpPerHitDie, gpPerAbility, weeks, gpPerDay, gpPerTarget } = costsOf(work.kind, rules);
  const cost = gpPerHitDie * design.hitDice + gpPerAbility * design.specialAbilities;
  const duration = rules.seconds({ weeks, days: Math.ceil(cost / gpPerDay) });
  const difficulty = Math.floor(cost / gpPerTarget) * (design.resists ? 2 : 1);
  return (
    checkCreator(work.kind, maker.id, world) ??
    (design.progenitors ?? [design])
      .map((each) => checkWithinSkill(maker, work.kind, each, rules))
      .find(Boolean) ??
    projectFor(command, { ...work, task, subject: design.name, cost, duration, difficulty }, world)
  );
}

/** What a forsaken sinkhole adds for good to undead that are made in it. */
function strengthFromPlace(maker: string, hitDice: number, world: RuleContext) {
  const { hitPointsPerDie } = nativesOf(world.get(Character, maker), 'chaos', world);
  return hitPointsPerDie > 0 && { extraHitPoints: hitPointsPerDie * hitDice };
}

const CreaturePlan = Type.Object({ project: Project, creature: Type.Omit(Creature, ['id']) });
type CreaturePlan = Static<typeof CreaturePlan>;

const CREATING = {
  ...PROJECT,
  plan: CreaturePlan,
  result: Type.Object({
    ...ProjectResult.properties,
    creature: nullable(Creature, { description: 'Null unless it succeeded' }),
  }),
  resolve({ project, creature }: CreaturePlan, world: RuleContext) {
    const { character } = project;
    const strength = creature.kind === 'undead' && strengthFromPlace(character, creature.hitDice, world);
    const [result, made] = conclude(project, world, () =>
      gain(character, { ...creature, ...strength }, { cause: 'made' }, world),
    );
    return { ...result, creature: made };
  },
};

function creating(project: Project | Refusal, creature: CreaturePlan['creature'], world: RuleContext) {
  if (project instanceof Refusal) return project;
  return undertaking(checkRoom(world.get(Character, project.character)) ?? project, { creature });
}

class DesignConstruct extends withFields(InLibrary, {
  name: field.name,
  hitDice,
  specialAbilities: optional(
    specialAbilities,
    'The usual immunities of a construct count as one. By default, 0',
  ),
}) {}

export const designConstruct = defineTimedCommand({
  ...PROJECT,
  name: 'DesignConstruct',
  summary: 'Works out the formula of a new construct, by a research throw.',
  presentation: {
    title: 'Design a construct',
    topic: 'Research',
    keywords: 'golem formula',
    use: 'seldom',
    headlines: [
      ['The design is done', 'good', { outcome: 'success' }],
      ['The research fails', 'warn'],
    ],
    leads: ['design', 'cost'],
  },
  body: DesignConstruct,
  doing: 'designing a construct',
  plan: Type.Object({ project: Project, design: Design }),
  result: Type.Object({
    ...ProjectResult.properties,
    design: nullable(
      Type.Object({
        ...Design.properties,
        armorClass: Type.Integer(),
        mostDamage: Type.Integer({ description: 'In a round, shared among up to four attacks' }),
      }),
    ),
  }),
  begin(command, world) {
    const design = { name: command.name, ...figuresOf(command) };
    return undertaking(creatureProject('design-construct', command, design, world), { design });
  },
  resolve({ project, design }, world) {
    const [result, made] = conclude(project, world, () =>
      world.record(Character, project.character, ConstructDesigned({ design })),
    );
    const combat = {
      armorClass: Math.floor(design.hitDice / 2),
      mostDamage: DAMAGE_PER_HIT_DIE * design.hitDice,
    };
    return { ...result, design: made && { ...design, ...combat } };
  },
});

class CreateConstruct extends withFields(InWorkshop, {
  name: required(field.name, 'Of a design on the sheet, or of a construct that is kept as a sample'),
  hitDice: judgeOnly(optional(hitDice, 'The Judge gives this for a formula or remains that were found')),
  specialAbilities: judgeOnly(optional(specialAbilities, 'With hitDice. By default, 0')),
}) {}

function designFor({ character, name, hitDice, specialAbilities }: CreateConstruct, world: RuleContext) {
  if (hitDice !== undefined) return { name, ...figuresOf({ hitDice, specialAbilities }) };
  if (specialAbilities !== undefined) return invalidField('specialAbilities', 'needs Hit Dice beside it');
  const maker = world.get(Character, character);
  const samples = heldBy(maker, isCreature).filter(({ kind }) => kind === 'construct');
  const found = [...(maker.research?.designs ?? []), ...samples].find(
    (each) => wordKey(each.name) === wordKey(name),
  );
  if (found) return { name: found.name, ...figuresOf(found) };
  return refuse(
    'no-formula',
    `${maker.name} has no design or sample of ${quote(name)}. Design it first.`,
  ).pointingTo('DesignConstruct');
}

export const createConstruct = defineTimedCommand({
  ...CREATING,
  name: 'CreateConstruct',
  summary: 'Builds a construct from a design or a sample, by a research throw.',
  presentation: {
    title: 'Build a construct',
    topic: 'Research',
    keywords: 'create golem',
    use: 'seldom',
    headlines: [
      ['The construct is built', 'good', { outcome: 'success' }],
      ['The work fails', 'warn'],
    ],
    leads: ['creature', 'cost'],
  },
  body: CreateConstruct,
  doing: 'building a construct',
  begin(command, world) {
    const design = checkCreator('construct', command.character, world) ?? designFor(command, world);
    if (design instanceof Refusal) return design;
    const project = creatureProject('create-construct', command, design, world);
    return creating(project, { kind: 'construct', ...design, obedient: true }, world);
  },
});

class Progenitor extends withFields({
  hitDice,
  specialAbilities: optional(specialAbilities, 'By default, 0'),
  alignment: optional(field.word(ALIGNMENTS), 'By default, neutral'),
}) {}

class CreateCrossbreed extends withFields(InWorkshop, {
  name: field.name,
  progenitors: required(field.listOf(field.nested(Progenitor), 2, 2), 'They die in the making'),
  hitDice: required(hitDice, 'Those of either progenitor, or between them'),
  specialAbilities: optional(specialAbilities, 'By default, 0'),
  willing: judgeOnly(
    optional(field.flag, 'Judge: the more intelligent progenitor is intelligent, and willing'),
    false,
  ),
}) {}

function alignmentFrom(progenitors: readonly Progenitor[]): Alignment {
  if (progenitors.some(({ alignment }) => alignment === 'chaotic')) return 'chaotic';
  return progenitors.every(({ alignment }) => alignment === 'lawful') ? 'lawful' : 'neutral';
}

function checkInheritance(child: Figures, parents: readonly Figures[]): Refusal | undefined {
  const dice = parents.map((parent) => parent.hitDice);
  const [least, most] = [Math.min(...dice), Math.max(...dice)];
  if (child.hitDice < least || child.hitDice > most)
    return invalidField('hitDice', `must be from ${least} to ${most}, as the progenitors’ are`);
  const abilities = parents.reduce((sum, parent) => sum + parent.specialAbilities, ABILITIES_FROM_BLENDING);
  if (child.specialAbilities <= abilities) return undefined;
  return invalidField(
    'specialAbilities',
    `must be at most ${abilities}: the progenitors’, and one each for moving and attacking as both do`,
  );
}

export const createCrossbreed = defineTimedCommand({
  ...CREATING,
  name: 'CreateCrossbreed',
  summary: 'Blends two creatures into one in a laboratory, by a research throw.',
  presentation: {
    title: 'Make a crossbreed',
    topic: 'Research',
    keywords: 'create monster hybrid laboratory',
    use: 'seldom',
    headlines: [
      ['The crossbreed lives', 'good', { outcome: 'success' }],
      ['The work fails', 'warn'],
    ],
    leads: ['creature', 'cost'],
  },
  body: CreateCrossbreed,
  doing: 'creating a crossbreed',
  odds: oddsWarning('Both progenitors die, whatever the throw.'),
  begin(command, world) {
    const { name, willing = false } = command;
    const design = { name, ...figuresOf(command) };
    const progenitors = command.progenitors.map(figuresOf);
    const project =
      checkInheritance(design, progenitors) ??
      creatureProject('create-crossbreed', command, { ...design, progenitors }, world);
    const alignment = alignmentFrom(command.progenitors);
    return creating(project, { kind: 'crossbreed', ...design, obedient: willing, alignment }, world);
  },
});

class BecomeUndead extends withFields(InWorkshop, {
  specialAbilities: optional(specialAbilities, 'By default, 0'),
}) {}

class CreateUndead extends withFields(BecomeUndead, {
  name: field.name,
  hitDice,
  willing: judgeOnly(
    optional(field.flag, 'Judge: the creature consents, which halves the rise in the target'),
    false,
  ),
}) {}

export const createUndead = defineTimedCommand({
  ...CREATING,
  name: 'CreateUndead',
  summary: 'Turns a creature into a necromantic servant in a mortuary, by a research throw.',
  presentation: {
    title: 'Raise an undead servant',
    topic: 'Research',
    keywords: 'create necromancy mortuary',
    use: 'seldom',
    headlines: [
      ['The servant rises', 'good', { outcome: 'success' }],
      ['The work fails', 'warn'],
    ],
    leads: ['creature', 'cost', 'corruption'],
  },
  body: CreateUndead,
  doing: 'creating undead',
  begin(command, world) {
    const { name, willing = false } = command;
    const design = { name, ...figuresOf(command) };
    const project = creatureProject('create-undead', command, { ...design, resists: !willing }, world);
    return creating(project, { kind: 'undead', ...design, obedient: willing }, world);
  },
});

export const becomeUndead = defineTimedCommand({
  ...PROJECT,
  name: 'BecomeUndead',
  summary: 'Ends the character’s own life to rise undead. If the research throw fails, they stay dead.',
  presentation: {
    topic: 'Research',
    keywords: 'lich vampire necromancy',
    use: 'seldom',
    grave: true,
    headlines: [
      ['Risen undead', 'good', { outcome: 'success' }],
      ['Dead, and not risen', 'bad'],
    ],
    leads: ['corruption', 'cost'],
  },
  body: BecomeUndead,
  doing: 'becoming undead',
  plan: Type.Object({ project: Project, hitDice: Type.Integer(), specialAbilities: Type.Integer() }),
  result: ProjectResult,
  odds: oddsWarning('Failure is death.'),
  begin(command, world) {
    const maker = world.get(Character, command.character);
    const { name, level } = maker;
    if (is(maker, 'undead', world.rules)) return refuse('already-undead', `${name} is undead already.`);
    const figures = figuresOf({ hitDice: level, specialAbilities: command.specialAbilities });
    return undertaking(
      creatureProject('become-undead', command, { name: 'undeath', ...figures }, world),
      figures,
    );
  },
  resolve({ project, ...figures }, world) {
    const { character } = project;
    const undeath = { ...figures, ...strengthFromPlace(character, figures.hitDice, world) };
    const [result, risen] = conclude(project, world, () =>
      world.record(Character, character, UndeathAttained(undeath)),
    );
    if (!risen) kill(character, { cause: 'research' }, world);
    return result;
  },
});
