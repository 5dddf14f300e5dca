import { setTimeout as sleep } from 'node:timers/promises';
import { Grants, Loop, refusalFor, Rulesets, Tasks, Worlds } from '@leyline/platform';
import { Database, Signals } from '@leyline/store';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Counter, Registry } from 'prom-client';
import { Delivery, type DeliveryServices } from './delivery.js';
import { LEASE_MS, Leases } from './leases.js';
import { Sender } from './sender.js';
import type { Leased } from './webhook.js';

const POLL_MS = 500;
/** However fast commands come, the database is asked no more often than this. */
const LEAST_PAUSE_MS = 20;
const MOST_AT_ONCE = 2000;
/** A turn ends by itself before its lease could pass to another instance. */
const HELD_MS = LEASE_MS - 1000;

interface Turn {
  readonly stopping: AbortController;
  readonly lapse: NodeJS.Timeout;
  readonly ended: Promise<void>;
}

/** Gives each webhook that is behind a turn of its own, so that a dead one holds up no other. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new Loop('Webhooks', POLL_MS, () => this.round());
  private readonly turns = new Map<string, Turn>();
  private readonly leases: Leases;
  private readonly services: DeliveryServices;
  /** Where there is none, commands wake nothing. */
  private anyExists = false;
  private renewAt = 0;

  constructor(
    private readonly rulesets: Rulesets,
    worlds: Worlds,
    grants: Grants,
    tasks: Tasks,
    sender: Sender,
    database: Database,
    signals: Signals,
    registry: Registry,
  ) {
    const requests = new Counter({
      name: 'leyline_webhook_requests_total',
      help: 'Requests sent to webhooks',
      labelNames: ['outcome'],
      registers: [registry],
    });
    this.leases = new Leases(database);
    this.services = { worlds, grants, tasks, sender, count: (outcome) => requests.inc({ outcome }) };
    signals.listen('appended', () => this.anyExists && this.loop.wake());
    signals.listen('webhooks', () => {
      [this.anyExists, this.renewAt] = [true, 0];
      this.loop.wake();
    });
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    for (const { stopping } of this.turns.values()) stopping.abort();
    await Promise.all([...this.turns.values()].map(({ ended }) => ended));
  }

  private async round(): Promise<boolean> {
    await this.renew();
    const room = MOST_AT_ONCE - this.turns.size;
    const leased = this.anyExists
      ? await this.leases.take(room, [...this.turns.keys()], this.rulesets.ids)
      : [];
    for (const webhook of leased) this.begin(webhook);
    await sleep(LEAST_PAUSE_MS);
    return false;
  }

  /** Also ends the turn of a webhook that has been deleted. */
  private async renew(): Promise<void> {
    if (performance.now() < this.renewAt) return;
    this.renewAt = performance.now() + POLL_MS;
    const turns = [...this.turns];
    const held = turns.length > 0 ? await this.leases.renew(turns.map(([id]) => id)) : undefined;
    for (const [id, { lapse, stopping }] of turns) {
      if (held?.has(id)) lapse.refresh();
      else stopping.abort();
    }
    this.anyExists = await this.leases.anyExists();
  }

  private begin(webhook: Leased): void {
    const stopping = new AbortController();
    const lapse = setTimeout(() => stopping.abort(), HELD_MS).unref();
    const delivery = new Delivery(webhook, this.services, stopping.signal);
    const ended = delivery
      .run()
      .catch((thrown: unknown) => delivery.failed(null, refusalFor(thrown).detail))
      .then((outcome) => this.leases.release(webhook.id, outcome))
      // The lease then runs out by itself, and what was sent in this turn is sent again.
      .catch(() => undefined)
      .finally(() => {
        clearTimeout(lapse);
        this.turns.delete(webhook.id);
        this.loop.wake();
      });
    this.turns.set(webhook.id, { stopping, lapse, ended });
  }
}
