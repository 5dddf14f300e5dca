import {
  commandSchema,
  listed,
  narrowedTo,
  schemaOf,
  sharedComponents,
  WorldEvent,
  type EventDefinition,
  type Ruleset,
} from '@leyline/kernel';
import { Type, type TObject, type TSchema } from '@sinclair/typebox';
import { POSITION_HEADER } from '../http/position.js';
import { Problem } from '../http/problem.js';
import type { RouteSpec } from '../http/route.js';
import { VERSION } from '../version.js';

export function componentRef(name: string): TSchema {
  return Type.Unsafe({ $ref: `#/components/schemas/${name}` });
}

/** Others than its owner are given only the public fields, so a client may count on no more. */
function withPublicFields(schema: TObject, publicFields: readonly string[]): TSchema {
  const privacy = `Only its player and the Judge see more than ${listed(publicFields)}.`;
  return {
    ...narrowedTo(publicFields, schema),
    description: schema.description ? `${schema.description} ${privacy}` : privacy,
  };
}

function forAnyReader({ schema, shownTo: { everyone, owner } }: EventDefinition): TSchema {
  if (!owner) return schema;
  return everyone && everyone !== owner ? withPublicFields(schema, everyone) : narrowedTo(owner, schema);
}

/** Rulesets share some names, such as CreateCharacter, so each schema is named with its ruleset. */
function componentsOf(ruleset: Ruleset): [string, TSchema][] {
  const models = [...ruleset.models.values()];
  const named = (group: string, name: string, schema: TSchema): [string, TSchema] => [
    `${ruleset.id}.${group}.${name}`,
    { ...schema, title: `${name} (${ruleset.id})` },
  ];
  return [
    ...[...ruleset.commands.values()].map((command) =>
      named('commands', command.name, commandSchema(command)),
    ),
    ...models.flatMap(({ shownEvents }) =>
      shownEvents.map((event) => named('events', event.type, forAnyReader(event))),
    ),
    ...models.flatMap(({ kind, audience, collection }) => {
      if (!collection) return [];
      const { schema } = collection;
      const view = audience.readers === 'owner' ? withPublicFields(schema, audience.publicFields) : schema;
      return [named('views', kind.name, view)];
    }),
  ];
}

type Referring = (schema: object) => object;

function content(
  schemas: readonly (TSchema | null | undefined)[],
  referring: Referring,
): { content: object } | undefined {
  const [first, ...others] = new Map(
    schemas.flatMap((each) => (each ? [[JSON.stringify(each), each]] : [])),
  ).values();
  if (!first) return undefined;
  const mediaType = String(first.contentMediaType ?? 'application/json');
  const schema = others.length > 0 ? { anyOf: [first, ...others].map(referring) } : referring(first);
  return { content: { [mediaType]: { schema } } };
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
function operation(route: RouteSpec, variants: readonly RouteSpec[], referring: Referring): object {
  const { method, path, summary, tag, allow, answers } = route;
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => name);
  const body = content(
    variants.map((each) => each.body),
    referring,
  );
  const queries = variants.map(({ query }) => query && schemaOf(query));
  const positioned = queries.some((query) => query?.properties.minPosition) && POSITIONED;
  const responses = Object.keys(answers).map((status) => {
    const answer = content(
      variants.map((each) => each.answers[Number(status)]),
      referring,
    );
    return [
      status,
      { description: status === '202' ? 'Under way' : 'Done', ...positioned, ...answer },
    ] as const;
  });
  return {
    operationId: `${method.toLowerCase()}${path.replace(/\W+/g, '-')}`,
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

export function openApiDocument(routes: readonly RouteSpec[], rulesets: readonly Ruleset[]) {
  const expanded = routes.flatMap(({ variants, ...route }) =>
    variants ? rulesets.flatMap(variants).map((variant) => ({ ...route, ...variant })) : [route],
  );
  const components = rulesets.flatMap(componentsOf);
  const shared = sharedComponents([
    ...components.map(([, schema]) => schema),
    ...expanded.flatMap(({ body, answers }) =>
      [body, ...Object.values(answers)].flatMap((each) => each ?? []),
    ),
  ]);
  const paths: Record<string, Record<string, object>> = {};
  for (const route of expanded) {
    const alike = expanded.filter(({ method, path }) => method === route.method && path === route.path);
    const operations = (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    operations[route.method.toLowerCase()] ??= operation(route, alike, shared.referring);
  }
  const schemas: Record<string, object> = {
    Problem,
    Event: WorldEvent,
    ...Object.fromEntries(components.map(([name, schema]) => [name, shared.referring(schema)])),
    ...shared.components(),
  };
  return {
    openapi: '3.1.0',
    info: {
      title: 'Leyline',
      version: VERSION,
      description:
        'Runs the magic of a persistent game world. An event’s `data` has the schema `<ruleset>.events.<type>`.',
    },
    security: [{ bearer: [] }],
    paths,
    components: { schemas, securitySchemes: { bearer: { type: 'http' as const, scheme: 'bearer' } } },
  };
}
