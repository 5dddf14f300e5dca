import { setImmediate } from 'node:timers/promises';
import type { MessagePort } from 'node:worker_threads';
import type { WireReply } from '../messages.js';
import type { PostgresInstance } from './instance.js';
import type { Supervisor } from './supervisor.js';

/** A command is several statements in a row, and background work should not come between them. */
const QUIET_MS = 2;
/** However busy the session is, a background statement gets its turn after this long. */
const LONGEST_WAIT_MS = 25;

/** The first byte of a client's first message, which has a length where the others have a type, and of its last. */
const [STARTUP, TERMINATE] = [0, 'X'.charCodeAt(0)];
/** AuthenticationOk, and ReadyForQuery. */
const WELCOME = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I');

interface Connection {
  readonly port: MessagePort;
  readonly isBackground: boolean;
}

interface Request {
  readonly from: Connection;
  readonly at: number;
  /** Absent when the connection has closed. */
  readonly bytes?: Uint8Array;
}

/**
 * Lends PGlite's one session to many connections, a transaction at a time, as a pooler would. Prepared statements
 * belong to the session, so only the one connection that is not in the background may name any.
 */
export class SharedSession {
  private readonly connections = new Set<Connection>();
  private waiting: Request[] = [];
  private inTransaction: Connection | undefined;
  private quietFrom = 0;
  private isServing = false;
  private wakeUp: NodeJS.Timeout | undefined;

  constructor(private readonly supervisor: Supervisor) {}

  accept(port: MessagePort, isBackground: boolean): void {
    const from = { port, isBackground };
    this.connections.add(from);
    port.on('message', (bytes: Uint8Array) => {
      if (bytes[0] !== TERMINATE) this.enqueue({ from, at: performance.now(), bytes });
    });
    port.once('close', () => {
      this.connections.delete(from);
      this.waiting = this.waiting.filter((request) => request.from !== from);
      this.enqueue({ from, at: 0 });
    });
  }

  private enqueue(request: Request): void {
    this.waiting.push(request);
    void this.serve();
  }

  private async serve(): Promise<void> {
    if (this.isServing) return;
    this.isServing = true;
    clearTimeout(this.wakeUp);
    for (let request = this.take(); request; request = this.take()) {
      await this.answer(request).catch((error: unknown) => this.hangUp(error));
      if (!request.from.isBackground) this.quietFrom = performance.now() + QUIET_MS;
      // What has arrived meanwhile may go first.
      if (this.waiting.length > 0) await setImmediate();
    }
    this.isServing = false;
    if (this.waiting.length > 0 && !this.inTransaction)
      this.wakeUp = setTimeout(() => void this.serve(), QUIET_MS);
  }

  private take(): Request | undefined {
    const now = performance.now();
    const next = this.inTransaction
      ? this.waiting.find(({ from }) => from === this.inTransaction)
      : (this.waiting.find(({ from }) => !from.isBackground) ??
        this.waiting.find(({ at }) => now >= Math.min(this.quietFrom, at + LONGEST_WAIT_MS)));
    if (next) this.waiting.splice(this.waiting.indexOf(next), 1);
    return next;
  }

  private async answer({ from, bytes }: Request): Promise<void> {
    if (!bytes && this.inTransaction !== from) return;
    const instance = await this.supervisor.running();
    if (bytes) from.port.postMessage((await this.replyTo(bytes, from, instance)) satisfies WireReply);
    else await instance.run('ROLLBACK');
    this.inTransaction = instance.isInTransaction ? from : undefined;
  }

  private async replyTo(
    bytes: Uint8Array,
    from: Connection,
    instance: PostgresInstance,
  ): Promise<Uint8Array> {
    if (bytes[0] !== STARTUP) return instance.exchange(bytes);
    if (!from.isBackground) await instance.run('DEALLOCATE ALL');
    return WELCOME;
  }

  /** Connections end with their instance, so that a transaction never goes on in the next. */
  private hangUp(error: unknown): void {
    for (const { port } of this.connections) {
      port.removeAllListeners();
      port.postMessage((error instanceof Error ? error.message : String(error)) satisfies WireReply);
      port.close();
    }
    this.connections.clear();
    this.waiting = [];
    this.inTransaction = undefined;
  }
}
