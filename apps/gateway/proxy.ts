import { callbackify } from 'node:util';
import replyFrom from '@fastify/reply-from';
import type { FastifyInstance } from 'fastify';
import type { Dispatcher } from 'undici';
import type { Exchange } from './exchange.js';

type Answered = (error: Error | null, answer: Dispatcher.ResponseData) => void;

/** Adds `reply.from`, which sends each request through its exchange. */
export async function addProxy(fastify: FastifyInstance, open: ReadonlyMap<string, Exchange>): Promise<void> {
  function request(options: Dispatcher.RequestOptions, done?: Answered): Promise<Dispatcher.ResponseData> {
    const answer =
      open.get(options.path)?.send(options) ?? Promise.reject(new Error('The exchange has ended.'));
    if (done) callbackify(() => answer)(done);
    return answer;
  }

  await fastify.register(replyFrom, {
    undici: { request },
    // It would repeat a read that an app answers with 503, and to the same instance.
    retryDelay: () => null,
    disableCache: true,
    disableRequestLogging: true,
  });
  fastify.addHook('preClose', (done) => {
    for (const exchange of open.values()) exchange.windDown();
    done();
  });
}
