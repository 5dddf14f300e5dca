import {
  Abort,
  checkStorable,
  isJudge,
  isRecord,
  readsAll,
  Refusal,
  refuse,
  schemaOf,
  type Caller,
} from '@leyline/kernel';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { recordAdmission, type Identity, type Admission } from '../admission.js';
import { hashOf } from '../hash.js';
import { RIGHTS_HEADER } from '../http/position.js';
import { accepted } from '../http/problem.js';
import { routeOf, type RouteSpec } from '../http/route.js';
import { keyIn } from '../idempotency/key.js';
import { Doorkeeper } from './doorkeeper.js';

export function bearerOf(authorization: string | undefined): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
}

/** A change of rights has no event, so whoever keeps a copy of what they read learns of it by this. */
function digestOfRights({ role, characters }: Caller): string {
  return hashOf(JSON.stringify([role, characters.toSorted()])).slice(0, 16);
}

/** Stands before every route. One that does not say whom it allows is the operator's. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly doorkeeper: Doorkeeper) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const route = routeOf(context.getHandler());
    const allow = route?.allow ?? 'operator';
    if (allow === 'anyone') return accepted(checkStorable(request.query) ?? true);

    const entrant = accepted(await this.entrant(request, route));
    if (allow === 'operator' && entrant.caller.role !== 'operator') {
      throw new Abort(refuse('forbidden', 'Only the operator may do this. Use the operator key.'));
    }
    if (allow === 'judge' && !isJudge(entrant.caller))
      throw new Abort(refuse('forbidden', 'Only a Judge may do this.'));
    if (allow === 'narrator' && !readsAll(entrant.caller))
      throw new Abort(refuse('forbidden', 'Only a Judge or a narrator may do this.'));
    recordAdmission(request, entrant);
    if (request.method === 'GET')
      context
        .switchToHttp()
        .getResponse<FastifyReply>()
        .header(RIGHTS_HEADER, digestOfRights(entrant.caller));
    return true;
  }

  private async entrant(
    request: FastifyRequest,
    route: RouteSpec | undefined,
  ): Promise<Identity | Admission | Refusal> {
    const { headers, params, query } = request;
    const world = isRecord(params) ? params.world : undefined;
    const ticket = isRecord(query) ? query.ticket : undefined;
    const malformed = checkStorable(params) ?? checkStorable(query);
    if (
      typeof ticket === 'string' &&
      typeof world === 'string' &&
      route?.query &&
      schemaOf(route.query).properties.ticket
    )
      return malformed ?? this.doorkeeper.redeem(ticket, world);

    const known = await this.doorkeeper.identify(bearerOf(headers.authorization));
    const mayBeRetry =
      route?.rotatesToken && !malformed && known instanceof Refusal && known.code === 'unauthenticated';
    const identity = (mayBeRetry ? await this.retrying(request) : undefined) ?? known;
    if (identity instanceof Refusal) return identity;
    if (malformed) return malformed;
    const actAs = headers['leyline-act-as']?.toString();
    if (typeof world === 'string' && !route?.deletesWorld)
      return this.doorkeeper.admit(identity, world, actAs);
    return actAs === undefined ? identity : this.doorkeeper.actAs(identity.caller, identity.home?.key, actAs);
  }

  private async retrying(request: FastifyRequest): Promise<Identity | undefined> {
    const [secret, key] = [bearerOf(request.headers.authorization), keyIn(request)];
    const { world, id } = isRecord(request.params) ? request.params : {};
    if (secret === undefined || key === undefined) return undefined;
    return this.doorkeeper.recogniseRetry(secret, key, String(world), String(id));
  }
}
