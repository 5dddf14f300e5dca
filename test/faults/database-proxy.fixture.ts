import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

const LOOPBACK = '127.0.0.1';
/** PostgreSQL's ReadyForQuery, outside any transaction: what came before it is committed. */
const COMMITTED = Buffer.from('Z\0\0\0\x05I', 'latin1');
/** So much of a chunk is kept, to find text that straddles two. */
const OVERLAP = 64;

interface Cut {
  readonly text: string;
  readonly done: () => void;
}

/** The network between the apps and a throwaway PostgreSQL. */
export class DatabaseProxy {
  /** While set, every new connection is dropped. */
  down = false;
  /** While set, a connection is dropped when it asks for notifications. */
  deaf = false;
  private readonly clients = new Set<Socket>();
  private readonly silenced = new WeakSet<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.join(client));
  private nextCut: Cut | undefined;

  constructor(public target: number) {}

  /** Resolves to `url`, by way of this proxy. */
  async open(url: string): Promise<string> {
    await once(this.server.listen(0, LOOPBACK), 'listening');
    return Object.assign(new URL(url), { port: (this.server.address() as AddressInfo).port }).href;
  }

  async close(): Promise<void> {
    this.server.close();
    this.cutAll();
    await once(this.server, 'close');
  }

  mend(): void {
    this.down = this.deaf = false;
    this.nextCut = undefined;
  }

  /** Returns how many connections there were. */
  cutAll(): number {
    const { size } = this.clients;
    for (const client of this.clients) client.destroy();
    return size;
  }

  /** The connections that there are stay open, and carry nothing more. Returns how many. */
  silenceAll(): number {
    for (const client of this.clients) this.silenced.add(client);
    return this.clients.size;
  }

  /** Lets the next statement that holds `text` commit, and cuts its connection in place of the reply. */
  cutReplyTo(text: string): Promise<void> {
    return new Promise((done) => (this.nextCut = { text, done }));
  }

  private join(client: Socket): void {
    if (this.down) return void client.destroy();
    const database = connect({ port: this.target, host: LOOPBACK, noDelay: true });
    const end = () => {
      this.clients.delete(client);
      client.destroy();
      database.destroy();
    };
    this.clients.add(client);
    for (const socket of [client, database]) socket.on('error', end).on('close', end);

    let cut: Cut | undefined;
    let tail: Buffer = Buffer.alloc(0);
    client.on('data', (chunk) => {
      if (this.silenced.has(client)) return;
      const seen = Buffer.concat([tail, chunk]);
      tail = seen.subarray(-OVERLAP);
      if (this.deaf && seen.includes('LISTEN ')) return end();
      if (this.nextCut && seen.includes(this.nextCut.text)) [cut, this.nextCut] = [this.nextCut, undefined];
      database.write(chunk);
    });
    database.on('data', (chunk) => {
      if (this.silenced.has(client)) return;
      if (!cut || !chunk.includes(COMMITTED)) return void client.write(chunk);
      end();
      cut.done();
    });
  }
}
