import { field, nullable, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { gainCreature } from '../crafts/holdings.js';
import { conclude, Project, ProjectResult } from './project.js';
import { Creature } from './state.js';

export const hitDice = field.whole(1, 200);
export const specialAbilities = field.whole(0, 50);

export const CreaturePlan = Type.Object({ project: Project, creature: Type.Omit(Creature, ['id']) });

export const CreatureResult = Type.Object({
  ...ProjectResult.properties,
  creature: nullable(Creature, { description: 'Null unless it succeeded' }),
});

export function bringForth(
  { project, creature }: Static<typeof CreaturePlan>,
  world: Scene,
): Static<typeof CreatureResult> {
  const [result, made] = conclude(project, world, () =>
    gainCreature(project.character, creature, 'made', world),
  );
  return { ...result, creature: made };
}
