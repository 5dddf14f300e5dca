import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { connectionSettings, QuietClient } from './connection.js';

const CHANNEL = 'leyline';
const PAUSE_MS = 5;
const RECONNECT_MS = 500;
const PING_MS = 5000;

/**
 * Something changed in a world: its log grew, its read model moved or needs work, or a token may have lost rights.
 * A world is named by its id, but in `deleted` by its key, as the id may have passed on.
 */
export type Signal = 'appended' | 'projected' | 'reproject' | 'revoked' | 'deleted' | 'webhooks';

/**
 * Wakes whoever waits on a world, in this process and in others. A signal can be lost, so every listener
 * polls as well. It is sent after the commit: inside one, NOTIFY would make all worlds' commits take turns.
 */
export class Signals {
  private readonly local = new EventEmitter().setMaxListeners(0);
  private readonly unsent = new Set<string>();
  private readonly closing = new AbortController();
  private readonly connected: Promise<void> | undefined;
  private client: pg.Client | undefined;
  private sending = false;

  /** Without a URL, signals stay in this process. */
  constructor(
    url?: string,
    private readonly pingMs = PING_MS,
  ) {
    this.connected = url === undefined ? undefined : this.stayConnected(url);
  }

  send(signal: Signal, world: string): void {
    this.deliver(signal, world);
    if (!this.client) return;
    this.unsent.add(`${signal} ${world}`);
    void this.flush();
  }

  /** Returns the function that stops listening. */
  listen(signal: Signal, listener: (world: string) => void): () => void {
    this.local.on(signal, listener);
    return () => this.local.off(signal, listener);
  }

  /** Resolves on a world's next signal, or after a time without one. */
  next(signal: Signal, world: string, withinMs: number): Promise<void> {
    return new Promise((resolve) => {
      const name = `${signal} ${world}`;
      const wake = () => {
        clearTimeout(timer);
        this.local.off(name, wake);
        resolve();
      };
      const timer = setTimeout(wake, withinMs);
      this.local.on(name, wake);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.connected;
  }

  private deliver(signal: string, world: string): void {
    this.local.emit(signal, world);
    this.local.emit(`${signal} ${world}`);
  }

  /** One statement at a time, even if there is nothing to say. A connection that fails one is given up. */
  private async flush(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    do {
      const { client } = this;
      const payloads = [...this.unsent];
      this.unsent.clear();
      const notify = 'SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload';
      await client?.query(notify, [CHANNEL, payloads]).catch(() => client.connection.stream.destroy());
      await sleep(PAUSE_MS);
    } while (this.unsent.size > 0);
    this.sending = false;
  }

  /** A connection that only listens would never find out that the other end has gone without a word. */
  private async whileAlive(client: pg.Client): Promise<void> {
    const pinging = setInterval(() => void this.flush(), this.pingMs);
    try {
      await once(client, 'end', { signal: this.closing.signal });
    } finally {
      clearInterval(pinging);
    }
  }

  private async stayConnected(url: string): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      const settings = { ...connectionSettings('leyline signals'), query_timeout: this.pingMs };
      const client = new QuietClient({ ...settings, connectionString: url });
      try {
        await client.connect();
        const [own] = (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows;
        client.on('notification', ({ processId, payload = '' }) => {
          const [name, world] = payload.split(' ');
          if (processId !== own?.pid && name && world && name !== 'error') this.deliver(name, world);
        });
        await client.query(`LISTEN ${CHANNEL}`);
        this.client = client;
        await this.whileAlive(client);
      } catch {
        // Listeners poll until the connection is back.
      }
      this.client = undefined;
      await client.end();
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}
