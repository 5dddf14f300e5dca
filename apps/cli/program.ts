import { Command, CommanderError } from 'commander';
import { VERSION } from '../../libs/platform/version.js';
import { addBackups } from './commands/backups.js';
import { addChecks } from './commands/checks.js';
import { addCorrections } from './commands/corrections.js';
import { addForecast } from './commands/forecast.js';
import { addHistory } from './commands/history.js';
import { addOwnRuleset } from './commands/own-ruleset.js';
import { addPlay } from './commands/play.js';
import { addRetcon } from './commands/retcon.js';
import { addRoster } from './commands/roster.js';
import { addRules } from './commands/rules.js';
import { addStarting } from './commands/starting.js';
import { addTokens } from './commands/tokens.js';
import { addTransfers } from './commands/transfers.js';
import { addViews } from './commands/views.js';
import { addWebhooks } from './commands/webhooks.js';
import { addWorlds } from './commands/worlds.js';
import { Context, type GlobalOptions } from './context.js';
import { EXITS, exitWith, failureLines, failureOf, invalid } from './failure.js';
import { identifier, whole } from './input/arguments.js';
import { safeLines } from './output/safe-text.js';

const GROUPS = {
  'Setting up:': [addStarting, addWorlds, addTokens, addWebhooks, addRoster],
  'Playing:': [addRules, addPlay, addForecast],
  'Reading:': [addViews, addHistory],
  'Keeping the history:': [addRetcon, addCorrections, addTransfers, addBackups, addChecks],
  'Your own ruleset:': [addOwnRuleset],
};

const AFTERWORD = `
To begin:
  leyline serve          and, in a second terminal in the same folder:
  leyline demo
  leyline list characters

Exit codes:
${Object.values(EXITS)
  .map(([code, meaning]) => `  ${String(code).padEnd(4)} ${meaning}`)
  .join('\n')}`;

function describe(program: Command, context: Context): void {
  program
    .description('Runs a Leyline server, and plays, reads and keeps its worlds.')
    .version(VERSION)
    .option('-w, --world <id>', 'default: LEYLINE_WORLD, or the only world that the token can see')
    .option('--url <address>', 'default: LEYLINE_URL, or http://127.0.0.1 on PORT or 3000')
    .option('--token <secret>', 'default: LEYLINE_TOKEN, LEYLINE_OPERATOR_KEY, or the key in the data folder')
    .option('--data-dir <folder>', 'the local server’s data folder; default: LEYLINE_DATA_DIR, or .leyline')
    .option('--as <token-id>', 'for a Judge: have exactly that token’s rights in the world', identifier)
    .option('--retries <count>', 'how often to try again if the server is away or busy', whole(0, 1000), 3)
    .option('--json', 'print JSON: one value, or for a list one on each line')
    .addHelpText('after', AFTERWORD)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => void context.terminal.write(text),
      writeErr: (text) => process.stderr.write(safeLines(text)),
      outputError: () => undefined,
    })
    .exitOverride();
  for (const [heading, groups] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of groups) add(program, context);
  }
  program.commandsGroup('Help:').helpCommand(true);
}

function misuse({ message }: CommanderError): Error {
  // A mistyped option's value may be a secret.
  const said = message.replace(/^error: /, '').replace(/^(unknown option '[^=]*)=.*'/s, "$1'");
  return invalid(`${said.replaceAll('\n', ' ').replace(/\.$/, '')}. See --help.`);
}

export async function run(args: readonly string[]): Promise<void> {
  const program = new Command('leyline');
  const context = new Context(() => program.opts<GlobalOptions>());
  describe(program, context);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // Commander ends by throwing even when it has only printed the help, asked for or not.
    if (error instanceof CommanderError && (error.exitCode === 0 || error.code === 'commander.help')) {
      exitWith(error.exitCode === 0 ? 'done' : 'invalid');
      return;
    }
    const failure = failureOf(error instanceof CommanderError ? misuse(error) : error);
    exitWith(failure.exit);
    context.terminal.complain(failure, failureLines(failure));
  }
}
