import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const CHANNEL = 'leyline';
const PAUSE_MS = 5;
const RECONNECT_MS = 500;

/** Something changed in a world: its log grew, its read model moved or needs work, or a token was revoked. */
export type Signal = 'appended' | 'projected' | 'reproject' | 'revoked';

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
  constructor(url?: string) {
    this.connected = url === undefined ? undefined : this.stayConnected(url);
  }

  send(signal: Signal, world: string): void {
    this.deliver(signal, world);
    if (!this.client) return;
    this.unsent.add(`${signal} ${world}`);
    if (!this.sending) void this.flush(this.client);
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

  private async flush(client: pg.Client): Promise<void> {
    this.sending = true;
    while (this.unsent.size > 0) {
      const payloads = [...this.unsent];
      this.unsent.clear();
      const notify = 'SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload';
      await client.query(notify, [CHANNEL, payloads]).catch(() => undefined);
      await sleep(PAUSE_MS);
    }
    this.sending = false;
  }

  private async stayConnected(url: string): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      const client = new pg.Client({
        connectionString: url,
        keepAlive: true,
        connectionTimeoutMillis: 5000,
        fallback_application_name: 'leyline signals',
      });
      client.on('error', () => undefined);
      try {
        await client.connect();
        const [own] = (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows;
        client.on('notification', ({ processId, payload = '' }) => {
          const [name, world] = payload.split(' ');
          if (processId !== own?.pid && name && world && name !== 'error') this.deliver(name, world);
        });
        await client.query(`LISTEN ${CHANNEL}`);
        this.client = client;
        await once(client, 'end', { signal });
      } catch {
        // Listeners poll until the connection is back.
      }
      this.client = undefined;
      await client.end();
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}
