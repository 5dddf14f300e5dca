import type { Schema } from '@leyline/client';
import { isList, ownValue } from './kernel.js';

/** The shapes that a value may take, besides null. */
export function variantsOf(schema: Schema): readonly Schema[] {
  return schema.anyOf?.flatMap(variantsOf) ?? (schema.type === 'null' ? [] : [schema]);
}

export function takesNull({ anyOf = [] }: Schema): boolean {
  return anyOf.some(({ type }) => type === 'null');
}

export function variantOf(schema: Schema, ...types: string[]): Schema | undefined {
  return variantsOf(schema).find(({ type = '' }) => types.includes(type));
}

export function itemOf({ items = {} }: Schema): Schema {
  return isList(items) ? {} : items;
}

/** The schema of the fields whose names the user chooses, if there may be such. */
export function openFieldOf({ additionalProperties, patternProperties = {} }: Schema): Schema | undefined {
  if (additionalProperties === true) return {};
  return additionalProperties || Object.values(patternProperties)[0];
}

/** A field by its name in any letter case, with or without hyphens. */
export function fieldOf(parent: Schema, written: string): [name: string, schema: Schema] | undefined {
  const object =
    parent.type === undefined && !parent.anyOf ? { additionalProperties: true } : variantOf(parent, 'object');
  if (!object) return undefined;
  const { properties = {} }: Schema = object;
  const plain = (name: string) => name.toLowerCase().replaceAll('-', '');
  const name = Object.keys(properties).find((each) => plain(each) === plain(written)) ?? written;
  const schema = ownValue(properties, name) ?? openFieldOf(object);
  return schema && [name, schema];
}

/** The units, if the schema is that of a span of game time. */
export function unitsOf(schema: Schema): string[] | undefined {
  const units = Object.keys(variantOf(schema, 'object')?.properties ?? {});
  return variantOf(schema, 'integer') && units.includes('seconds') ? units : undefined;
}

function variantInWords(schema: Schema): string {
  const { type, minimum, maximum = Number.MAX_SAFE_INTEGER, 'x-refers-to': kind } = schema;
  const range = maximum === Number.MAX_SAFE_INTEGER ? '' : ` from ${minimum ?? 0} to ${maximum}`;
  if (schema.const !== undefined) return String(schema.const);
  if (schema.enum) return schema.enum.join(' | ');
  if (kind !== undefined) return `${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind}`;
  if (type === 'array') return `a list (${inWords(itemOf(schema))}, …)`;
  if (type === 'integer') return `a whole number${range}`;
  if (type === 'number') return `a number${range}`;
  if (type === 'boolean') return 'true | false';
  if (type === 'object') return 'a JSON object';
  return type === 'string' ? 'text' : 'JSON';
}

/** What a field takes. */
export function inWords(schema: Schema): string {
  return unitsOf(schema) ? 'a span, such as "2 days"' : variantsOf(schema).map(variantInWords).join(' | ');
}
