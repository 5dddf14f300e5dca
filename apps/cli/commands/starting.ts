import { playDemo } from '@leyline/client';
import type { Command } from 'commander';
import { dateText } from '../almanac.js';
import type { Context } from '../context.js';
import { whole } from '../input/arguments.js';
import { counted } from '../kernel.js';
import { withProgress } from '../output/progress.js';

interface Serving {
  readonly port?: number;
  readonly host?: string;
  readonly rulesets?: string;
}

export function addStarting(program: Command, context: Context): void {
  program
    .command('serve')
    .summary('run the whole server in this process')
    .description(
      'Runs the whole server until Ctrl-C, by default on an embedded database in the data folder. ' +
        'DATABASE_URL, KAFKA_BROKERS and its other variables apply.',
    )
    .option('--port <number>', 'default: PORT, or 3000', whole(0, 65_535))
    .option('--host <address>', 'default: HOST, or 127.0.0.1')
    .option('--rulesets <list>', 'your own: packages, files or folders; default: LEYLINE_RULESETS')
    .action(async ({ port, host, rulesets }: Serving) => {
      const variables = {
        PORT: port?.toString(),
        HOST: host,
        LEYLINE_RULESETS: rulesets,
        LEYLINE_DATA_DIR: context.options().dataDir,
      };
      for (const [name, value] of Object.entries(variables))
        if (value !== undefined) process.env[name] = value;
      await import('../../standalone/main.js');
    });

  program
    .command('demo')
    .summary('play a sample campaign in a new world')
    .description(
      'Creates an eldritch world, plays three game years in it through real commands, and corrects one of them.',
    )
    .argument('[id]', 'of the new world; by default, a free one')
    .action(async (id?: string) => {
      const world = await withProgress('Playing', (report) =>
        playDemo(context.leyline, { id, onProgress: (done, all) => report(done / all) }),
      );
      const view = await world.describe();
      await context.terminal.show(view, async () => {
        const { items } = await world.list('characters', { sort: '-corruption', limit: 1 }).page();
        const worst = items.flatMap((each) => [`show character ${each.id}`, `explain character ${each.id}`]);
        return [
          `Played ${view.name} to ${dateText(view.date)}: ${counted(view.position, 'event')}.`,
          'It ended with a retcon: it was Maren who wore the dead king’s ring, not Pell. Now try:',
          ...[
            'list characters',
            ...worst,
            'chronicle',
            'journal character pell',
            'advance 1 year --preview',
          ].map((line) => `  leyline -w ${view.id} ${line}`),
        ];
      });
    });
}
