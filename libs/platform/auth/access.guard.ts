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
import { Tasks } from '../tasks/tasks.js';
import { AccessControl } from './access-control.js';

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
  constructor(
    private readonly accessControl: AccessControl,
    private readonly tasks: Tasks,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const route = routeOf(context.getHandler());
    const allow = route?.allow ?? 'operator';
    if (allow === 'anyone') return accepted(checkStorable(request.query) ?? true);

    const identify = () => this.requester(request, route);
    const requester = accepted(await (route?.isPlay ? this.tasks.rightOfWay.take(identify) : identify()));
    if (allow === 'operator' && requester.caller.role !== 'operator') {
      throw new Abort(refuse('forbidden', 'Only the operator may do this. Use the operator key.'));
    }
    if (allow === 'judge' && !isJudge(requester.caller))
      throw new Abort(refuse('forbidden', 'Only a Judge may do this.'));
    if (allow === 'narrator' && !readsAll(requester.caller))
      throw new Abort(refuse('forbidden', 'Only a Judge or a narrator may do this.'));
    recordAdmission(request, requester);
    if (request.method === 'GET')
      context
        .switchToHttp()
        .getResponse<FastifyReply>()
        .header(RIGHTS_HEADER, digestOfRights(requester.caller));
    return true;
  }

  private async requester(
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
      return malformed ?? this.accessControl.redeem(ticket, world);

    const known = await this.accessControl.identify(bearerOf(headers.authorization));
    const mayBeRetry =
      route?.rotatesToken && !malformed && known instanceof Refusal && known.code === 'unauthenticated';
    const identity = (mayBeRetry ? await this.retrying(request) : undefined) ?? known;
    if (identity instanceof Refusal) return identity;
    if (malformed) return malformed;
    const actAs = headers['leyline-act-as']?.toString();
    if (typeof world === 'string' && !route?.deletesWorld)
      return this.accessControl.admit(identity, world, actAs);
    return actAs === undefined
      ? identity
      : this.accessControl.actAs(identity.caller, identity.home?.key, actAs);
  }

  private async retrying(request: FastifyRequest): Promise<Identity | undefined> {
    const [secret, key] = [bearerOf(request.headers.authorization), keyIn(request)];
    const { world, id } = isRecord(request.params) ? request.params : {};
    if (secret === undefined || key === undefined) return undefined;
    return this.accessControl.recogniseRetry(secret, key, String(world), String(id));
  }
}
