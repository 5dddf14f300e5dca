import { hintsOf, type RulesetDescription, type Schema } from '@leyline/client';
import { inWords } from './words.js';

/** The journal also has commands that are not the ruleset's, such as the import of a roster. */
export function titleOfCommand({ commands }: RulesetDescription, name: string): string {
  return commands.find((each) => each.name === name)?.title ?? inWords(name);
}

export function titleOfField(name: string, schema: Schema): string {
  return hintsOf(schema).title ?? inWords(name);
}
