import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyReplyFromResponse } from '@fastify/reply-from';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Dispatcher } from 'undici';
import type { Instance } from './instance.js';

/** One request on its way through the gateway, and the answer on its way back. */
export class Exchange {
  /** Whether an app may have acted on a request that changes something. */
  mayHaveArrived = false;
  /** What `reply.from` gets in place of the path. It refuses some that the apps take, such as a name with a backslash. */
  readonly key: string;
  private readonly body: unknown;
  private readonly ended: Promise<void>;
  private readonly abandoned = new AbortController();
  private instance: Instance | undefined;
  private isFeed = false;
  private windingDown = false;

  constructor(
    private readonly request: FastifyRequest,
    private readonly reply: FastifyReply,
    private readonly streamsBody: boolean,
  ) {
    this.key = `/${request.id}`;
    this.body = request.body;
    this.ended = finished(reply.raw).then(
      () => {
        if (this.windingDown) request.raw.socket.end();
      },
      () => this.abandoned.abort(),
    );
  }

  /** Resolves once the answer has been passed back or the client has left; to false if the instance gave none. */
  passTo(instance: Instance): Promise<boolean> {
    const { request, reply } = this;
    this.instance = instance;
    if (request.method !== 'GET' && request.method !== 'HEAD') request.body = Readable.from(this.upload());
    return new Promise((resolve) => {
      void this.ended.then(() => resolve(true));
      reply.from(this.key, {
        getUpstream: () => instance.url,
        queryString: () => '',
        rewriteRequestHeaders: (_, headers) => ({
          ...headers,
          'content-length': request.headers['content-length'],
          expect: undefined,
          'proxy-authorization': undefined,
          'x-forwarded-for': request.ip,
          'x-forwarded-host': request.host,
          'x-forwarded-proto': request.protocol,
        }),
        onResponse: (_request, _reply, answer) => this.passBack(answer),
        onError: () => resolve(this.abandoned.signal.aborted),
      });
    });
  }

  /** Sends what `reply.from` has made. By itself it would leave the app at work for a client who has gone. */
  send(options: Dispatcher.RequestOptions): Promise<Dispatcher.ResponseData> | undefined {
    return this.instance?.request({ ...options, path: this.request.url, signal: this.abandoned.signal });
  }

  /** An app may answer before it has read the whole upload. The client can only hear that once it has sent it. */
  discardUpload(): void {
    this.request.raw.unpipe().resume();
  }

  /** The gateway is stopping. A feed would never end by itself, and its client resumes it elsewhere. */
  windDown(): void {
    this.windingDown = true;
    if (this.isFeed) this.abandoned.abort();
  }

  /** Nothing is read until there is a connection to write it to, so an instance that is down uses none of it up. */
  private async *upload(): AsyncGenerator {
    this.mayHaveArrived = true;
    if (this.streamsBody) yield* this.request.raw.pipe(new PassThrough());
    else if (this.body !== undefined) yield this.body;
  }

  private passBack({ headers, stream }: FastifyReplyFromResponse): void {
    const { raw } = this.reply;
    // A quiet feed has nothing but its headers to say that it is open.
    if (headers['content-length'] === undefined) raw.once('pipe', () => raw.flushHeaders());
    // With the headers out, Fastify hangs up too. Otherwise it would answer 500 for what the app may have done.
    stream.once('error', () => raw.flushHeaders());
    // Hanging up on an upload that was answered early could lose the answer.
    this.reply.removeHeader('connection').send(stream);
    this.isFeed = String(headers['content-type']).startsWith('text/event-stream');
    if (this.windingDown) this.windDown();
  }
}
