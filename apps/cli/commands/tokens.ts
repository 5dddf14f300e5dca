import type { Token, TokenRole } from '@leyline/client';
import { Argument, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples, identifier, several } from '../input/arguments.js';
import { LARGEST_PAGE, pagesOf } from '../input/paging.js';
import { sheet } from '../output/sheet.js';
import type { Column } from '../output/table.js';
import { keyOption, type Keyed } from '../sending.js';

const ROLES: readonly TokenRole[] = ['judge', 'player', 'spectator'];

const COLUMNS: Column<Token>[] = [
  ['id', ({ id }) => id],
  ['role', ({ role }) => role],
  ['name', ({ name }) => name],
  ['characters', ({ characters }) => characters],
];

export function addTokens(program: Command, context: Context): void {
  const { terminal } = context;
  const tokens = program.command('tokens').description('list, create and revoke a world’s tokens');

  tokens
    .command('list', { isDefault: true })
    .description('list the tokens, without their secrets')
    .action(async () => {
      const { world } = await context.openWorld();
      const pages = pagesOf(world.tokens.list({ limit: LARGEST_PAGE }));
      await terminal.list(pages, () => COLUMNS, `${world.id} has no tokens.`);
    });

  tokens
    .command('create')
    .description('issue a token, and print its secret this once')
    .addArgument(new Argument('<role>', 'what it may do').choices(ROLES))
    .argument('<name>', 'whose it is')
    .option('-c, --characters <ids>', 'those that a player plays, with commas between', several)
    .addOption(keyOption())
    .addHelpText('after', examples('tokens create player Ann --characters baldur,pell > ann.token'))
    .action(
      async (role: TokenRole, name: string, { characters, ...keyed }: Keyed & { characters?: string[] }) => {
        const { world } = await context.openWorld();
        const issued = await world.tokens.issue({ role, name, characters }, keyed);
        terminal.note(`Issued the ${role} token ${issued.id}. Its secret is shown only now:`);
        await terminal.show(issued, () => [issued.token]);
      },
    );

  tokens
    .command('revoke')
    .description('end a token at once')
    .argument('<id>', 'as "leyline tokens" lists it', identifier)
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
