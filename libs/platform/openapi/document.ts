import {
  Calendar,
  Clock,
  Die,
  Digest,
  field,
  GameDate,
  grouped,
  Retold,
  sharedComponents,
  WorldEvent,
  type Ruleset,
} from '@leyline/kernel';
import { Problem } from '../http/problem.js';
import type { RouteSpec } from '../http/route.js';
import { VERSION } from '../version.js';
import { componentsOf } from './components.js';
import { Models } from './models.js';
import { pascalCase } from './names.js';
import { operationsOf, pathsOf } from './paths.js';

function documentOf(title: string, description: string, paths: object, schemas: object): object {
  return {
    openapi: '3.1.0',
    info: { title, version: VERSION, description },
    security: [{ bearer: [] }],
    paths,
    components: { schemas, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
  };
}

/** Every ruleset at once, with the exact schemas that the server validates by. */
export function wholeDocument(routes: readonly RouteSpec[], rulesets: readonly Ruleset[]): object {
  const operations = operationsOf(routes, rulesets);
  const components = rulesets.flatMap((ruleset) =>
    componentsOf(ruleset).map(
      ({ key, name, schema }) => [key, { ...schema, title: `${name} (${ruleset.id})` }] as const,
    ),
  );
  const shared = sharedComponents([
    ...components.map(([, schema]) => schema),
    ...operations.flatMap(({ body, answers }) =>
      [body, ...Object.values(answers)].flatMap((each) => each ?? []),
    ),
  ]);
  const paths = pathsOf(operations, (schemas) => {
    const anyOf = schemas.map(shared.referring);
    return anyOf.length > 1 ? { anyOf } : { ...anyOf[0] };
  });
  return documentOf(
    'Leyline',
    'Runs the magic of a persistent game world. An event’s `data` has the schema `<ruleset>.events.<type>`. ' +
      'To generate a client, take one ruleset’s document: `/openapi.json?ruleset={id}`.',
    paths,
    {
      Problem,
      Event: WorldEvent,
      ...Object.fromEntries(components.map(([key, schema]) => [key, shared.referring(schema)])),
      ...shared.components(),
    },
  );
}

const SUFFIXES = { commands: 'Request', events: 'Event', views: 'View' };

/** One ruleset, in the shape that code generators need. */
export function rulesetDocument(routes: readonly RouteSpec[], ruleset: Ruleset): object {
  const models = new Models();
  const common = { Span: field.span.schema, GameDate, Calendar, ClockSetting: Clock, Die, Digest, Retold };
  for (const [name, schema] of Object.entries(common)) models.share(name, schema);
  models.define('Problem', Problem, 'Problem', '');
  models.define('Event', WorldEvent, 'Event', '');
  // Two kinds of stream may each have an event of the same name.
  for (const [key, alike] of grouped(componentsOf(ruleset), (each) => each.key)) {
    const anyOf = alike.map(({ schema }) => ({ ...schema, title: undefined }));
    const [first] = alike;
    if (first) models.define(key, { anyOf }, pascalCase(first.name), SUFFIXES[first.group]);
  }
  const paths = pathsOf(operationsOf(routes, [ruleset]), (anyOf, { operationId, as }) => {
    const mediaType: unknown = anyOf[0]?.contentMediaType;
    // A generated client parses as JSON any reply that is neither plain text nor marked as bytes.
    if (mediaType && mediaType !== 'text/plain' && as === 'Reply') return { ...anyOf[0], format: 'binary' };
    const stem = pascalCase(operationId.replace(/^send/, ''));
    return as === 'Accepted' ? models.of({ anyOf }, stem + as, '') : models.of({ anyOf }, stem, as);
  });
  return documentOf(
    `Leyline: ${ruleset.name}`,
    `The API for worlds of the ruleset \`${ruleset.id}\`. An event’s \`data\` has the schema \`<type>Event\`.`,
    paths,
    models.schemas,
  );
}
