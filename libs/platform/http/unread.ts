import { Abort, invalidField, Refusal } from '@leyline/kernel';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Nothing, readQuery } from './query.js';

const OWN_HEADERS = ['idempotency-key', 'leyline-act-as'];
const LIKE_OWN_HEADER = /^leyline|^(x-)?(leyline.)?(act.?as|idempoten)/;
const PRECONDITIONS = ['if-match', 'if-none-match', 'if-unmodified-since'];
/** For browsers, to whose links other sites add parameters of their own. */
const PAGE = /^\/($|docs|assets\/)/;

function checkHeader(name: string, { method, headers, raw }: FastifyRequest): Refusal | undefined {
  if (OWN_HEADERS.includes(name)) {
    // Node joins the two values with a comma, which would pass for one.
    const count = raw.rawHeaders.filter(
      (each, index) => index % 2 === 0 && each.toLowerCase() === name,
    ).length;
    return count > 1 ? invalidField(name, 'is given twice, and takes one value') : undefined;
  }
  if (LIKE_OWN_HEADER.test(name))
    return invalidField(name, 'is not a header of Leyline’s, which has Idempotency-Key and Leyline-Act-As');
  if (method === 'GET' || method === 'HEAD') {
    const hasBody = name === 'content-length' && Number(headers[name]) > 0;
    return hasBody ? invalidField('', `of a ${method} is not read. Give query parameters`) : undefined;
  }
  if (PRECONDITIONS.includes(name))
    return invalidField(name, 'is a condition that no route checks. Leave it out');
  if (name === 'content-encoding' && headers[name]?.toLowerCase() !== 'identity')
    return invalidField(name, 'is not read. Send the body uncompressed');
  return undefined;
}

/** A route that `@Route` declares has its query read by the input guard. Any other takes none. */
function checkUndeclared({ routeOptions: { config, url = '' }, query }: FastifyRequest): Refusal | undefined {
  if ('declared' in config || PAGE.test(url)) return undefined;
  const read = readQuery(Nothing, query);
  return read instanceof Refusal ? read : undefined;
}

/** Refuses the parts of a request that its sender counts on, and that no route would read. */
export function refuseUnread(fastify: FastifyInstance): void {
  fastify.addHook('preParsing', (request, _reply, payload, done) => {
    // A preflight has the address of the request that is to follow.
    const isExempt = request.is404 || request.method === 'OPTIONS';
    const refusals = isExempt
      ? []
      : [checkUndeclared(request), ...Object.keys(request.headers).map((name) => checkHeader(name, request))];
    const refusal = refusals.find((each) => each !== undefined);
    done(refusal ? new Abort(refusal) : null, payload);
  });
}
