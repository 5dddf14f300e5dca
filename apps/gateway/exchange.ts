import type { IncomingHttpHeaders } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Dispatcher } from 'undici';
import type { Instance } from './instance.js';

/** These speak of one connection (RFC 9110, 7.6.1), or have been dealt with by the gateway. */
const NOT_PASSED_ON = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|host)$/;

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const named = String(headers.connection).toLowerCase().split(/ *, */);
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name) && !named.includes(name)),
  );
}

/** One request on its way through the gateway, and the answer on its way back. */
export class Exchange {
  /** Whether an app may have acted on a request that changes something. */
  mayHaveArrived = false;
  private readonly abandoned = new AbortController();
  private isFeed = false;
  private windingDown = false;

  constructor(
    private readonly request: FastifyRequest,
    private readonly reply: FastifyReply,
    private readonly streamsBody: boolean,
  ) {
    const { raw } = reply;
    raw.once('close', () => raw.writableFinished || this.abandoned.abort());
  }

  /** Resolves once the answer has been passed back or the client has left; to false if the instance gave none. */
  async passTo(instance: Instance): Promise<boolean> {
    const { method, url, headers, ip, host, protocol } = this.request;
    const { signal } = this.abandoned;
    const origin = { 'x-forwarded-for': ip, 'x-forwarded-host': host, 'x-forwarded-proto': protocol };
    const isRead = method === 'GET' || method === 'HEAD';
    let answer: Dispatcher.ResponseData;
    try {
      answer = await instance.request({
        method,
        path: url,
        headers: { ...endToEnd(headers), ...origin, ...(isRead && { 'content-length': undefined }) },
        body: isRead ? null : Readable.from(this.upload()),
        signal,
      });
    } catch {
      return signal.aborted;
    }
    await this.passBack(answer);
    return true;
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
    const { body, raw } = this.request;
    if (this.streamsBody) yield* raw.pipe(new PassThrough());
    else if (body !== undefined) yield body;
  }

  private async passBack({ statusCode, headers, body }: Dispatcher.ResponseData): Promise<void> {
    const { raw } = this.reply.headers(endToEnd(headers)).hijack();
    for (const [name, value] of Object.entries(this.reply.getHeaders())) raw.setHeader(name, value ?? '');
    raw.writeHead(statusCode);
    // A quiet feed has nothing but its headers to say that it is open.
    if (headers['content-length'] === undefined) raw.flushHeaders();
    this.isFeed = String(headers['content-type']).startsWith('text/event-stream');
    if (this.windingDown) this.windDown();
    // If either side breaks off, so does the other: an export that is cut short must not look whole.
    await pipeline(body, raw).catch(() => undefined);
    if (this.windingDown) this.request.raw.socket.end();
  }
}
