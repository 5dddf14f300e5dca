import { Option, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples } from '../input/arguments.js';
import { readSmall } from '../input/source.js';
import { isList, isRecord } from '../kernel.js';
import { save, STANDARD_STREAM, type Replacing } from '../output/destination.js';
import { table } from '../output/table.js';
import { inline } from '../output/values.js';

interface Importing {
  readonly dryRun?: boolean;
  readonly format?: 'csv' | 'foundry';
}

function recordsIn(value: unknown): Record<string, unknown>[] {
  return isList(value) ? value.filter(isRecord) : [];
}

function reportLines(report: Record<string, unknown>, dryRun = false): string[] {
  const [created, updated] = [inline(report.created), inline(report.updated)];
  return [
    ...table(
      [
        ['from', ({ row }) => row],
        ['id', ({ id }) => id],
        ['changes', ({ fields }) => fields],
      ],
      recordsIn(report.changes),
    ),
    ...recordsIn(report.warnings).map(({ path, message }) => `Warning: ${inline(path)} ${inline(message)}.`),
    dryRun
      ? `Would create ${created} and update ${updated}. Nothing was recorded.`
      : `Created ${created} and updated ${updated}. Command ${inline(report.commandId)}.`,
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
    .addHelpText(
      'after',
      examples('roster import party.csv --dry-run', 'roster import fvtt-Actor-baldur.json'),
    )
    .action(async (file: string, { dryRun, format: chosen }: Importing) => {
      const { world } = await context.visit();
      const bytes = await readSmall(file);
      const isFoundry = chosen ? chosen === 'foundry' : /^\s*(\[\s*)?\{/.test(bytes.toString());
      const report = await world.roster[isFoundry ? 'importFoundry' : 'import'](bytes, { dryRun });
      await terminal.show(report, () => reportLines({ ...report }, dryRun));
    });

  roster
    .command('export')
    .description('write the characters in play as CSV')
    .argument('[file]', 'by default, standard output', STANDARD_STREAM)
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, options: Replacing) => {
      const { world } = await context.visit();
      async function* csv(signal?: AbortSignal) {
        // The client drops the byte order mark, without which Excel misreads accents.
        const text = (await world.roster.export({ signal })).replace(/^\ufeff/, '');
        yield Buffer.from(file === STANDARD_STREAM ? text : `\ufeff${text}`);
      }
      await save(file, csv, terminal, options);
      if (file !== STANDARD_STREAM) await terminal.show({ file }, () => [`Exported the roster to ${file}.`]);
    });
}
