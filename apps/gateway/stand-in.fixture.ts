import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { claimPort } from '../../test/services/index.js';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export function answer(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** An HTTP server in an app's place, which a test can make misbehave at a chosen moment. */
export class StandIn {
  /** The requests that were not probes. */
  readonly received: IncomingMessage[] = [];
  fault: string | undefined;
  frozen = false;
  /** By default it says who it is, and what it got. */
  handle: Handler = async (request, response) => {
    const { method, url, headers } = request;
    const body = (await buffer(request)).toString('latin1');
    answer(response, 200, { by: this.name, method, url, headers, body });
  };

  private readonly server = createServer((request, response) => {
    if (this.frozen) return;
    if (request.url === '/health/ready')
      return answer(response, this.fault ? 503 : 200, { detail: this.fault });
    this.received.push(request);
    void this.handle(request, response);
  });

  private constructor(
    readonly name: string,
    private readonly port: number,
  ) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Its port stays claimed after it stops, so nothing else answers in its place. */
  static async start(name: string): Promise<StandIn> {
    const standIn = new StandIn(name, (await claimPort()).port);
    await once(standIn.server.listen(standIn.port, '127.0.0.1'), 'listening');
    return standIn;
  }

  /** Resolves to the next request, which is then the test's to answer. */
  next(): Promise<{ request: IncomingMessage; response: ServerResponse }> {
    return new Promise((resolve) => (this.handle = (request, response) => resolve({ request, response })));
  }

  async stop(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }
}
