import { Listing, type Paging } from './listing.js';
import { segment, writing, type Abortable, type Transport, type WriteOptions } from './transport.js';

export interface NewWebhook {
  readonly url: string;
  /** By default, all. */
  readonly types?: readonly string[];
  /** Whose view is sent: `spectator` by default, `judge`, or a token's id. */
  readonly as?: string;
  readonly format?: 'cloudevents' | 'discord';
  /** The position after which it begins. By default, the present. */
  readonly after?: number;
}

export interface Webhook extends Required<Pick<NewWebhook, 'url' | 'as' | 'format'>> {
  readonly id: string;
  readonly types: readonly string[] | null;
  readonly createdAt: string;
  /** All up to here has been delivered. */
  readonly position: number;
  readonly state: 'active' | 'failing' | 'stopped';
  readonly lastFailure: {
    readonly at: string;
    readonly status: number | null;
    readonly detail: string;
  } | null;
  readonly nextAttemptAt: string | null;
}

export class Webhooks {
  constructor(private readonly transport: Transport) {}

  /** The `secret` is only in this reply. */
  create(webhook: NewWebhook, options?: WriteOptions): Promise<Webhook & { readonly secret: string }> {
    return this.transport.json('', { ...writing(options), json: webhook });
  }

  list(paging: Paging = {}): Listing<Webhook> {
    return new Listing(this.transport, '', paging);
  }

  get(id: string, { signal }: Abortable = {}): Promise<Webhook> {
    return this.transport.json(`/${segment(id)}`, { signal });
  }

  /** Tries it now, from where it stopped. */
  retry(id: string, options?: WriteOptions): Promise<Webhook> {
    return this.transport.json(`/${segment(id)}/retry`, writing(options));
  }

  async delete(id: string, options?: WriteOptions): Promise<void> {
    await this.transport.text(`/${segment(id)}`, { ...writing(options), method: 'DELETE' });
  }
}
