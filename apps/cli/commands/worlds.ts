import type { Schema, WorldView } from '@leyline/client';
import type { Command } from 'commander';
import { dateText } from '../almanac.js';
import type { Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples, identifier } from '../input/arguments.js';
import { readBody } from '../input/body.js';
import { LARGEST_PAGE, pagesOf } from '../input/paging.js';
import { sheet } from '../output/sheet.js';
import type { Column } from '../output/table.js';
import { keyOption, type Keyed } from '../sending.js';

const COLUMNS: Column<WorldView>[] = [
  ['id', ({ id }) => id],
  ['name', ({ name }) => name],
  ['ruleset', ({ ruleset, rulesetMissing }) => (rulesetMissing ? `${ruleset} (missing)` : ruleset)],
  ['pacing', ({ pacing }) => pacing],
  ['date', ({ date }) => dateText(date)],
  ['events', ({ position }) => position],
];

/** The rest of what a world may be created with. */
function settingsSchema(options: Schema): Schema {
  const text = { type: 'string' };
  const calendar = { type: 'object', additionalProperties: { type: 'integer' } };
  const tables = { type: 'object', additionalProperties: true };
  return {
    title: 'A world',
    type: 'object',
    properties: { name: text, pacing: text, seed: text, calendar, options, tables },
  };
}

export function addWorlds(program: Command, context: Context): void {
  const { terminal } = context;
  const worlds = program.command('worlds').description('list, create, show, rename and delete worlds');

  worlds
    .command('list', { isDefault: true })
    .description('list the worlds that the token can see')
    .action(() => {
      const pages = pagesOf(context.leyline.worlds({ limit: LARGEST_PAGE }));
      return terminal.list(pages, () => COLUMNS, 'There is no world yet.');
    });

  worlds
    .command('create')
    .description('create a world (operator)')
    .argument('<id>', 'of the new world')
    .argument(
      '[settings...]',
      'name, pacing, seed, calendar, options and tables: as JSON, @file or key=value',
    )
    .option('-r, --ruleset <id>', 'one of "leyline rulesets"', identifier, 'eldritch')
    .addOption(keyOption())
    .addHelpText(
      'after',
      examples(
        'worlds create auran name="The Auran Empire" pacing=clocked',
        'worlds create keep --ruleset battle-magic calendar.daysPerYear=365',
      ),
    )
    .action(async (id: string, args: string[], { ruleset, ...keyed }: Keyed & { ruleset: string }) => {
      const { options } = await context.leyline.ruleset(ruleset);
      const settings = await readBody(args, settingsSchema(options));
      const view = await (await context.leyline.createWorld({ ruleset, ...settings, id }, keyed)).describe();
      await terminal.show(view, () => [`Created ${view.id}, under the ${view.ruleset} rules.`]);
    });

  worlds
    .command('rename')
    .description('give a world another name; its id stays')
    .argument('<id>', 'of the world', identifier)
    .argument('<name>', 'the new one')
    .addOption(keyOption())
    .action(async (id: string, name: string, keyed: Keyed) => {
      const view = await context.leyline.world(id).rename(name, keyed);
      await terminal.show(view, () => [`Renamed ${view.id} to ${view.name}.`]);
    });

  worlds
    .command('delete')
    .description('delete a world for good, with its history and tokens; its forks stay (operator)')
    .argument('<id>', 'of the world', identifier)
    .requiredOption('--confirm <id>', 'the same id once more')
    .addOption(keyOption())
    .action(async (id: string, { confirm, ...keyed }: Keyed & { confirm: string }) => {
      if (confirm !== id) throw invalid('--confirm must be the id of the world. Nothing was deleted.');
      await context.leyline.world(id).delete(keyed);
      await terminal.show({ id, deleted: true }, () => [`Deleted ${id}.`]);
    });

  worlds
    .command('show')
    .description('show a world’s settings, date and clock')
    .argument('[id]', 'by default, the chosen world')
    .action(async (id?: string) => {
      const { world, view } = await context.openWorld(id);
      const whole = { ...view, ...(await world.clock()) };
      await terminal.show(whole, () => sheet({ ...whole, date: dateText(whole.date) }));
    });
}
