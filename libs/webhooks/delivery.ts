import { STATUS_CODES } from 'node:http';
import { Refusal } from '@leyline/kernel';
import type { Grants, Tasks, Worlds } from '@leyline/platform';
import type { DeliveryOutcome } from './leases.js';
import { FORMAT_BY_NAME, nextMessages } from './next-messages.js';
import { askedWaitMs, backoffMs } from './pacing.js';
import { sendingRights } from './readers.js';
import type { HttpAnswer, Sender } from './sender.js';
import { signatureHeaders } from './signature.js';
import type { Leased } from './webhook.js';

/** Messages are made anew after this long, so that they follow a change of rights, or an erasure. */
const TURN_MS = 1000;

export interface DeliveryServices {
  readonly worlds: Worlds;
  readonly grants: Grants;
  readonly tasks: Tasks;
  readonly sender: Sender;
  readonly count: (outcome: 'delivered' | 'failed') => void;
}

/** One turn of one webhook: its next messages in order, until one fails. */
export class Delivery {
  private position: number;
  private failures: number;

  constructor(
    private readonly webhook: Leased,
    private readonly services: DeliveryServices,
    private readonly signal: AbortSignal,
  ) {
    ({ position: this.position, failures: this.failures } = webhook);
  }

  async run(): Promise<DeliveryOutcome> {
    const { webhook, signal } = this;
    const { worlds, grants, tasks, sender, count } = this.services;
    const world = await worlds.get(webhook.worldId, webhook.worldKey);
    const { position, since, format, types } = webhook;
    // The rights are read after this, so that no event that follows a revocation is sent.
    const { position: upTo } = await world.log.head();
    const caller = await sendingRights(webhook, grants);
    if ('lacks' in caller) return this.failed(null, `The token ${caller.lacks} is revoked, or has expired.`);
    const next = await tasks.run(
      nextMessages,
      { world, caller },
      { position, upTo, since, format, types },
      { signal },
    );
    if (next instanceof Refusal) return this.failed(null, next.detail);

    const { contentType, query } = FORMAT_BY_NAME[format];
    const url = new URL(webhook.url);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const ends = performance.now() + TURN_MS;
    for (const { id, body, position: reached } of next.messages) {
      const headers = { ...signatureHeaders(webhook.secret, id, body), 'content-type': contentType };
      const answer = await sender.post(url, headers, body, signal);
      const isDelivered = typeof answer !== 'string' && answer.status >= 200 && answer.status < 300;
      count(isDelivered ? 'delivered' : 'failed');
      if (!isDelivered) return typeof answer === 'string' ? this.failed(null, answer) : this.refused(answer);
      [this.position, this.failures] = [reached, 0];
      const waitMs = askedWaitMs(answer);
      if (waitMs !== undefined || performance.now() > ends) return this.outcome(waitMs);
    }
    [this.position, this.failures] = [next.end, 0];
    return this.outcome();
  }

  /** One that this instance broke off is no fault of the endpoint's. */
  failed(status: number | null, detail: string, waitMs?: number | null): DeliveryOutcome {
    if (this.signal.aborted) return this.outcome();
    this.failures++;
    const failure = { at: new Date().toISOString(), status, detail };
    return { ...this.outcome(), failure, waitMs: waitMs === undefined ? backoffMs(this.failures) : waitMs };
  }

  private refused(answer: HttpAnswer): DeliveryOutcome {
    const { status } = answer;
    const said = `It answered ${status}${status in STATUS_CODES ? ` ${String(STATUS_CODES[status])}` : ''}`;
    if (FORMAT_BY_NAME[this.webhook.format].gone.includes(status))
      return this.failed(status, `${said}, so nothing more is sent until it is retried.`, null);
    return this.failed(
      status,
      `${said}${status < 400 ? '. Redirects are not followed' : ''}.`,
      askedWaitMs(answer),
    );
  }

  private outcome(waitMs = 0): DeliveryOutcome {
    return { position: this.position, failures: this.failures, waitMs };
  }
}
