import type { Command } from 'commander';
import { dateText } from '../almanac.js';
import { waitAsLongAsItTakes } from '../connection.js';
import type { Context, Visit } from '../context.js';
import { Failure } from '../failure.js';
import { examples, momentOf, withMoment, type MomentOptions } from '../input/arguments.js';
import { keyOption, send, type Keyed } from '../sending.js';

interface Forking extends MomentOptions, Keyed {
  readonly name?: string;
  readonly seed?: string;
}

async function commandAt({ world }: Visit, position: number): Promise<string> {
  const { items } = await world.history.events({ after: Math.max(0, position - 1), limit: 1 }).page();
  if (items[0]?.position === position) return items[0].commandId;
  throw new Failure('notFound', `There is no event at position ${position}.`, { code: 'not-found' });
}

export function addCorrections(program: Command, context: Context): void {
  program
    .command('undo')
    .description('take a command back; both stay in the history')
    .argument('<command>', 'its id, or the position of any of its events')
    .requiredOption('--reason <text>', 'why, for Judges to read')
    .addOption(keyOption())
    .addHelpText('after', examples('undo 42 --reason "Wrong character"'))
    .action(async (which: string, options: Keyed & { reason: string }) => {
      const visit = await context.visit();
      const commandId = /^\d{1,15}$/.test(which) ? await commandAt(visit, Number(which)) : which;
      await send(context, visit, ['UndoCommand', { commandId, reason: options.reason }], options);
    });

  withMoment(program.command('fork'))
    .description('make a new world with this one’s history up to a moment (operator)')
    .argument('<id>', 'of the new world')
    .option('--name <text>', 'by default, the parent’s')
    .option('--seed <text>', 'the secret behind its dice; by default, a fresh one')
    .addOption(keyOption())
    .addHelpText('after', examples('-w auran fork what-if --at-time 2-06-01'))
    .action(async (id: string, { name, seed, idempotencyKey, ...options }: Forking) => {
      const visit = await context.visit();
      await waitAsLongAsItTakes();
      const fork = await visit.world.fork(
        { id, name, seed, ...(await momentOf(options, visit)) },
        { idempotencyKey },
      );
      await context.terminal.show(fork, () => [
        `Forked ${visit.view.id} as ${fork.id}, after position ${fork.position - 1}, at ${dateText(fork.date)}.`,
      ]);
    });
}
