import { isPassing, isRefusal, Refusal, Unreachable, type Problem } from './errors.js';
import { backoff, pause } from './waiting.js';

export interface Connection {
  /** Such as `http://127.0.0.1:3000`. */
  readonly url: string;
  /** A token, or the operator key. */
  readonly token?: string;
  /** How often a request is tried again after a passing failure: by default 8, over about 12 seconds. */
  readonly retries?: number;
  /** How long one try may take, in milliseconds: by default 30,000. Work on a whole world has no limit. */
  readonly timeout?: number;
  /** Whether commands that are sent at the same time share a request. By default they do. */
  readonly gather?: boolean;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface Abortable {
  readonly signal?: AbortSignal;
}

export interface WriteOptions extends Abortable {
  /** By default, a random one. Give your own to make the call safe across restarts of your program. */
  readonly idempotencyKey?: string;
}

/** A stream can be sent only once. A function that opens one is called again for each try. */
export type Upload =
  string | Blob | Uint8Array<ArrayBuffer> | ReadableStream<Uint8Array> | (() => ReadableStream<Uint8Array>);

/** Any call may be sent twice, so one that writes is made with `writing`. */
export interface Call extends Abortable {
  readonly method?: 'POST' | 'PATCH' | 'DELETE';
  readonly query?: object;
  readonly json?: object;
  readonly upload?: { readonly type: string; readonly content: Upload };
  readonly idempotencyKey?: string;
  /** It takes as long as the world is large. */
  readonly slow?: boolean;
  readonly retries?: number;
}

export interface WithHeaders<Body> {
  readonly body: Body;
  readonly headers: Headers;
}

const HEADER_TEXT = /^[\x21-\x7e]+( +[\x21-\x7e]+)*$/;

/** The runtime's own complaint would quote the value, which may be a secret. */
export function checkHeader(name: string, value: string): void {
  if (!HEADER_TEXT.test(value)) throw new TypeError(`${name} must be visible ASCII text.`);
}

/** One part of a path. A URL would resolve these three away, and so reach another route. */
export function segment(text: string): string {
  if (['', '.', '..'].includes(text)) throw new TypeError(`${JSON.stringify(text)} is not an id or a name.`);
  return encodeURIComponent(text);
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** An option that was ignored, such as a misspelt `dryRun`, would let a call write when it should not. */
export function writing({ idempotencyKey = randomKey(), signal, ...others }: WriteOptions = {}): Call {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new TypeError(`${JSON.stringify(unknown)} is not an option of this call.`);
  return { method: 'POST', idempotencyKey, signal };
}

export function parse<Answer>(response: Response): Promise<Answer> {
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- the one place where the server's word is taken
  return response.json() as Promise<Answer>;
}

/** Requests under one path, as one caller, with retries. */
export class Transport {
  constructor(
    private readonly connection: Connection,
    private readonly prefix = '',
    private readonly actAs?: string,
  ) {}

  /** The same for two of one connection that reach the same thing with the same rights. */
  get key(): string {
    return JSON.stringify([this.prefix, this.actAs]);
  }

  get url(): string {
    return this.connection.url;
  }

  get gathers(): boolean {
    return this.connection.gather ?? true;
  }

  under(path: string): Transport {
    return new Transport(this.connection, this.prefix + path, this.actAs);
  }

  actingAs(tokenId: string): Transport {
    return new Transport(this.connection, this.prefix, tokenId);
  }

  json<Answer>(path: string, call: Call = {}): Promise<Answer> {
    return this.request(path, call, parse<Answer>);
  }

  jsonWithHeaders<Answer>(path: string, call: Call = {}): Promise<WithHeaders<Answer>> {
    return this.request(path, call, async (response) => ({
      body: await parse<Answer>(response),
      headers: response.headers,
    }));
  }

  text(path: string, call: Call = {}): Promise<string> {
    return this.request(path, { ...call, slow: true }, (response) => response.text());
  }

  /** The response as soon as it begins. */
  open(path: string, call: Call = {}): Promise<Response> {
    return this.request(path, { ...call, slow: true }, (response) => Promise.resolve(response));
  }

  async download(path: string, { signal }: Abortable): Promise<ReadableStream<Uint8Array>> {
    const { body } = await this.open(path, { signal });
    if (!body) throw new Error('The answer came without a body.');
    // Node's fetch stops hearing the signal once its request has been collected, which a long stream outlives.
    return body.pipeThrough(new TransformStream<Uint8Array, Uint8Array>(), { signal });
  }

  /** Makes tries until one succeeds or fails for good. A try may ask for a longer wait before the next. */
  async retrying<Answer>(
    call: Call,
    attempt: (askWait: (ms: number) => void) => Promise<Answer>,
  ): Promise<Answer> {
    const { signal, upload, retries = this.connection.retries ?? 8 } = call;
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted();
      let askedWait = 0;
      try {
        return await attempt((ms) => (askedWait = ms));
      } catch (error) {
        signal?.throwIfAborted();
        const isSpent = upload?.content instanceof ReadableStream;
        if (!isPassing(error) || isSpent || failures >= retries) throw error;
      }
      await pause(Math.max(askedWait, backoff(failures)), signal);
    }
  }

  async tryOnce<Answer>(
    path: string,
    call: Call,
    read: (response: Response) => Promise<Answer>,
    askWait: (ms: number) => void,
  ): Promise<Answer> {
    const { signal, idempotencyKey } = call;
    const { url, fetch: send = fetch, timeout = 30_000 } = this.connection;
    const [address, init] = [this.address(path, call.query), this.init(call)];
    const limits = [signal, call.slow ? undefined : AbortSignal.timeout(timeout)];
    try {
      const response = await send(address, {
        ...init,
        signal: AbortSignal.any(limits.filter((each) => !!each)),
      });
      if (response.ok) return await read(response);
      askWait(Math.min(30, Number(response.headers.get('Retry-After')) || 0) * 1000);
      throw await refusalIn(response, idempotencyKey);
    } catch (thrown) {
      throw isRefusal(thrown) ? thrown : new Unreachable(url, thrown, idempotencyKey);
    }
  }

  private request<Answer>(path: string, call: Call, read: (response: Response) => Promise<Answer>) {
    return this.retrying(call, (askWait) => this.tryOnce(path, call, read, askWait));
  }

  private address(path: string, query: object = {}): string {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    return `${this.connection.url.replace(/\/+$/, '')}${this.prefix}${path}${given.length > 0 ? `?${search.toString()}` : ''}`;
  }

  private init({ method, json, upload, idempotencyKey }: Call): RequestInit & { duplex: 'half' } {
    const { token } = this.connection;
    const wanted = {
      Authorization: token === undefined ? undefined : `Bearer ${token}`,
      'Content-Type': json ? 'application/json' : upload?.type,
      'Idempotency-Key': idempotencyKey,
      'Leyline-Act-As': this.actAs,
    };
    const headers = new Headers();
    for (const [name, value] of Object.entries(wanted)) {
      if (value === undefined) continue;
      checkHeader(name, value);
      headers.set(name, value);
    }
    const content = typeof upload?.content === 'function' ? upload.content() : upload?.content;
    return { method, headers, body: json ? JSON.stringify(json) : content, duplex: 'half' };
  }
}

/** An answer that is no problem document comes from something in between, such as a proxy. */
async function refusalIn(response: Response, idempotencyKey?: string): Promise<Error> {
  if (!response.headers.get('Content-Type')?.startsWith('application/problem+json')) {
    await response.body?.cancel();
    return new Error(`something else answered ${response.status}`);
  }
  const problem = await parse<Problem>(response);
  return new Refusal(problem.code, problem, idempotencyKey);
}
