import { Abort, isRecord, listed, refuse } from '@leyline/kernel';
import {
  honoursKey,
  keyIn,
  LARGEST_BODY,
  NDJSON,
  sendProblem,
  unavailable,
  type RouteSpec,
} from '@leyline/platform';
import {
  errorCodes,
  type FastifyInstance,
  type FastifyPluginAsync,
  type FastifyReply,
  type FastifyRequest,
} from 'fastify';
import { Exchange } from './exchange.js';
import { ANSWERED_HERE } from './fleet.controller.js';
import type { Fleet } from './fleet.js';
import { addProxy } from './proxy.js';
import type { Destination } from './route-table.js';

/** A JSON body has the same limit here as in the apps, and is kept so that it can be sent again. */
function streamsBody({ body }: RouteSpec): boolean {
  return (body?.contentMediaType ?? 'application/json') !== 'application/json';
}

/** An app hangs up on a body that is too large, and its 413 may be lost with the connection. */
function isTooLarge({ body }: RouteSpec, { headers }: FastifyRequest): boolean {
  return body?.contentMediaType !== NDJSON && Number(headers['content-length']) > LARGEST_BODY;
}

/** Whether a request that changes something can be sent a second time, and would count once. */
function isRepeatable(route: RouteSpec, request: FastifyRequest): boolean {
  return honoursKey(route) && keyIn(request) !== undefined && !streamsBody(route);
}

/** Passes each route of the table to an instance that serves it, and to the next if that one fails. */
export function forwarding(table: readonly Destination[], fleet: Fleet): FastifyPluginAsync {
  const open = new Map<string, Exchange>();

  async function forward({ route, apps }: Destination, request: FastifyRequest, reply: FastifyReply) {
    if (isTooLarge(route, request)) throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    const { params } = request;
    const world = isRecord(params) && typeof params.world === 'string' ? params.world : undefined;
    const name = `${listed(apps)} app${apps.length > 1 ? 's' : ''}`;
    const exchange = new Exchange(request, reply, streamsBody(route));
    open.set(exchange.key, exchange);
    try {
      for (const instance of fleet.candidates(apps, world)) {
        if (await exchange.passTo(instance)) return;
        if (exchange.mayHaveArrived && !isRepeatable(route, request)) break;
      }
      if (exchange.mayHaveArrived) throw new Abort(unavailable(`The ${name} broke off before it answered.`));
      throw new Abort(
        refuse('unavailable', `The ${name} cannot be reached, and nothing was done. Try again.`),
      );
    } finally {
      open.delete(exchange.key);
      exchange.discardUpload();
    }
  }

  function addRoutes(scope: FastifyInstance, streamed: boolean): void {
    scope.removeAllContentTypeParsers();
    if (streamed) scope.addContentTypeParser('*', (_request, _upload, done) => done(null));
    else scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
    for (const destination of table) {
      const { route } = destination;
      if (streamsBody(route) !== streamed || ANSWERED_HERE.includes(route.path)) continue;
      scope.route({
        method: route.method,
        url: route.path,
        config: { declared: true },
        handler: (request, reply) => forward(destination, request, reply),
      });
    }
  }

  return async (fastify) => {
    fastify.setErrorHandler((error, _, reply) => sendProblem(error, reply));
    await addProxy(fastify, open);
    for (const streamed of [false, true]) {
      await fastify.register((scope, _, done) => {
        addRoutes(scope, streamed);
        done();
      });
    }
  };
}
