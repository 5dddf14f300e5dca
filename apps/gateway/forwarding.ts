import { Abort, isRecord, listed, refuse } from '@leyline/kernel';
import { unavailable, type RouteSpec } from '@leyline/platform';
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify';
import { Exchange } from './exchange.js';
import { ANSWERED_HERE } from './fleet.controller.js';
import type { Fleet } from './fleet.js';
import type { Destination } from './route-table.js';

/** A JSON body has the same limit here as in the apps, and is kept so that it can be sent again. */
function streamsBody({ body }: RouteSpec): boolean {
  return (body?.contentMediaType ?? 'application/json') !== 'application/json';
}

/** Whether an app may receive the request twice with no harm. */
function isRepeatable({ method, headers }: RouteSpec, request: FastifyRequest): boolean {
  const honoursKey = headers !== undefined && 'Idempotency-Key' in headers.properties;
  return method === 'GET' || (honoursKey && request.headers['idempotency-key'] !== undefined);
}

/** Passes each route of the table to an instance that serves it, and to the next if that one fails. */
export function forwarding(table: readonly Destination[], fleet: Fleet): FastifyPluginAsync {
  const open = new Set<Exchange>();

  async function forward({ route, apps }: Destination, request: FastifyRequest, reply: FastifyReply) {
    const { params } = request;
    const world = isRecord(params) && typeof params.world === 'string' ? params.world : undefined;
    const name = `${listed(apps)} app${apps.length > 1 ? 's' : ''}`;
    const exchange = new Exchange(request, reply, streamsBody(route));
    open.add(exchange);
    try {
      for (const instance of fleet.candidates(apps, world)) {
        if (await exchange.passTo(instance)) return;
        if (exchange.mayHaveArrived && !(exchange.canResend && isRepeatable(route, request)))
          throw new Abort(unavailable(`The ${name} broke off before it answered.`));
      }
      if (exchange.mayHaveArrived) throw new Abort(unavailable(`The ${name} broke off before it answered.`));
      throw new Abort(
        refuse('unavailable', `The ${name} cannot be reached, and nothing was done. Try again.`),
      );
    } finally {
      open.delete(exchange);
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
        handler: (request, reply) => forward(destination, request, reply),
      });
    }
  }

  return async (fastify) => {
    fastify.addHook('preClose', (done) => {
      for (const exchange of open) exchange.windDown();
      done();
    });
    for (const streamed of [false, true]) {
      await fastify.register((scope, _, done) => {
        addRoutes(scope, streamed);
        done();
      });
    }
  };
}
