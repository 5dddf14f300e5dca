import {
  Abort,
  checkStorable,
  isJudge,
  isRecord,
  Refusal,
  refuse,
  schemaOf,
  type BodyClass,
} from '@leyline/kernel';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { recordAdmission, type Identity, type Admission } from '../admission.js';
import { accepted } from '../http/problem.js';
import { routeOf } from '../http/route.js';
import { Doorkeeper } from './doorkeeper.js';

export function bearerOf(authorization: string | undefined): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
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

    const entrant = accepted(await this.entrant(request, route?.query));
    if (allow === 'operator' && entrant.caller.role !== 'operator') {
      throw new Abort(refuse('forbidden', 'Only the operator may do this. Use the operator key.'));
    }
    if (allow === 'judge' && !isJudge(entrant.caller))
      throw new Abort(refuse('forbidden', 'Only a Judge may do this.'));
    recordAdmission(request, entrant);
    return true;
  }

  private async entrant(
    { headers, params, query }: FastifyRequest,
    declared: BodyClass | undefined,
  ): Promise<Identity | Admission | Refusal> {
    const world = isRecord(params) ? params.world : undefined;
    const ticket = isRecord(query) ? query.ticket : undefined;
    const malformed = checkStorable(params) ?? checkStorable(query);
    if (
      typeof ticket === 'string' &&
      typeof world === 'string' &&
      declared &&
      schemaOf(declared).properties.ticket
    )
      return malformed ?? this.doorkeeper.redeem(ticket, world);

    const identity = await this.doorkeeper.identify(bearerOf(headers.authorization));
    if (identity instanceof Refusal) return identity;
    if (malformed) return malformed;
    const actAs = headers['leyline-act-as']?.toString();
    if (typeof world === 'string') return this.doorkeeper.admit(identity, world, actAs);
    return actAs === undefined ? identity : this.doorkeeper.actAs(identity, actAs);
  }
}
