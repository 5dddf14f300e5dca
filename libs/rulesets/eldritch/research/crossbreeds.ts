import { defineTimedCommand, Field, field, invalidField, Optional, Refusal } from '@leyline/kernel';
import { ALIGNMENTS, type Alignment } from '../characters/character.js';
import { checkRoom } from '../crafts/holdings.js';
import { InWorkshop } from './aids.js';
import { checkWithinSkill, creatureTerms, fitToCreate } from './creature-terms.js';
import { bringForth, CreaturePlan, CreatureResult, hitDice, specialAbilities } from './creatures.js';
import { oddsOfProject, projectFor, ProjectOdds, RESEARCH_ROLLS, undertaking } from './project.js';
import type { Design } from './state.js';

/** Moving as both progenitors do is one special ability, and attacking as both do is another. */
const ABILITIES_FROM_BLENDING = 2;

class Progenitor {
  @Field(hitDice) hitDice!: number;
  @Optional(specialAbilities, 'By default, 0') specialAbilities?: number;
  @Optional(field.word(ALIGNMENTS), 'By default, neutral') alignment?: Alignment;
}

class CreateCrossbreed extends InWorkshop {
  @Field(field.name) name!: string;
  @Field(field.listOf(field.nested(Progenitor), 2, 2), 'They die in the making') progenitors!: Progenitor[];
  @Field(hitDice, 'Those of either progenitor, or between them') hitDice!: number;
  @Optional(specialAbilities, 'By default, 0') specialAbilities?: number;
  @Optional(field.flag, 'The more intelligent progenitor is intelligent, and willing') willing?: boolean;
}

function alignmentFrom(progenitors: readonly Progenitor[]): Alignment {
  if (progenitors.some(({ alignment }) => alignment === 'chaotic')) return 'chaotic';
  return progenitors.every(({ alignment }) => alignment === 'lawful') ? 'lawful' : 'neutral';
}

function checkInheritance(child: Design, parents: readonly Omit<Design, 'name'>[]): Refusal | undefined {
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
  name: 'CreateCrossbreed',
  summary: 'Blends two creatures into one in a laboratory, by a research throw.',
  role: 'player',
  body: CreateCrossbreed,
  rolls: RESEARCH_ROLLS,
  plan: CreaturePlan,
  result: CreatureResult,
  odds: {
    schema: ProjectOdds,
    of: ({ project }, world) => oddsOfProject(project, world, ['Both progenitors die, whatever the throw.']),
  },

  begin(command, world) {
    const { rules } = world;
    const maker = fitToCreate('crossbreed', command.character, world);
    if (maker instanceof Refusal) return maker;
    const { name, progenitors, willing = false } = command;
    const design = { name, hitDice: command.hitDice, specialAbilities: command.specialAbilities ?? 0 };
    const parents = progenitors.map(({ hitDice, specialAbilities = 0 }) => ({ hitDice, specialAbilities }));
    const terms = creatureTerms('crossbreed', design, rules);
    const need = { facility: 'laboratory', borrowed: command.workshop, gp: terms.cost } as const;
    const project =
      parents.map((parent) => checkWithinSkill(maker, 'crossbreed', parent, rules)).find(Boolean) ??
      checkInheritance(design, parents) ??
      checkRoom(maker) ??
      projectFor(maker, { task: 'create-crossbreed', ...terms, need }, command, world);
    const alignment = alignmentFrom(progenitors);
    return undertaking(project, {
      creature: { kind: 'crossbreed' as const, ...design, obedient: willing, alignment },
    });
  },

  resolve: bringForth,
});
