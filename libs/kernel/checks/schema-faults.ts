import { KindGuard, type TSchema } from '@sinclair/typebox';
import type { Ruleset } from '../ruleset/ruleset.js';
import { REFERS_TO } from '../schema.js';
import { isList, isRecord } from '../records.js';

const JSON_TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'];

/** Each schema inside one, with the path of its field. */
export function partsOf(schema: unknown, path: string): [path: string, schema: unknown][] {
  if (isList(schema)) return schema.flatMap((each) => partsOf(each, path));
  if (!isRecord(schema)) return [[path, schema]];
  const { properties, patternProperties, additionalProperties, items, anyOf, allOf } = schema;
  const values = isRecord(patternProperties) ? Object.values(patternProperties) : [];
  return [
    [path, schema],
    ...Object.entries(isRecord(properties) ? properties : {}).flatMap(([name, field]) =>
      partsOf(field, `${path}.${name}`),
    ),
    ...[...values, additionalProperties, items, anyOf, allOf]
      .filter((inner) => typeof inner === 'object')
      .flatMap((inner) => partsOf(inner, path)),
  ];
}

/** What is wrong with the schema of a body, an event, a result or a view. `name` is that of the whole. */
export function schemaFaults(schema: TSchema | undefined, name: string, { models }: Ruleset): string[] {
  if (!KindGuard.IsObject(schema)) return [`${name} must be a Type.Object.`];
  return partsOf(schema, '').flatMap(([path, part]) => {
    const where = `${name} has a field ${path.slice(1)} that`;
    if (!isRecord(part)) return `${where} is no schema.`;
    const { type = 'null', $ref, [REFERS_TO]: kind } = part;
    if (typeof kind === 'string' && !models.has(kind))
      return `${where} names a ${kind}, and there is no such aggregate.`;
    if ($ref !== undefined) return `${where} refers to another schema. Write it in place.`;
    return JSON_TYPES.some((each) => each === type)
      ? []
      : `${where} is a ${JSON.stringify(type)}, which JSON cannot hold.`;
  });
}
