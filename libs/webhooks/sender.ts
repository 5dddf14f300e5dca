import { lookup } from 'node:dns/promises';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { Config, VERSION } from '@leyline/platform';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { guardOptions, isGuardError, mayReach, NOT_PUBLIC } from './address-guard.js';

const TIMEOUT_SECONDS = 15;
const LOOKUP_MS = 3000;
/** Under the 5 s after which many servers close an idle connection. */
const KEEP_ALIVE_MS = 4000;
const MOST_BYTES_READ = 16_384;

export interface HttpAnswer {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Its beginning. */
  readonly body: string;
}

async function beginningOf(response: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of response) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > MOST_BYTES_READ) break;
    }
  } catch {
    // The status has been given, and stands.
  }
  return Buffer.concat(chunks).toString();
}

/** Posts to addresses that users chose. The guard judges each address as it is connected to, and no redirect is followed. */
@Injectable()
export class Sender implements OnApplicationShutdown {
  private readonly allowed: readonly string[];
  private readonly agents: { readonly http: http.Agent; readonly https: https.Agent };

  constructor({ LEYLINE_WEBHOOK_ALLOW = [] }: Config) {
    this.allowed = LEYLINE_WEBHOOK_ALLOW;
    const options = { ...guardOptions(this.allowed), keepAlive: true, timeout: KEEP_ALIVE_MS };
    this.agents = {
      http: new RequestFilteringHttpAgent(options),
      https: new RequestFilteringHttpsAgent(options),
    };
  }

  /** A name that leads nowhere yet has no fault. */
  async faultIn({ hostname }: URL): Promise<string | undefined> {
    const found = lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
    const addresses = await Promise.race([found, sleep(LOOKUP_MS, [], { ref: false })]);
    return addresses.every(({ address }) => mayReach(address, this.allowed)) ? undefined : NOT_PUBLIC;
  }

  /** Gives the answer, or why there was none. */
  async post(
    url: URL,
    headers: Record<string, string>,
    body: string,
    stop: AbortSignal,
  ): Promise<HttpAnswer | string> {
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const [transport, agent] =
      url.protocol === 'https:' ? [https, this.agents.https] : [http, this.agents.http];
    try {
      const request = transport.request(url, {
        method: 'POST',
        agent,
        headers: { ...headers, 'user-agent': `Leyline/${VERSION}` },
        signal: AbortSignal.any([stop, timeout]),
      });
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        request.once('response', resolve).on('error', reject).end(body);
      });
      return {
        status: response.statusCode ?? 0,
        headers: response.headers,
        body: await beginningOf(response),
      };
    } catch (error) {
      if (timeout.aborted) return `It did not answer within ${TIMEOUT_SECONDS} s.`;
      if (isGuardError(error)) return `The URL ${NOT_PUBLIC}.`;
      return `It could not be reached (${String(Reflect.get(Object(error), 'code') ?? 'no cause is known')}).`;
    }
  }

  onApplicationShutdown(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }
}
