import { schemaOf, type Ruleset } from '@leyline/kernel';
import { Type, type TObject, type TSchema } from '@sinclair/typebox';
import { POSITION_HEADER } from '../http/position.js';
import type { RouteSpec } from '../http/route.js';
import { componentRef } from './components.js';
import { UniqueNames, operationIdOf } from './names.js';

/** Where in an operation a schema stands. */
interface Use {
  readonly operationId: string;
  /** `Accepted` is the answer for work that goes on as a job. */
  readonly as: 'Request' | 'Reply' | 'Accepted';
}

/** Puts a body's schema as its document has it. There are several if rulesets differ on it. */
export type Describe = (schemas: readonly TSchema[], use: Use) => object;

/** Each route, or each operation that it stands for in these rulesets. */
export function operationsOf(routes: readonly RouteSpec[], rulesets: readonly Ruleset[]): RouteSpec[] {
  return routes.flatMap(({ variants, ...route }) =>
    variants ? rulesets.flatMap(variants).map((variant) => ({ ...route, ...variant })) : [route],
  );
}

function content(
  schemas: readonly (TSchema | null | undefined)[],
  use: Use,
  describe: Describe,
): { content: object } | undefined {
  const distinct = [
    ...new Map(schemas.flatMap((each) => (each ? [[JSON.stringify(each), each]] : []))).values(),
  ];
  const [first] = distinct;
  if (!first) return undefined;
  const mediaType = String(first.contentMediaType ?? 'application/json');
  return { content: { [mediaType]: { schema: describe(distinct, use) } } };
}

function parameters(place: 'query' | 'header', schemas: readonly (TObject | undefined)[]): object[] {
  const properties = new Map(schemas.flatMap((schema) => Object.entries(schema?.properties ?? {})));
  return [...properties].map(([name, schema]) => ({
    name,
    in: place,
    description: schema.description,
    required: schemas.every((each) => each?.required?.includes(name)),
    schema,
  }));
}

const ALLOWED = {
  anyone: 'Needs no token.',
  token: 'Needs a token of the world, or the operator key.',
  narrator: 'Needs a narrator’s or a Judge’s token, or the operator key.',
  judge: 'Needs a Judge’s token, or the operator key.',
  operator: 'Needs the operator key.',
};

const ActAs = Type.Object({
  'Leyline-Act-As': Type.Optional(
    Type.String({ description: 'For a Judge: the id of a token whose rights to take' }),
  ),
});

const POSITIONED = {
  headers: {
    [POSITION_HEADER]: { description: 'The position that the answer reflects', schema: Type.Integer() },
  },
};

/** One operation from every ruleset's variant of it. */
function operation(
  route: RouteSpec,
  variants: readonly RouteSpec[],
  operationId: string,
  describe: Describe,
): object {
  const { path, summary, tag, allow, answers } = route;
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => name);
  const body = content(
    variants.map((each) => each.body),
    { operationId, as: 'Request' },
    describe,
  );
  const queries = variants.map(({ query }) => query && schemaOf(query));
  const positioned = queries.some((query) => query?.properties.minPosition) && POSITIONED;
  const responses = Object.keys(answers).map((status) => {
    const answer = content(
      variants.map((each) => each.answers[Number(status)]),
      { operationId, as: status === '202' ? 'Accepted' : 'Reply' },
      describe,
    );
    return [
      status,
      { description: status === '202' ? 'Under way' : 'Done', ...positioned, ...answer },
    ] as const;
  });
  return {
    operationId,
    summary,
    description: ALLOWED[allow],
    tags: [tag],
    ...(allow === 'anyone' && { security: [] }),
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
      ...parameters('query', queries),
      ...parameters('header', [route.headers, inPath.includes('world') ? ActAs : undefined]),
    ],
    ...(body && { requestBody: { required: true, ...body } }),
    responses: {
      ...Object.fromEntries(responses),
      default: {
        description: 'Refused',
        content: { 'application/problem+json': { schema: componentRef('Problem') } },
      },
    },
  };
}

export function pathsOf(operations: readonly RouteSpec[], describe: Describe): object {
  const ids = new UniqueNames();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of operations) {
    const alike = operations.filter(({ method, path }) => method === route.method && path === route.path);
    const methods = (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    methods[route.method.toLowerCase()] ??= operation(route, alike, ids.take(operationIdOf(route)), describe);
  }
  return paths;
}
