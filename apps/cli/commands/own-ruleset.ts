import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples, identifier } from '../input/arguments.js';
import { wordKey } from '../kernel.js';
import { save, STANDARD_STREAM, type Replacing } from '../output/destination.js';
import { scaffold } from '../scaffold.js';

async function checkId(id: string): Promise<void> {
  // These take a second to load, which no other command should pay.
  const [{ rulesetIdFaults }, { RULESETS }] = await Promise.all([
    import('../../../libs/kernel/checks/faults.js'),
    import('../../../libs/rulesets/index.js'),
  ]);
  const [fault] = RULESETS.has(id)
    ? [`The id "${id}" is that of a ruleset which comes with Leyline.`]
    : rulesetIdFaults(id);
  if (fault !== undefined) throw invalid(`${fault} Choose another with --id.`);
}

export function addOwnRuleset(program: Command, context: Context): void {
  const { terminal } = context;

  program
    .command('new-ruleset')
    .summary('write a small working ruleset, with a test')
    .description('Writes a package with a small working ruleset and its test, for you to grow into your own.')
    .argument('<folder>', 'a new or empty one')
    .option('--id <id>', 'the ruleset’s id, which worlds keep for good; by default, the folder’s name')
    .addHelpText('after', examples('new-ruleset candles'))
    .action(async (folder: string, { id = wordKey(basename(resolve(folder))) }: { id?: string }) => {
      await checkId(id);
      const files = scaffold(id, folder);
      await terminal.show({ id, folder, files }, () => [
        `Wrote the ${id} ruleset to ${folder}. In that folder, run:`,
        '  npm install',
        '  npm test',
        '  npm start',
      ]);
    });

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
