import type { JournalledCommand, RetconChange } from '@leyline/client';
import { Option, type Command } from 'commander';
import { almanacOf } from '../almanac.js';
import { commandIn, type Context, type OpenWorld } from '../context.js';
import { invalid } from '../failure.js';
import { examples } from '../input/arguments.js';
import { readBody } from '../input/body.js';
import { isRecord } from '../kernel.js';
import { retconLines } from '../output/retcon-report.js';
import { keyOption, RETCON, send, type Keyed } from '../sending.js';
import { commandIdOf, WHICH_COMMAND } from './command-id.js';

interface Correcting extends Keyed {
  readonly drop?: boolean;
  readonly insert?: string;
  readonly reason?: string;
  readonly dropRefused?: boolean;
  readonly preview?: boolean;
}

/** Fields are laid over what is in a command's place now. */
async function inPlaceOf({ world }: OpenWorld, commandId: string): Promise<JournalledCommand> {
  const named = await world.history.command(commandId);
  return named.replacedBy === undefined ? named : world.history.command(named.replacedBy);
}

export function addRetcon(program: Command, context: Context): void {
  async function changeOf(
    opened: OpenWorld,
    commandId: string,
    fields: readonly string[],
    { drop, insert }: Correcting,
  ): Promise<RetconChange> {
    if (drop && fields.length > 0) throw invalid('Give fields, or else --drop.');
    if (drop) return { commandId, drop };
    const ruleset = await context.rulesetOf(opened);
    if (insert !== undefined) {
      const { name, schema } = commandIn(ruleset, insert);
      return { before: commandId, command: name, body: await readBody(fields, schema) };
    }
    const { command, body, status } = await inPlaceOf(opened, commandId);
    if (fields.length === 0 && status !== 'dropped')
      throw invalid('Give the fields that were wrong, or else --drop or --insert.');
    const { schema } = commandIn(ruleset, command);
    return { commandId, body: await readBody(fields, schema, isRecord(body) ? body : {}) };
  }

  program
    .command('retcon')
    .summary('correct a past command, and all that followed from it')
    .description(
      'Corrects, drops or inserts a past command, and decides again all that this reaches. ' +
        'For several changes at once, use "send Retcon".',
    )
    .argument('<command>', `${WHICH_COMMAND}; "leyline journal" lists them`)
    .argument('[fields...]', 'key=value pairs that change its body; JSON that comes first replaces it whole')
    .addOption(new Option('--drop', 'it was never sent').conflicts('insert'))
    .option('--insert <name>', 'this command, with the fields, was sent just before it')
    .option('--reason <text>', 'why, for Judges to read; required, except with --preview')
    .option('--drop-refused', 'also drop the later commands that would now be refused')
    .addOption(
      new Option('--preview', 'show what would change, and record nothing').conflicts('idempotencyKey'),
    )
    .addOption(keyOption())
    .addHelpText(
      'after',
      examples(
        'retcon 3 power.rank=minor --preview',
        'retcon 3 power.rank=minor --reason "Misread my notes"',
        'retcon 9 --drop --drop-refused --reason "He never went there"',
        'retcon 9 --insert AdjustCorruption character=baldur points=2 reason=Sin --reason Forgotten',
      ),
    )
    .action(async (which: string, fields: string[], options: Correcting) => {
      const { reason, dropRefused, preview } = options;
      if (!preview && reason === undefined) throw invalid('Give a --reason, or else --preview.');
      const opened = await context.openWorld();
      const changes = [await changeOf(opened, await commandIdOf(opened, which, 'told'), fields, options)];
      if (!preview) return send(context, opened, [RETCON, { changes, reason, dropRefused }], options);
      const report = await opened.world.previewRetcon(changes);
      const { collections } = await context.rulesetOf(opened);
      await context.terminal.show(report, async () =>
        retconLines(report, 'preview', collections, await almanacOf(opened.view.calendar)),
      );
    });
}
