import { Option, type Command } from 'commander';
import { almanacOf, dateText } from '../almanac.js';
import { waitAsLongAsItTakes } from '../connection.js';
import type { Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples, momentOf, withMoment, type MomentOptions } from '../input/arguments.js';
import { reachLines } from '../output/undo-reach.js';
import { keyOption, send, type Keyed } from '../sending.js';
import { commandIdOf, WHICH_COMMAND } from './command-id.js';

interface Undoing extends Keyed {
  readonly reason?: string;
  readonly preview?: boolean;
}

interface Forking extends MomentOptions, Keyed {
  readonly name?: string;
  readonly seed?: string;
}

export function addCorrections(program: Command, context: Context): void {
  program
    .command('undo')
    .description('take a command back; both stay in the history')
    .argument('<command>', WHICH_COMMAND)
    .option('--reason <text>', 'why, for Judges to read; required, except with --preview')
    .addOption(
      new Option('--preview', 'show how far it would reach, and record nothing').conflicts('idempotencyKey'),
    )
    .addOption(keyOption())
    .addHelpText('after', examples('undo 42 --preview', 'undo 42 --reason "Wrong character"'))
    .action(async (which: string, options: Undoing) => {
      const { reason, preview } = options;
      if (!preview && reason === undefined) throw invalid('Give a --reason, or else --preview.');
      const opened = await context.openWorld();
      const commandId = await commandIdOf(opened, which, 'recorded');
      if (!preview) return send(context, opened, ['UndoCommand', { commandId, reason }], options);
      await waitAsLongAsItTakes();
      const reach = await opened.world.previewUndo(commandId);
      const almanac = await almanacOf(opened.view.calendar);
      await context.terminal.show(reach, () => reachLines(reach, almanac));
    });

  withMoment(program.command('fork'))
    .description('make a new world with this one’s history up to a moment (operator)')
    .argument('<id>', 'of the new world')
    .option('--name <text>', 'by default, the parent’s')
    .option('--seed <text>', 'the secret behind its dice; by default, a fresh one')
    .addOption(keyOption())
    .addHelpText('after', examples('-w auran fork what-if --at-time 2-06-01'))
    .action(async (id: string, { name, seed, idempotencyKey, ...options }: Forking) => {
      const opened = await context.openWorld();
      await waitAsLongAsItTakes();
      const fork = await opened.world.fork(
        { id, name, seed, ...(await momentOf(options, opened.view)) },
        { idempotencyKey },
      );
      await context.terminal.show(fork, () => [
        `Forked ${opened.view.id} as ${fork.id}, after position ${fork.position - 1}, at ${dateText(fork.date)}.`,
      ]);
    });
}
