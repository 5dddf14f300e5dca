import { field, nullable, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { CreatureGained } from './creation-events.js';
import { nextCreationId } from './creations.js';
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
  const [result, made] = conclude(project, world, () => {
    const kept = { id: nextCreationId(project.character, world), ...creature };
    world.record(Character, project.character, CreatureGained({ creature: kept }));
    return kept;
  });
  return { ...result, creature: made };
}
