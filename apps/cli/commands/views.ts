import type { Change, Filters } from '@leyline/client';
import type { Command } from 'commander';
import { almanacOf, dateText } from '../almanac.js';
import type { Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples, identifier, momentOf, whole, withMoment, type MomentOptions } from '../input/arguments.js';
import { splitPair } from '../input/body.js';
import { pageSize, pagesOf } from '../input/paging.js';
import { signed } from '../kernel.js';
import { withDates } from '../output/game-time.js';
import { sheet } from '../output/sheet.js';
import { table, type Column } from '../output/table.js';
import { label } from '../output/values.js';
import { chosenColumns, fittingColumns } from '../output/view-columns.js';

export const COLLECTION = 'characters, places, spells or whatever else the ruleset keeps; singular too';

/** The client's own options, which share an object with the filters. */
const NO_FILTERS = ['after', 'limit', 'signal', 'sort'];

interface ListOptions extends MomentOptions {
  readonly sort?: string;
  readonly columns?: string;
  readonly limit?: number;
}

const CHANGES: Column<Change>[] = [
  ['position', ({ position }) => position],
  ['date', ({ date }) => dateText(date)],
  ['change', ({ change }) => signed(change)],
  ['total', ({ total }) => total],
  ['cause', ({ cause }) => cause],
  [
    'dice',
    ({ dice }) => dice.map(({ sides, face, given }) => `d${sides}: ${face}${given ? ' (given)' : ''}`),
  ],
  ['what happened', ({ sentence }) => sentence],
];

function filtersIn(pairs: readonly string[]): Filters {
  const filters = new Map<string, string>();
  for (const [name, value] of pairs.map(splitPair)) {
    if (NO_FILTERS.includes(name)) throw invalid(`${name} is no filter. See --help.`);
    const earlier = filters.get(name);
    if (earlier !== undefined && name !== 'label') throw invalid(`${name} is given twice.`);
    filters.set(name, earlier === undefined ? value : `${earlier},${value}`);
  }
  return Object.fromEntries(filters);
}

export function addViews(program: Command, context: Context): void {
  const { terminal } = context;

  withMoment(program.command('list'))
    .description('list characters, places or spells, now or at any moment')
    .argument('<collection>', COLLECTION)
    .argument('[filters...]', 'key=value pairs, such as alignment=chaotic or label=party:red')
    .option('--sort <field>', 'with "-" before it to descend')
    .option('--columns <fields>', 'such as name,level,abilities.wis; by default, those that fit')
    .option('--limit <count>', 'by default, all', whole(1))
    .addHelpText(
      'after',
      examples('list characters minCorruption=1 --sort -corruption', 'list places --at-time 2-01-01'),
    )
    .action(async (name: string, pairs: string[], { sort, columns, limit, ...options }: ListOptions) => {
      const filters = filtersIn(pairs);
      const opened = await context.openWorld();
      const collection = await context.collection(opened, name);
      const chosen = columns === undefined ? undefined : chosenColumns(collection, columns);
      const moment = await momentOf(options, opened.view);
      if (moment && (Object.keys(filters).some((name) => name !== 'id') || sort !== undefined)) {
        throw invalid('Filters and --sort work only on the present. Only id= works on the past too.');
      }
      const listing = moment
        ? opened.world.history.list(collection.path, { ...filters, ...moment, limit: pageSize(limit) })
        : opened.world.list(collection.path, { ...filters, sort, limit: pageSize(limit) });
      await terminal.list(
        pagesOf(listing, limit),
        (views) => chosen ?? fittingColumns(collection, views, terminal.width),
        `No ${collection.path}.`,
      );
    });

  withMoment(program.command('show'))
    .description('show one sheet, now or at any moment')
    .argument('<collection>', COLLECTION)
    .argument('<id>', 'its id', identifier)
    .addHelpText('after', examples('show character baldur --at-position 12'))
    .action(async (name: string, id: string, options: MomentOptions) => {
      const opened = await context.openWorld();
      const { path, schema } = await context.collection(opened, name);
      const moment = await momentOf(options, opened.view);
      const view = await (moment ? opened.world.history.get(path, id, moment) : opened.world.get(path, id));
      await terminal.show(view, async () =>
        sheet(withDates(view, schema, await almanacOf(opened.view.calendar))),
      );
    });

  withMoment(program.command('explain'))
    .description('show each change of corruption, stigma and the like, with its cause')
    .argument('<collection>', COLLECTION)
    .argument('<id>', 'its id', identifier)
    .addHelpText('after', examples('explain character baldur'))
    .action(async (name: string, id: string, options: MomentOptions) => {
      const opened = await context.openWorld();
      const { path } = await context.collection(opened, name);
      const gauges = await opened.world.history.explain(path, id, await momentOf(options, opened.view));
      await terminal.show(gauges, () => {
        const lines = Object.entries(gauges).flatMap(([gauge, changes]) => [
          '',
          `${label(gauge)}: ${changes.at(-1)?.total ?? 'no change'}`,
          ...table(CHANGES, changes),
        ]);
        return lines.length > 0 ? lines.slice(1) : [`The ruleset tracks nothing of ${path}.`];
      });
    });
}
