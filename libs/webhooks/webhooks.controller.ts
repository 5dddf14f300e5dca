import { checkEventTypes } from '@leyline/history';
import { invalidField, quote, readStorable, schemaOf } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  Grants,
  Keyed,
  KeyHeader,
  Page,
  pageOf,
  PageQuery,
  Route,
  type Admission,
  type KeyedRequest,
} from '@leyline/platform';
import { Body, Controller, Param, Query } from '@nestjs/common';
import { sendingRights } from './readers.js';
import { Sender } from './sender.js';
import { NewWebhook, WebhookView, WebhookWithSecret } from './webhook.js';
import { Webhooks } from './webhooks.js';

const PATH = '/v1/worlds/:world/webhooks';
const FOR_JUDGES = { tag: 'Webhooks', allow: 'judge' } as const;

@Controller()
export class WebhooksController {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly sender: Sender,
    private readonly grants: Grants,
  ) {}

  @Route('POST', PATH, {
    ...FOR_JUDGES,
    summary: 'Have the world’s events sent to a URL. Only this reply has the secret that signs them.',
    headers: KeyHeader,
    body: schemaOf(NewWebhook),
    answers: { 201: WebhookWithSecret },
  })
  add(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WebhookWithSecret> {
    const { world, caller } = admission;
    const webhook = accepted(readStorable(NewWebhook, json));
    const { url, types = [], as } = webhook;
    return this.webhooks.add(admission, webhook, keyed, async () => {
      accepted(checkEventTypes('types', types, world.setup.ruleset));
      if (
        'lacks' in (await sendingRights({ id: '', as, owner: caller.id, worldKey: world.key }, this.grants))
      )
        accepted(
          invalidField('as', `must be spectator, judge or a token in force, and ${quote(as)} is none`),
        );
      const fault = await this.sender.faultIn(new URL(url));
      if (fault !== undefined) accepted(invalidField('url', fault));
    });
  }

  @Route('GET', PATH, {
    ...FOR_JUDGES,
    summary: 'List the webhooks, each with how far it has come and its last failure',
    query: PageQuery,
    answers: { 200: Page(WebhookView) },
  })
  async list(
    @Admitted() { world }: Admission,
    @Query() { after = '', limit }: PageQuery,
  ): Promise<Page<WebhookView>> {
    return pageOf(await this.webhooks.list(world, after, limit + 1), limit, ({ id }) => id);
  }

  @Route('GET', `${PATH}/:id`, { ...FOR_JUDGES, summary: 'Read a webhook', answers: { 200: WebhookView } })
  read(@Admitted() { world }: Admission, @Param('id') id: string): Promise<WebhookView> {
    return this.webhooks.read(world, id);
  }

  @Route('POST', `${PATH}/:id/retry`, {
    ...FOR_JUDGES,
    summary: 'Try a webhook now, from where it stopped. It becomes the caller’s.',
    headers: KeyHeader,
    answers: { 200: WebhookView },
  })
  retry(
    @Admitted() admission: Admission,
    @Param('id') id: string,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WebhookView> {
    return this.webhooks.retry(admission, id, keyed);
  }

  @Route('DELETE', `${PATH}/:id`, {
    ...FOR_JUDGES,
    summary: 'Delete a webhook',
    headers: KeyHeader,
    answers: { 204: null },
  })
  remove(
    @Admitted() { world }: Admission,
    @Param('id') id: string,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<void> {
    return this.webhooks.remove(world, id, keyed);
  }
}
