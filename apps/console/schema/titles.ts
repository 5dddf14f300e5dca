import { hintsOf, type RulesetDescription, type Schema } from '@leyline/client';
import { textAt } from './json.js';
import { fieldsOf } from './shapes.js';
import { inWords } from './words.js';

/** The journal also has commands that are not the ruleset's, such as the import of a roster. */
export function titleOfCommand({ commands }: RulesetDescription, name: string): string {
  return commands.find((each) => each.name === name)?.title ?? inWords(name);
}

export function titleOfField(name: string, schema: Schema): string {
  return schema.title ?? hintsOf(schema).title ?? inWords(name);
}

export function titleOfWord(word: string, schema: Schema): string {
  return textAt(hintsOf(schema).titles, word) ?? inWords(word);
}

/** By name, the titles of whatever the hints and messages of a form may mention. */
export function titlesIn(schema: Schema, ruleset?: RulesetDescription): ReadonlyMap<string, string> {
  return new Map([
    ...(ruleset?.commands ?? []).map(({ name, title }) => [name, title] as const),
    ...fieldsOf(schema).map(([name, field]) => [name, titleOfField(name, field)] as const),
  ]);
}
