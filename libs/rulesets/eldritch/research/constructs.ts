import {
  defineTimedCommand,
  Field,
  field,
  invalidField,
  nullable,
  Optional,
  quote,
  Refusal,
  refuse,
  wordKey,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { checkRoom } from '../crafts/holdings.js';
import { InLibrary, InWorkshop } from './aids.js';
import { checkWithinSkill, creatureTerms, fitToCreate } from './creature-terms.js';
import { bringForth, CreaturePlan, CreatureResult, hitDice, specialAbilities } from './creatures.js';
import { ConstructDesigned } from './events.js';
import {
  checkJudge,
  conclude,
  Project,
  projectFor,
  projectOdds,
  ProjectResult,
  RESEARCH_ROLLS,
  undertaking,
} from './project.js';
import { Design } from './state.js';

const DAMAGE_PER_HIT_DIE = 3;

class DesignConstruct extends InLibrary {
  @Field(field.name) name!: string;
  @Field(hitDice) hitDice!: number;
  @Optional(specialAbilities, 'The usual immunities of a construct count as one. By default, 0')
  specialAbilities?: number;
}

export const designConstruct = defineTimedCommand({
  name: 'DesignConstruct',
  summary: 'Works out the formula of a new construct, by a research throw.',
  role: 'player',
  body: DesignConstruct,
  rolls: RESEARCH_ROLLS,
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
  odds: projectOdds,

  begin(command, world) {
    const maker = fitToCreate('construct', command.character, world);
    if (maker instanceof Refusal) return maker;
    const design = {
      name: command.name,
      hitDice: command.hitDice,
      specialAbilities: command.specialAbilities ?? 0,
    };
    const terms = creatureTerms('construct', design, world.rules);
    const need = { facility: 'library', borrowed: command.library, gp: terms.cost } as const;
    const project =
      checkWithinSkill(maker, 'construct', design, world.rules) ??
      projectFor(maker, { task: 'design-construct', ...terms, need }, command, world);
    return undertaking(project, { design });
  },

  resolve({ project, design }, world) {
    const [result, made] = conclude(project, world, () => {
      world.record(Character, project.character, ConstructDesigned({ design }));
      return {
        ...design,
        armorClass: Math.floor(design.hitDice / 2),
        mostDamage: DAMAGE_PER_HIT_DIE * design.hitDice,
      };
    });
    return { ...result, design: made };
  },
});

class CreateConstruct extends InWorkshop {
  @Field(field.name, 'Of a design on the sheet, or of a construct that is kept as a sample') name!: string;
  @Optional(hitDice, 'The Judge gives this for a formula or remains that were found') hitDice?: number;
  @Optional(specialAbilities, 'With hitDice. By default, 0') specialAbilities?: number;
}

function designFor(maker: Character, command: CreateConstruct, world: Scene): Design | Refusal {
  const { name, hitDice, specialAbilities } = command;
  if (hitDice !== undefined) {
    return (
      checkJudge('say that a formula or sample was found', world) ?? {
        name,
        hitDice,
        specialAbilities: specialAbilities ?? 0,
      }
    );
  }
  if (specialAbilities !== undefined) return invalidField('specialAbilities', 'needs hitDice beside it');
  const { designs = [], creatures = [] } = maker.research ?? {};
  const samples = creatures.filter(({ kind }) => kind === 'construct');
  const found = [...designs, ...samples].find((each) => wordKey(each.name) === wordKey(name));
  if (found) return { name: found.name, hitDice: found.hitDice, specialAbilities: found.specialAbilities };
  return refuse(
    'no-formula',
    `${maker.name} has no design or sample of ${quote(name)}. Send DesignConstruct first.`,
  );
}

export const createConstruct = defineTimedCommand({
  name: 'CreateConstruct',
  summary: 'Builds a construct from a design or a sample, by a research throw.',
  role: 'player',
  body: CreateConstruct,
  rolls: RESEARCH_ROLLS,
  plan: CreaturePlan,
  result: CreatureResult,
  odds: projectOdds,

  begin(command, world) {
    const maker = fitToCreate('construct', command.character, world);
    if (maker instanceof Refusal) return maker;
    const design = designFor(maker, command, world);
    if (design instanceof Refusal) return design;
    const terms = creatureTerms('construct', design, world.rules);
    const need = { facility: 'workshop', borrowed: command.workshop, gp: terms.cost } as const;
    const project =
      checkWithinSkill(maker, 'construct', design, world.rules) ??
      checkRoom(maker) ??
      projectFor(maker, { task: 'create-construct', ...terms, need, takesDivinePower: true }, command, world);
    return undertaking(project, { creature: { kind: 'construct' as const, ...design, obedient: true } });
  },

  resolve: bringForth,
});
