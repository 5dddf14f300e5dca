import type { RosterReport } from '@leyline/client';
import { Option, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples } from '../input/arguments.js';
import { readSmall } from '../input/source.js';
import { save, STANDARD_STREAM, type Replacing } from '../output/destination.js';
import { table, type Column } from '../output/table.js';
import { keyOption, type Keyed } from '../sending.js';

interface Importing extends Keyed {
  readonly dryRun?: boolean;
  readonly format?: 'csv' | 'foundry';
}

interface ChangedField {
  readonly row: string;
  readonly id: string;
  readonly field: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

const CHANGES: Column<ChangedField>[] = [
  ['from', ({ row }) => row],
  ['id', ({ id }) => id],
  ['field', ({ field }) => field],
  ['before', ({ before }) => before],
  ['after', ({ after }) => after],
];

function reportLines(report: RosterReport): string[] {
  const { created, updated, changes, changed = changes.length, warnings, commandId } = report;
  const changedFields = changes.flatMap(({ row, id, fields, values }) =>
    (values ?? fields.map((field) => ({ field }))).map((each) => ({ row, id, ...each })),
  );
  const same = updated > changed ? `, leaving ${updated - changed} unchanged` : '';
  return [
    ...table(CHANGES, changedFields),
    ...(changed > changes.length ? [`And ${changed - changes.length} more.`] : []),
    ...warnings.map(({ path, message }) => `Warning: ${path} ${message}.`),
    commandId === undefined
      ? `Would create ${created} and update ${changed}${same}. Nothing was recorded.`
      : `Created ${created} and updated ${changed}${same}. Command ${commandId}.`,
  ];
}

export function addRoster(program: Command, context: Context): void {
  const { terminal } = context;
  const roster = program
    .command('roster')
    .description('import and export characters, as CSV or from Foundry VTT');
  const format = new Option('--format <format>', 'by default, foundry if the file begins as JSON does');

  roster
    .command('import')
    .description('create and update characters from a file: all, or none')
    .argument('<file>', 'CSV, or ACKS actors as Foundry VTT exports them; - for standard input')
    .option('--dry-run', 'name every fault and change, and record nothing')
    .addOption(format.choices(['csv', 'foundry']))
    .addOption(keyOption())
    .addHelpText(
      'after',
      examples('roster import party.csv --dry-run', 'roster import fvtt-Actor-baldur.json'),
    )
    .action(async (file: string, { format: chosen, ...options }: Importing) => {
      const { world } = await context.openWorld();
      const bytes = await readSmall(file);
      const isFoundry = chosen ? chosen === 'foundry' : /^\s*(\[\s*)?\{/.test(bytes.toString());
      const report = await world.roster[isFoundry ? 'importFoundry' : 'import'](bytes, options);
      await terminal.show(report, () => reportLines(report));
    });

  roster
    .command('export')
    .description('write the characters in play as CSV')
    .argument('[file]', 'by default, standard output', STANDARD_STREAM)
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, options: Replacing) => {
      const { world } = await context.openWorld();
      async function* csv(signal?: AbortSignal) {
        // The client drops the byte order mark, without which Excel misreads accents.
        const text = (await world.roster.export({ signal })).replace(/^\ufeff/, '');
        yield Buffer.from(file === STANDARD_STREAM ? text : `\ufeff${text}`);
      }
      await save(file, csv, terminal, options);
      if (file !== STANDARD_STREAM) await terminal.show({ file }, () => [`Exported the roster to ${file}.`]);
    });
}
