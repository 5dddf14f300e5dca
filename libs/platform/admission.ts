import type { Caller } from '@leyline/kernel';
import type { WorldHandle } from '@leyline/store';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { KnownWorld } from './worlds/worlds.js';

/** A caller, and the one world that a token is for. */
export interface Identity {
  readonly caller: Caller;
  readonly home?: WorldHandle;
  /** How often the caller's token had been rotated. What its secret opened ends with the next rotation. */
  readonly rotations?: number;
}

/** A caller inside a world. */
export interface Admission extends Omit<Identity, 'home'> {
  readonly world: KnownWorld;
  /** The id of the token whose rights a Judge has taken. */
  readonly actingAs?: string;
}

const admitted = new WeakMap<FastifyRequest, Identity | Admission>();

export function recordAdmission(request: FastifyRequest, requester: Identity | Admission): void {
  admitted.set(request, requester);
}

/** The `Admission` of a route under a world, or the `Identity` of any other. */
export const Admitted = createParamDecorator((_: unknown, context: ExecutionContext) =>
  admitted.get(context.switchToHttp().getRequest<FastifyRequest>()),
);

export function requesterOf(request: FastifyRequest): Identity | Admission | undefined {
  return admitted.get(request);
}

export function admissionOf(request: FastifyRequest): Admission | undefined {
  const requester = admitted.get(request);
  return requester && 'world' in requester ? requester : undefined;
}
