import type { Command } from 'commander';
import type { Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples, identifier } from '../input/arguments.js';
import { save, STANDARD_STREAM, type Replacing } from '../output/destination.js';

export function addOwnRuleset(program: Command, context: Context): void {
  const { terminal } = context;

  program
    .command('types')
    .summary('write the typed client’s declarations for a ruleset')
    .description('Asks the server for a ruleset’s TypeScript types: its commands, events and views.')
    .argument('<ruleset>', 'one of "leyline rulesets"', identifier)
    .argument('[file]', 'a .d.ts file; by default, standard output', STANDARD_STREAM)
    .option('--force', 'replace the file if it exists')
    .addHelpText('after', examples('types candles src/candles.d.ts --force'))
    .action(async (id: string, file: string, options: Replacing) => {
      if (file !== STANDARD_STREAM && !/\.d\.[cm]?ts$/.test(file))
        throw invalid(`The types go in a file of declarations, such as ${id}.d.ts.`);
      async function* text(signal?: AbortSignal) {
        yield Buffer.from(await context.anonymous.rulesetTypes(id, { signal }));
      }
      await save(file, text, terminal, options);
      if (file !== STANDARD_STREAM)
        await terminal.show({ file }, () => [`Wrote the types of ${id} to ${file}.`]);
    });
}
