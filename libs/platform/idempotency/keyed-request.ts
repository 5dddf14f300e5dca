import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { requesterOf, admissionOf } from '../admission.js';
import type { KnownWorld } from '../worlds/worlds.js';
import { keyIn } from './key.js';

/** A request that came with an `Idempotency-Key`. */
export interface KeyedRequest {
  readonly key: string;
  readonly caller: string;
  /** Undefined for a route outside any world. */
  readonly world: KnownWorld | undefined;
  /** All that it asks for. It reads an upload to its end. */
  content(): Promise<object>;
}

/** Hashes an upload as it is read, by whomever. */
function digestOf(upload: Readable): () => Promise<string> {
  const hash = createHash('sha256');
  // A listener would set an upload flowing, unless it is paused.
  upload.pause().on('data', (chunk: Buffer) => hash.update(chunk));
  return async () => {
    const rest = upload.iterator({ destroyOnReturn: false });
    while (!(await rest.next()).done);
    return hash.copy().digest('hex');
  };
}

/** The `KeyedRequest`, or undefined if it has no key. */
export const Keyed = createParamDecorator(
  (_: unknown, context: ExecutionContext): KeyedRequest | undefined => {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const [key, requester] = [keyIn(request), requesterOf(request)];
    if (key === undefined || !requester) return undefined;
    const { method, routeOptions, params, query, body } = request;
    const digest = body instanceof Readable ? digestOf(body) : undefined;
    return {
      key,
      caller: requester.caller.id,
      world: admissionOf(request)?.world,
      content: async () => ({
        method,
        route: routeOptions.url,
        params,
        query,
        body: digest ? await digest() : body,
      }),
    };
  },
);
