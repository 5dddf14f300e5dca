import { Duplex } from 'node:stream';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import type pg from 'pg';
import { PLANNER_SETTINGS, QuietClient, typeParsers } from '../database/connection.js';
import type { WireReply } from './messages.js';

/** As much of a socket as `pg` uses. It corks while it writes a statement, so each goes in one message. */
class PortSocket extends Duplex {
  private readonly port: MessagePort;

  constructor(listener: MessagePort) {
    super();
    const { port1, port2 } = new MessageChannel();
    listener.postMessage(port2, [port2]);
    this.port = port1
      .on('message', (reply: WireReply) => {
        if (typeof reply === 'string') this.destroy(new Error(reply));
        else this.push(Buffer.from(reply.buffer, reply.byteOffset, reply.length));
      })
      .once('close', () => this.destroy());
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): void {
    // A port has none.
  }

  ref(): void {
    this.port.ref();
  }

  override _read(): void {
    // Replies come unasked.
  }

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    this.port.postMessage(Buffer.concat(chunks.map(({ chunk }) => chunk)));
    done();
  }

  override _final(done: () => void): void {
    this.port.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.port.close();
    done(error);
  }
}

/** Settings that make a `pg` pool reach the embedded database. That is one session, so a second client would only wait. */
export function embeddedPool(listener: MessagePort): object {
  return {
    Client: QuietClient,
    stream: () => new PortSocket(listener),
    ssl: false,
    types: typeParsers(),
    max: 1,
    idleTimeoutMillis: 0,
    onConnect: (client: pg.ClientBase) => client.query(PLANNER_SETTINGS),
  };
}
