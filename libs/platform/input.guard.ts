import { isRecord, readBody, type BodyClass, type Refusal } from '@leyline/kernel';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { admissionOf } from './admission.js';
import { accepted } from './http/problem.js';
import { Nothing, readQuery } from './http/query.js';
import { honoursKey, routeOf, type RouteSpec } from './http/route.js';
import { checkKey, keyIn } from './idempotency/key.js';

function queryOf(route: RouteSpec | undefined, request: FastifyRequest): BodyClass | Refusal {
  const ruleset = admissionOf(request)?.world.setup.ruleset;
  const { params } = request;
  return ruleset && route?.queryIn && isRecord(params)
    ? route.queryIn(ruleset, params)
    : (route?.query ?? Nothing);
}

/**
 * Stands before every route, after the access guard, and lets in only what the route declares.
 * `@Query()` then gives the handler an instance of the declared class.
 */
@Injectable()
export class InputGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const route = routeOf(context.getHandler());
    request.query = accepted(readQuery(accepted(queryOf(route, request)), request.query));
    if (!route?.body) accepted(readBody(Nothing, request.body ?? {}));
    if (route && honoursKey(route)) accepted(checkKey(keyIn(request)));
    return true;
  }
}
