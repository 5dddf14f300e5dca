import type { ForecastRequest, RulesetDescription } from '@leyline/client';
import type { Command } from 'commander';
import { almanacOf } from '../almanac.js';
import { commandIn, type Context } from '../context.js';
import { invalid } from '../failure.js';
import { examples, several, whole } from '../input/arguments.js';
import { readBody } from '../input/body.js';
import { readSpan } from '../input/field-values.js';
import { interruptible } from '../interruption.js';
import { loadCalendar } from '../kernel.js';
import { forecastLines } from '../output/forecast.js';
import { withProgress } from '../output/progress.js';

interface ForecastOptions extends Pick<ForecastRequest, 'runs' | 'steps' | 'seed'> {
  readonly watch: string[];
  readonly send?: string[];
}

const COMMAND_NAME = /^[a-z][\w-]*$/i;

/** Commander joins the words of every `--send`, so each name begins another command. */
function commandsIn(words: readonly string[], ruleset: RulesetDescription) {
  const starts = words.flatMap((word, index) => (index === 0 || COMMAND_NAME.test(word) ? index : []));
  return Promise.all(
    starts.map(async (start, index) => {
      const [name = '', ...fields] = words.slice(start, starts[index + 1]);
      const { name: command, schema } = commandIn(ruleset, name);
      return { command, body: await readBody(fields, schema) };
    }),
  );
}

function isWatch(text: string): text is `${string}/${string}` {
  return text.includes('/');
}

export function addForecast(program: Command, context: Context): void {
  program
    .command('forecast')
    .description('play the future many times, show the spread of what is watched, and record nothing')
    .argument('<span...>', 'such as "5 years" or "3d"; a bare number is seconds')
    .requiredOption('--watch <field>', 'such as characters/baldur/corruption; may be repeated', several)
    .option('--send <command-and-fields...>', 'a command to try first, as for "send"; may be repeated')
    .option('--runs <count>', 'default: 1000', whole(1))
    .option('--steps <count>', 'how many points to give; default: 1', whole(1))
    .option('--seed <text>', 'the same one gives the same runs')
    .addHelpText(
      'after',
      examples(
        'forecast 5 years --steps 5 --watch places/barrow/kind',
        'forecast 2 years --watch characters/baldur/corruption --send Reside character=baldur place=barrow',
      ),
    )
    .action(async (span: string[], { watch, send = [], runs, steps, seed }: ForecastOptions) => {
      if (!watch.every(isWatch))
        throw invalid('--watch takes a list, an id and a field: characters/baldur/level.');
      const text = span.join(' ');
      const by = /^\d+$/.test(text) ? Number(text) : readSpan(text, (await loadCalendar()).UNITS, 'The span');
      const opened = await context.openWorld();
      const commands = await commandsIn(send, await context.rulesetOf(opened));
      const forecast = await withProgress('Forecasting', (report) =>
        interruptible((signal) =>
          opened.world.forecast(
            { commands, by, runs, steps, seed, watch },
            { signal, onProgress: ({ progress = 0 }) => report(progress) },
          ),
        ),
      );
      await context.terminal.show(forecast, async () =>
        forecastLines(forecast, await almanacOf(opened.view.calendar)),
      );
    });
}
