import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export const OPERATOR_KEY = 'the-operator-key-of-the-tests';

export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
  /** Parsed, if it is JSON. */
  readonly body: any;
}

export interface Asking {
  /** Sent as JSON, unless it is text or bytes. */
  readonly body?: unknown;
  readonly headers?: Record<string, string>;
}

function succeeded({ status, text, body }: Answer): any {
  if (status >= 300) throw new Error(`Answered ${status}: ${text}`);
  return body ?? text;
}

/** Leyline over plain HTTP, as one caller. It shares no code with the server or the typed client. */
export class Api {
  constructor(
    readonly url: string,
    readonly secret: string | null = OPERATOR_KEY,
  ) {}

  async request(method: string, path: string, { body, headers }: Asking = {}): Promise<Answer> {
    const response = await fetch(this.url + path, {
      method,
      headers: { ...(this.secret && { authorization: `Bearer ${this.secret}` }), ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /\bjson\b/.test(response.headers.get('content-type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  /** Creates a world: an eldritch one with a fresh id, unless `choices` says otherwise. */
  async createWorld(choices: object = {}): Promise<World> {
    const body = {
      id: `w-${randomBytes(4).toString('hex')}`,
      ruleset: 'eldritch',
      seed: 'tests',
      ...choices,
    };
    return this.world(succeeded(await this.request('POST', '/v1/worlds', { body })).id);
  }

  world(id: string): World {
    return new World(this, id);
  }
}

/** One world, as one caller. Paths are relative to it. */
export class World {
  constructor(
    readonly api: Api,
    readonly id: string,
    readonly tokenId?: string,
  ) {}

  request(method: string, path: string, asking?: Asking): Promise<Answer> {
    return this.api.request(method, `/v1/worlds/${this.id}${path}`, asking);
  }

  attempt(command: string, body: unknown = {}, headers?: Record<string, string>): Promise<Answer> {
    return this.request('POST', `/commands/${command}`, { body, headers });
  }

  /** Sends a command that must be accepted, and gives the reply. */
  async send(command: string, body: unknown = {}, headers?: Record<string, string>): Promise<any> {
    return this.resultOf(await this.attempt(command, body, headers));
  }

  async get(path = ''): Promise<any> {
    return succeeded(await this.request('GET', path));
  }

  async post(path: string, body?: unknown, headers?: Record<string, string>): Promise<any> {
    return this.resultOf(await this.request('POST', path, { body, headers }));
  }

  /** On a busy machine, any long work can become a job. */
  private async resultOf(answer: Answer): Promise<any> {
    const reply = succeeded(answer);
    if (answer.status !== 202 || (reply.job?.kind ?? 'advance') === 'advance') return reply;
    for (;;) {
      const { state, result, problem } = await this.get(`/jobs/${reply.job.id}`);
      if (state === 'done') return result;
      if (state === 'failed') throw new Error(`Answered ${problem.status}: ${JSON.stringify(problem)}`);
      await sleep(100);
    }
  }

  async patch(path: string, body: unknown, headers?: Record<string, string>): Promise<any> {
    return succeeded(await this.request('PATCH', path, { body, headers }));
  }

  async delete(headers?: Record<string, string>): Promise<void> {
    succeeded(await this.request('DELETE', `?confirm=${this.id}`, { headers }));
  }

  /** The same caller, at another instance. */
  at({ url }: Api): World {
    return new World(new Api(url, this.api.secret), this.id, this.tokenId);
  }

  /** Reads once the read model has reached the end of the log. */
  async read(path: string): Promise<any> {
    const { position } = await this.get();
    return this.get(`${path}${path.includes('?') ? '&' : '?'}minPosition=${position}`);
  }

  /** The whole log as this caller may see it, or all that passes a filter. */
  async events(filter = '', limit = 1000): Promise<any[]> {
    const events = [];
    for (let after = 0; after !== null;) {
      const page = await this.get(`/history/events?limit=${limit}&after=${after}&${filter}`);
      events.push(...page.items);
      after = page.next;
    }
    return events;
  }

  /** The same world, with a new token. */
  async as(role: 'judge' | 'narrator' | 'player' | 'spectator', ...characters: string[]): Promise<World> {
    const { id, token } = await this.post('/tokens', { role, name: role, characters });
    return new World(new Api(this.api.url, token), this.id, id);
  }
}
