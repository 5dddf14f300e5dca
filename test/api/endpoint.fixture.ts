import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually } from '../services/index.js';

export interface Received {
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly text: string;
  readonly body: any;
  readonly at: number;
}

type Answering = (response: ServerResponse, received: Received) => void;

export const accepting: Answering = (response) => response.writeHead(204).end();

/** A server on loopback that takes webhooks. */
export class Endpoint {
  readonly received: Received[] = [];
  answer = accepting;
  mostAtOnce = 0;
  private open = 0;

  private readonly server = createServer(async (request, response) => {
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.open);
    response.once('close', () => this.open--);
    const body = await text(request);
    const headers = request.headers as Record<string, string>;
    const received = { url: request.url!, headers, text: body, body: JSON.parse(body), at: Date.now() };
    this.received.push(received);
    this.answer(response, received);
  });

  static async start(): Promise<Endpoint> {
    const endpoint = new Endpoint();
    await once(endpoint.server.listen(0, '127.0.0.1'), 'listening');
    return endpoint;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/hook`;
  }

  async hears(count: number): Promise<Received[]> {
    await eventually(() => this.received.length >= count);
    return this.received;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
