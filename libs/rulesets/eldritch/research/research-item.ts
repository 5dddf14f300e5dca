import { defineTimedCommand, Field, field, Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { InLibrary } from './aids.js';
import {
  conclude,
  fitToResearch,
  Project,
  projectFor,
  projectOdds,
  ProjectResult,
  RESEARCH_ROLLS,
  undertaking,
} from './project.js';
import { spellTerms } from './spell-terms.js';

class ResearchItem extends InLibrary {
  @Field(field.name, 'What the item is called') name!: string;
}

export const researchItem = defineTimedCommand({
  name: 'ResearchItem',
  summary: 'Studies a found magic item. If the throw succeeds, the Judge tells what it does.',
  role: 'player',
  body: ResearchItem,
  rolls: RESEARCH_ROLLS,
  plan: Type.Object({ project: Project }),
  result: ProjectResult,
  odds: projectOdds,

  begin(command, world) {
    const terms = spellTerms('identify-item', 1, world.rules);
    const researcher = fitToResearch(command.character, terms.minLevel, world);
    if (researcher instanceof Refusal) return researcher;
    const need = { facility: 'library', borrowed: command.library, level: 1 } as const;
    return undertaking(projectFor(researcher, { ...terms, subject: command.name, need }, command, world), {});
  },

  resolve: ({ project }, world) => conclude(project, world, () => null)[0],
});
