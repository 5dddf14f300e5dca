import { defineTimedCommand, Field, field, Optional, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { kill } from '../conditions/afflict.js';
import { checkRoom } from '../crafts/holdings.js';
import { powersAround } from '../places/residents.js';
import { InWorkshop } from './aids.js';
import { checkWithinSkill, creatureTerms, fitToCreate } from './creature-terms.js';
import { bringForth, CreaturePlan, CreatureResult, hitDice, specialAbilities } from './creatures.js';
import { UndeathAttained } from './events.js';
import {
  conclude,
  oddsOfProject,
  Project,
  projectFor,
  ProjectOdds,
  projectOdds,
  ProjectResult,
  RESEARCH_ROLLS,
  undertaking,
} from './project.js';
import type { Design } from './state.js';

function fitForNecromancy(id: string, world: Scene): Character | Refusal {
  const maker = fitToCreate('undead', id, world);
  if (maker instanceof Refusal || maker.alignment === 'chaotic') return maker;
  return refuse('not-chaotic', `${maker.name} is ${maker.alignment}, and only the chaotic can grant unlife.`);
}

class Necromancy extends InWorkshop {
  @Optional(specialAbilities, 'By default, 0') specialAbilities?: number;
}

function necromancy(
  maker: Character,
  work: Design & { task: 'create-undead' | 'become-undead'; willing: boolean },
  command: Necromancy,
  world: Scene,
): Project | Refusal {
  const { subject, cost, duration, difficulty } = creatureTerms('undead', work, world.rules);
  const terms = {
    task: work.task,
    subject,
    cost,
    duration,
    difficulty: work.willing ? difficulty : 2 * difficulty,
    need: { facility: 'mortuary', borrowed: command.workshop, gp: cost },
    types: ['necromancy'],
    components: cost,
    takesDivinePower: true,
    // Ruling: all necromancy is black, so the work corrupts as one black spell does.
    corruption: 1,
  } as const;
  return checkWithinSkill(maker, 'undead', work, world.rules) ?? projectFor(maker, terms, command, world);
}

class CreateUndead extends Necromancy {
  @Field(field.name) name!: string;
  @Field(hitDice) hitDice!: number;
  @Optional(field.flag, 'The creature consents, which halves the rise in the target') willing?: boolean;
}

export const createUndead = defineTimedCommand({
  name: 'CreateUndead',
  summary: 'Turns a creature into a necromantic servant in a mortuary, by a research throw.',
  role: 'player',
  body: CreateUndead,
  rolls: RESEARCH_ROLLS,
  plan: CreaturePlan,
  result: CreatureResult,
  odds: projectOdds,

  begin(command, world) {
    const maker = fitForNecromancy(command.character, world);
    if (maker instanceof Refusal) return maker;
    const { name, willing = false } = command;
    const design = { name, hitDice: command.hitDice, specialAbilities: command.specialAbilities ?? 0 };
    const project =
      checkRoom(maker) ?? necromancy(maker, { ...design, task: 'create-undead', willing }, command, world);
    return undertaking(project, { creature: { kind: 'undead' as const, ...design, obedient: willing } });
  },

  resolve({ project, creature }, world) {
    const powers = powersAround(world.get(Character, project.character), world);
    const natives = powers.find(({ source }) => source === 'chaos')?.natives;
    const extra = natives && { extraHitPoints: natives.hitPointsPerDie * creature.hitDice };
    return bringForth({ project, creature: { ...creature, ...extra } }, world);
  },
});

class BecomeUndead extends Necromancy {}

export const becomeUndead = defineTimedCommand({
  name: 'BecomeUndead',
  summary: 'Ends the character’s own life to rise undead. If the research throw fails, they stay dead.',
  role: 'player',
  body: BecomeUndead,
  rolls: RESEARCH_ROLLS,
  plan: Type.Object({ project: Project, hitDice: Type.Integer(), specialAbilities: Type.Integer() }),
  result: ProjectResult,
  odds: {
    schema: ProjectOdds,
    of: ({ project }, world) => oddsOfProject(project, world, ['Failure is death.']),
  },

  begin(command, world) {
    const maker = fitForNecromancy(command.character, world);
    if (maker instanceof Refusal) return maker;
    if (maker.research?.undeath) return refuse('already-undead', `${maker.name} is undead already.`);
    const undeath = { hitDice: maker.level, specialAbilities: command.specialAbilities ?? 0 };
    const work = { name: 'undeath', ...undeath, task: 'become-undead', willing: true } as const;
    return undertaking(necromancy(maker, work, command, world), undeath);
  },

  resolve({ project, hitDice, specialAbilities }, world) {
    const { character } = project;
    const [result] = conclude(project, world, () =>
      world.record(Character, character, UndeathAttained({ hitDice, specialAbilities })),
    );
    if (result.outcome === 'failure') kill(character, { cause: 'research' }, world);
    return result;
  },
});
