import type { Token, TokenChanges, TokenRole } from '@leyline/client';
import { Argument, InvalidArgumentError, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples, identifier, several } from '../input/arguments.js';
import { LARGEST_PAGE, pagesOf } from '../input/paging.js';
import { sheet } from '../output/sheet.js';
import type { Column } from '../output/table.js';
import { keyOption, type Keyed } from '../sending.js';

const ROLES: readonly TokenRole[] = ['judge', 'narrator', 'player', 'spectator'];

const COLUMNS: Column<Token>[] = [
  ['id', ({ id }) => id],
  ['role', ({ role }) => role],
  ['name', ({ name }) => name],
  ['characters', ({ characters }) => characters],
  ['labels', ({ labels }) => Object.entries(labels).map(([name, value]) => `${name}:${value}`)],
  ['expires', ({ expiresAt }) => expiresAt],
];

const AS_LISTED = 'as "leyline tokens" lists it';

interface Settings extends Keyed {
  readonly characters?: string[];
  readonly expires?: string;
  readonly label?: string[];
}

function oneMoreLabel(text: string, earlier: readonly string[] = []): string[] {
  if (!text.includes(':')) throw new InvalidArgumentError('Write it as name:value.');
  return [...earlier, text];
}

function withSettings(command: Command): Command {
  return command
    .option('-c, --characters <ids>', 'those that a player plays, with commas between', several)
    .option('--expires <when>', 'such as 2030-01-31T18:00:00Z, or "never"')
    .option('--label <name:value>', 'one of all its labels; repeat it for more', oneMoreLabel)
    .addOption(keyOption());
}

function fieldsOf({ characters, expires, label }: Settings): Omit<TokenChanges, 'name'> {
  const parted = (text: string) =>
    [text.slice(0, text.indexOf(':')), text.slice(text.indexOf(':') + 1)] as const;
  return {
    characters,
    expiresAt: expires === 'never' ? null : expires,
    labels: label && Object.fromEntries(label.map(parted)),
  };
}

export function addTokens(program: Command, context: Context): void {
  const { terminal } = context;
  const tokens = program
    .command('tokens')
    .description('list, create, change, rotate and revoke a world’s tokens');

  tokens
    .command('list', { isDefault: true })
    .description('list the tokens, without their secrets')
    .option('--label <name:value>', 'only those that have it; repeat it for more', oneMoreLabel)
    .option('--revoked', 'the revoked ones instead')
    .action(async (search: { label?: string[]; revoked?: boolean }) => {
      const { world } = await context.openWorld();
      const pages = pagesOf(world.tokens.list({ ...search, limit: LARGEST_PAGE }));
      await terminal.list(pages, () => COLUMNS, `${world.id} has no tokens.`);
    });

  withSettings(tokens.command('create'))
    .description('issue a token, and print its secret this once')
    .addArgument(new Argument('<role>', 'what it may do').choices(ROLES))
    .argument('<name>', 'whose it is')
    .addHelpText('after', examples('tokens create player Ann --characters baldur,pell > ann.token'))
    .action(async (role: TokenRole, name: string, settings: Settings) => {
      const { world } = await context.openWorld();
      const { idempotencyKey } = settings;
      const issued = await world.tokens.issue({ role, name, ...fieldsOf(settings) }, { idempotencyKey });
      terminal.note(`Issued the ${role} token ${issued.id}. Its secret is shown only now:`);
      await terminal.show(issued, () => [issued.token]);
    });

  tokens
    .command('show')
    .description('show a token, without its secret')
    .argument('<id>', AS_LISTED, identifier)
    .action(async (id: string) => {
      const token = await (await context.openWorld()).world.tokens.get(id);
      await terminal.show(token, () => sheet(token));
    });

  withSettings(tokens.command('update'))
    .description('change a token at once; what is left out stays')
    .argument('<id>', AS_LISTED, identifier)
    .option('--name <name>', 'whose it is')
    .action(async (id: string, settings: Settings & { name?: string }) => {
      const { world } = await context.openWorld();
      const { name, idempotencyKey } = settings;
      const token = await world.tokens.update(id, { name, ...fieldsOf(settings) }, { idempotencyKey });
      await terminal.show(token, () => sheet(token));
    });

  tokens
    .command('rotate')
    .description('end a token’s secret, and print a new one this once')
    .argument('<id>', AS_LISTED, identifier)
    .addOption(keyOption())
    .action(async (id: string, keyed: Keyed) => {
      const rotated = await (await context.openWorld()).world.tokens.rotate(id, keyed);
      terminal.note(`Rotated ${id}. Its new secret is shown only now:`);
      await terminal.show(rotated, () => [rotated.token]);
    });

  tokens
    .command('erase')
    .description('revoke a token if need be, and erase its name and labels')
    .argument('<id>', AS_LISTED, identifier)
    .action(async (id: string) => {
      const token = await (await context.openWorld()).world.tokens.erase(id);
      await terminal.show(token, () => [`Erased ${id}.`]);
    });

  tokens
    .command('revoke')
    .description('end a token at once')
    .argument('<id>', AS_LISTED, identifier)
    .addOption(keyOption())
    .action(async (id: string, keyed: Keyed) => {
      await (await context.openWorld()).world.tokens.revoke(id, keyed);
      await terminal.show({ id, revoked: true }, () => [`Revoked ${id}.`]);
    });

  program
    .command('whoami')
    .description('show the role, world and characters of the token in use')
    .action(async () => {
      const caller = await context.leyline.caller();
      await terminal.show(caller, () => sheet(caller));
    });
}
