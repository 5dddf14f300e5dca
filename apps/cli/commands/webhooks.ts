import type { NewWebhook, Webhook } from '@leyline/client';
import { Option, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples, identifier, several, whole } from '../input/arguments.js';
import { pagesOf } from '../input/paging.js';
import type { Column } from '../output/table.js';
import { keyOption, type Keyed } from '../sending.js';

const COLUMNS: Column<Webhook>[] = [
  ['id', ({ id }) => id],
  // The path of a Discord webhook is its secret.
  ['host', ({ url }) => new URL(url).host],
  ['format', ({ format }) => format],
  ['view', ({ as }) => as],
  ['position', ({ position }) => position],
  ['state', ({ state }) => state],
  ['last failure', ({ lastFailure }) => lastFailure && `${lastFailure.at} ${lastFailure.detail}`],
];

const AS_LISTED = 'as "leyline webhooks" lists it';

type Settings = Keyed & Pick<NewWebhook, 'types' | 'format' | 'after'> & { readonly view?: string };

export function addWebhooks(program: Command, context: Context): void {
  const { terminal } = context;
  const webhooks = program
    .command('webhooks')
    .description('list, create, retry and delete a world’s webhooks');

  webhooks
    .command('list', { isDefault: true })
    .description('list the webhooks, with how far each has come')
    .action(async () => {
      const { world } = await context.openWorld();
      await terminal.list(pagesOf(world.webhooks.list()), () => COLUMNS, `${world.id} has no webhooks.`);
    });

  webhooks
    .command('create')
    .description('send the world’s events to a URL, and print the signing secret this once')
    .argument('<url>')
    .addOption(new Option('--format <format>', 'default: cloudevents').choices(['cloudevents', 'discord']))
    .option('--types <types>', 'only these events, with commas between', several)
    .option('--view <whose>', 'spectator by default, judge, or a token’s id', identifier)
    .option('--after <position>', 'begin there, and not at the present', whole(0, Number.MAX_SAFE_INTEGER))
    .addOption(keyOption())
    .addHelpText(
      'after',
      examples('webhooks create https://game.example/leyline --view judge > webhook.secret'),
    )
    .action(async (url: string, { idempotencyKey, view, ...settings }: Settings) => {
      const { world } = await context.openWorld();
      const made = await world.webhooks.create({ url, as: view, ...settings }, { idempotencyKey });
      terminal.note(`Created the webhook ${made.id}. Its secret is shown only now:`);
      await terminal.show(made, () => [made.secret]);
    });

  webhooks
    .command('retry')
    .description('try a webhook now, from where it stopped')
    .argument('<id>', AS_LISTED, identifier)
    .action(async (id: string) => {
      const webhook = await (await context.openWorld()).world.webhooks.retry(id);
      await terminal.show(webhook, () => [`${id} goes on after position ${webhook.position}.`]);
    });

  webhooks
    .command('delete')
    .description('send nothing more to a webhook')
    .argument('<id>', AS_LISTED, identifier)
    .action(async (id: string) => {
      await (await context.openWorld()).world.webhooks.delete(id);
      await terminal.show({ id, deleted: true }, () => [`Deleted ${id}.`]);
    });
}
