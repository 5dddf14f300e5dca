import type { Command } from 'commander';
import { waitAsLongAsItTakes } from '../connection.js';
import type { Context } from '../context.js';
import { checkDice, type DiceReport, type Era } from '../dice/check.js';
import { recordsIn, recordsOf } from '../dice/records.js';
import { exitWith, invalid } from '../failure.js';
import { examples, several } from '../input/arguments.js';
import { counted } from '../kernel.js';
import { STANDARD_STREAM } from '../output/destination.js';
import { withProgress } from '../output/progress.js';
import { table, type Column } from '../output/table.js';

const PROBLEMS: Column<{ code: string; stream?: string; detail: string }>[] = [
  ['problem', ({ code }) => code],
  ['detail', ({ stream, detail }) => (stream === undefined ? detail : `${stream}: ${detail}`)],
];

const ERAS: Column<Era>[] = [
  ['from', ({ firstPosition }) => firstPosition],
  ['commitment', ({ commitment }) => commitment],
  ['seed', ({ state }) => state],
  ['dice', ({ dice }) => dice],
];

const dice = (count: number) => counted(count, 'die', 'dice');

function verdict({ ok, checked, unchecked, given, kept, keptUnseen, problems }: DiceReport): string[] {
  if (problems.length > 0) return table(PROBLEMS, problems);
  return [
    ok ? `Checked ${dice(checked)}: each shows what its seed gives.` : 'No die could be checked.',
    ...(unchecked > 0 ? [`Under a sealed seed: ${dice(unchecked)}. Ask the Judge to send RevealSeed.`] : []),
    ...(given > 0 ? [`Rolled at the table, and beyond checking: ${dice(given)}.`] : []),
    ...(kept > 0 ? [`Kept by a retcon, with the face first recorded: ${dice(kept)}.`] : []),
    ...(keptUnseen > 0 ? [`Kept by a retcon from an event that you may not read: ${dice(keptUnseen)}.`] : []),
  ];
}

function commitments(text: string, earlier?: readonly string[]): string[] {
  const all = several(text.toLowerCase(), earlier);
  if (all.every((each) => /^[0-9a-f]{64}$/.test(each))) return all;
  throw invalid('A commitment is 64 hexadecimal digits, as check-dice prints it.');
}

export function addChecks(program: Command, context: Context): void {
  const { terminal } = context;

  program
    .command('verify')
    .description('have the server replay the log, and check its dice and read model')
    .action(async () => {
      const { world } = await context.openWorld();
      await waitAsLongAsItTakes();
      const found = await world.history.verify();
      if (!found.ok) exitWith('unsound');
      await terminal.show(found, () => [
        ...table(PROBLEMS, found.problems),
        `Checked ${counted(found.events, 'event')} and ${dice(found.dice)}: ${found.ok ? 'all is sound' : 'not sound'}.`,
      ]);
    });

  program
    .command('check-dice')
    .summary('check the dice yourself, with any token, once a seed is revealed')
    .description(
      'Reads the events that your token may see, or a file of them. On this machine, it checks each revealed ' +
        'seed against the commitment made before it was used, and each die against its seed.',
    )
    .argument('[file]', 'an export, or what "leyline history --json" printed; needs no server')
    .option('--commitment <hex>', 'one that you noted earlier, and that must still be there', commitments)
    .addHelpText('after', examples('check-dice', 'check-dice auran.ndjson'))
    .action(async (file: string | undefined, { commitment = [] }: { commitment?: string[] }) => {
      if (file === STANDARD_STREAM)
        throw invalid('The events are read more than once, so they must be in a file.');
      const records =
        file === undefined ? recordsOf((await context.openWorld()).world) : await recordsIn(file);
      const report = await checkDice(records, commitment);
      if (!report.ok) exitWith(report.problems.length > 0 ? 'unsound' : 'unchecked');
      await terminal.show(report, () => [...table(ERAS, report.seeds), '', ...verdict(report)]);
    });

  program
    .command('rebuild')
    .description('make a world’s read model again from the log, while the old one serves (operator)')
    .action(async () => {
      const { world } = await context.openWorld();
      const status = await withProgress('Rebuilding', (report) =>
        world.rebuildReadModel({
          onProgress: ({ rebuild, head }) => report((rebuild?.position ?? 0) / head),
        }),
      );
      const parked = status.rebuild?.parked ?? status.parked;
      if (parked !== null) exitWith('unsound');
      await terminal.show(status, () => [
        parked === null
          ? `Rebuilt the read model of ${world.id}, to position ${status.position}.`
          : `The rebuild is parked: ${parked}`,
      ]);
    });
}
