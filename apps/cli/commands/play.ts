import { Option, type Command } from 'commander';
import { almanacOf } from '../almanac.js';
import { waitAsLongAsItTakes } from '../connection.js';
import { commandIn, type Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples } from '../input/arguments.js';
import { readBody, withPairs } from '../input/body.js';
import { digestLines } from '../output/digest.js';
import { withDates } from '../output/game-time.js';
import { sheet } from '../output/sheet.js';
import { ADVANCE, keyOption, send, type Keyed } from '../sending.js';

const NAME = 'one of "leyline commands", such as PerformCeremony or perform-ceremony';
const FIELDS = 'key=value pairs; JSON may come first: inline, as @file, or as - for standard input';

interface AdvanceOptions extends Keyed {
  readonly to?: string;
  readonly from?: string;
  readonly preview?: boolean;
}

export function addPlay(program: Command, context: Context): void {
  async function read(name: string, args: readonly string[]) {
    const opened = await context.openWorld();
    const command = commandIn(await context.rulesetOf(opened), name);
    return { opened, command, order: [command.name, await readBody(args, command.schema)] as const };
  }

  program
    .command('send')
    .description('send any command of the world’s ruleset')
    .argument('<command>', NAME)
    .argument('[fields...]', FIELDS)
    .addOption(keyOption())
    .addHelpText(
      'after',
      examples(
        'send PerformCeremony character=baldur spell="animate dead" rolls.ceremony=2',
        'send UpdateCharacter character=baldur reason=Trained level=8 abilities.wis=13',
        `send CreatePlace '{"name": "Barrow", "area": 2500}'`,
      ),
    )
    .action(async (name: string, args: string[], options: Keyed) => {
      const { opened, command, order } = await read(name, args);
      await send(context, opened, [...order, command.result], options);
    });

  program
    .command('odds')
    .description('show a command’s exact chances, and record nothing')
    .argument('<command>', NAME)
    .argument('[fields...]', FIELDS)
    .addHelpText('after', examples('odds PerformCeremony character=baldur spell="animate dead" pace=hasty'))
    .action(async (name: string, args: string[]) => {
      const { opened, command, order } = await read(name, args);
      const odds = await opened.world.odds(...order);
      await context.terminal.show(odds, async () =>
        sheet(withDates(odds, command.odds ?? {}, await almanacOf(opened.view.calendar))),
      );
    });

  program
    .command('advance')
    .description('move the clock, and show what changed')
    .argument('[span...]', 'such as "1 year 2 months" or "3d"; a bare number is seconds')
    .option('--to <moment>', 'instead of a span: a date, such as 3-04-12, or a time in seconds')
    .option('--from <moment>', 'refuse unless this is the time now')
    .addOption(
      new Option('--preview', 'show what would change, and record nothing').conflicts('idempotencyKey'),
    )
    .addOption(keyOption())
    .addHelpText('after', examples('advance 1 season --preview', 'advance --to 4-01-01'))
    .action(async (span: string[], options: AdvanceOptions) => {
      if (span.length > 0 === (options.to !== undefined))
        throw invalid('Give a span, such as "3 days", or else --to.');
      const opened = await context.openWorld();
      const almanac = await almanacOf(opened.view.calendar);
      const [to, from] = [options.to, options.from].map((text) =>
        text === undefined ? text : almanac.time(text),
      );
      const { schema } = commandIn(await context.rulesetOf(opened), ADVANCE);
      const body = withPairs({ to, from }, span.length > 0 ? [`by=${span.join(' ')}`] : [], schema);
      if (!options.preview) return send(context, opened, [ADVANCE, body], options);
      await waitAsLongAsItTakes();
      const preview = await opened.world.preview(body);
      await context.terminal.show(preview, () => digestLines('Would advance', preview, almanac));
    });
}
