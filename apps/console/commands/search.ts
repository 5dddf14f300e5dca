import { byUse, type CommandDescription } from '@leyline/client';
import { fieldsOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { plain } from '../schema/words.js';

type Searchable = Pick<CommandDescription, 'title' | 'keywords' | 'topic' | 'summary' | 'schema' | 'use'>;

const FILLERS = ['a', 'an', 'the', 'to', 'of', 'in', 'my'];

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
const stemOf = (word: string) => word.replace(/(?<=.{3})(ing|ed|es|s)$/, '').replace(/(?<=..(.))\1$/, '');

/** Where a word may be found, the most telling first. */
function placesIn({ title, keywords, topic, summary, schema }: Searchable): string[][] {
  const fields = fieldsOf(schema).flatMap(([key, field]) =>
    schema.required?.includes(key) ? titleOfField(key, field) : [],
  );
  return [title, keywords.join(' '), `${topic} ${plain(summary)}`, fields.join(' ')].map(wordsIn);
}

/** The commands that have every word of a search, the likeliest first. */
export function searched<Command extends Searchable>(
  commands: readonly Command[],
  search: string,
): Command[] {
  const all = wordsIn(search);
  const telling = all.filter((word) => !FILLERS.includes(word));
  const stems = (telling.length > 0 ? telling : all).map(stemOf);
  return commands
    .flatMap((command) => {
      const places = placesIn(command);
      const depths = stems.map((stem) =>
        places.findIndex((words) => words.some((word) => word.startsWith(stem))),
      );
      return depths.includes(-1) ? [] : { command, depth: depths.reduce((sum, each) => sum + each, 0) };
    })
    .sort((one, other) => one.depth - other.depth || byUse(one.command, other.command))
    .map(({ command }) => command);
}
