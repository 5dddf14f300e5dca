import { Abort, Refusal } from '@leyline/kernel';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { parseJson } from './json.js';

export const NDJSON = 'application/x-ndjson';

function bodyTypeOf({ routeOptions }: FastifyRequest): unknown {
  return Reflect.get(routeOptions.config, 'bodyType');
}

/**
 * A body is what its route takes, whatever it claims to be, so that a bare `curl -d` works. With no
 * cookies, no form can forge one.
 */
export function readBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (request, bytes: Buffer, done) => {
    if (bodyTypeOf(request) !== undefined) {
      done(null, bytes);
      return;
    }
    const parsed = bytes.length === 0 ? { json: undefined } : parseJson(bytes);
    if (parsed instanceof Refusal) done(new Abort(parsed));
    else done(null, parsed.json);
  });

  // Fastify chooses a parser by the header alone, and refuses a header that is malformed.
  fastify.addHook('onRequest', (request, _, done) => {
    if (bodyTypeOf(request) === NDJSON) request.headers['content-type'] = NDJSON;
    else delete request.headers['content-type'];
    done();
  });
  fastify.addContentTypeParser(NDJSON, (_, upload, done) => done(null, upload));
}
