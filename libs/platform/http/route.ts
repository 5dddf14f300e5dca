import type { BodyClass, Refusal, Ruleset } from '@leyline/kernel';
import {
  applyDecorators,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type Type,
} from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { TObject, TSchema } from '@sinclair/typebox';

export interface Operation {
  /** Its `operationId`, where the one made from its method and path would mislead. */
  readonly name?: string;
  readonly summary: string;
  readonly tag: string;
  /** `token` is any token of the world; the ruleset then decides what it may send and see. `narrator` lets Judges in too. */
  readonly allow: 'anyone' | 'token' | 'narrator' | 'judge' | 'operator';
  /** Any parameter that it does not declare is refused. */
  readonly query?: BodyClass;
  readonly headers?: TObject;
  /** Without one, a body is refused. With a `contentMediaType`, the handler gets bytes: a stream for NDJSON, and otherwise a buffer. */
  readonly body?: TSchema;
  /** By status, the lowest being the usual one. A schema's `contentMediaType` says if it is not JSON. */
  readonly answers: Readonly<Record<number, TSchema | null>>;
}

export interface RouteSpec extends Operation {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  /** It takes commands, so long work gives way to it. */
  readonly isPlay?: true;
  /** Its retry must be answered once the world is gone, so the handler gets an `Identity` and no `Admission`. */
  readonly deletesWorld?: true;
  /** Its retry must be answered although the first try replaced the caller's own secret. */
  readonly rotatesToken?: true;
  /** In place of `query`, where that depends on the world’s ruleset and the path’s parameters. */
  readonly queryIn?: (ruleset: Ruleset, params: Record<string, unknown>) => BodyClass | Refusal;
  /** The operations that a route with a parameter such as `:command` stands for in one ruleset. */
  readonly variants?: (ruleset: Ruleset) => readonly (Partial<Operation> & { readonly path: string })[];
}

export function honoursKey({ headers }: Operation): boolean {
  return 'Idempotency-Key' in (headers?.properties ?? {});
}

const ROUTE = 'leyline:route';

/** Declares a route once, for Nest's router, the guards, the OpenAPI document and the gateway. */
export function Route(
  method: RouteSpec['method'],
  path: string,
  operation: Omit<RouteSpec, 'method' | 'path'>,
): MethodDecorator {
  const [status] = Object.keys(operation.answers);
  const bodyType: unknown = operation.body?.contentMediaType;
  return applyDecorators(
    RequestMapping({ method: RequestMethod[method], path }),
    HttpCode(Number(status)),
    RouteConfig({ declared: true, bodyType, writes: honoursKey(operation) }),
    SetMetadata(ROUTE, { method, path, ...operation }),
  );
}

const metadata: { getMetadata(key: typeof ROUTE, handler: object): RouteSpec | undefined } & {
  getMetadata(key: 'controllers', module: Type): Type[] | undefined;
} = Reflect;

export function routeOf(handler: object): RouteSpec | undefined {
  return metadata.getMetadata(ROUTE, handler);
}

export function routesOf(modules: readonly Type[]): RouteSpec[] {
  return modules
    .flatMap((module) => metadata.getMetadata('controllers', module) ?? [])
    .flatMap(({ prototype }) => Object.values(Object.getOwnPropertyDescriptors(prototype)))
    .flatMap(({ value }: { value?: unknown }) => (typeof value === 'function' ? (routeOf(value) ?? []) : []));
}
