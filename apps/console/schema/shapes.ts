import type { Schema } from '@leyline/client';
import { at, isList, isRecord } from './json.js';

export const REFERS_TO = 'x-refers-to';

export function itemsOf({ items = {} }: Schema): Schema {
  return 'length' in items ? {} : items;
}

/** The schema of each value of an object whose keys are not fixed. */
export function valuesOf({ additionalProperties, patternProperties = {} }: Schema): Schema | undefined {
  if (additionalProperties === true) return {};
  return additionalProperties || Object.values(patternProperties)[0];
}

export function fieldOf(schema: Schema, key: string): Schema {
  const { properties = {} } = schema;
  return (Object.hasOwn(properties, key) ? properties[key] : valuesOf(schema)) ?? {};
}

/** The schema of a form, whose fields take null only to be cleared. */
export function withoutNull(schema: Schema): Schema {
  const { anyOf, properties, ...rest } = schema;
  const [only, other] = anyOf?.filter(({ type }) => type !== 'null') ?? [];
  if (only && !other) return withoutNull({ ...only, ...rest });
  if (!properties) return schema;
  return {
    ...schema,
    properties: Object.fromEntries(fieldsOf(schema).map(([key, field]) => [key, withoutNull(field)])),
  };
}

export function fieldsOf({ properties = {} }: Schema): [string, Schema][] {
  return Object.entries(properties);
}

/** The words that it allows, if it is a choice of words. */
export function wordsOf(schema: Schema): readonly string[] | undefined {
  if (schema.enum) return schema.enum.map(String);
  if (typeof schema.const === 'string') return [schema.const];
  const choices = schema.anyOf?.filter(({ type }) => type !== 'null').map(wordsOf);
  return choices?.every((each) => each !== undefined) ? choices.flat() : undefined;
}

export function fits(schema: Schema, value: unknown): boolean {
  if (schema.anyOf) return schema.anyOf.some((each) => fits(each, value));
  if (schema.const !== undefined) return schema.const === value;
  if (isList(value)) return schema.type === 'array' && value.every((each) => fits(itemsOf(schema), each));
  if (isRecord(value)) {
    const fitsField = ([key, field]: [string, Schema]) =>
      at(value, key) === undefined || fits(field, at(value, key));
    return (
      schema.type === 'object' &&
      fieldsOf(schema).every(fitsField) &&
      (schema.required ?? []).every((key) => key in value)
    );
  }
  if (schema.type === undefined) return true;
  return (schema.type === 'integer' ? 'number' : schema.type) === (value === null ? 'null' : typeof value);
}

/** Of a union, the member that a value belongs to. */
export function narrowed(schema: Schema, value: unknown): Schema {
  if (schema.allOf) {
    const fields = schema.allOf.flatMap((part) => fieldsOf(narrowed(part, value)));
    return { type: 'object', properties: Object.fromEntries(fields) };
  }
  const members = schema.anyOf ?? [];
  const member = members.find((each) => fits(each, value)) ?? members[0];
  return member ? { description: schema.description, ...narrowed(member, value) } : schema;
}

/** The ids of one kind that a value holds, at any depth. */
export function idsIn(schema: Schema, value: unknown, kind: string): string[] {
  const exact = narrowed(schema, value);
  if (isList(value)) return value.flatMap((each) => idsIn(itemsOf(exact), each, kind));
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, each]) => idsIn(fieldOf(exact, key), each, kind));
  return typeof value === 'string' && exact[REFERS_TO] === kind ? [value] : [];
}
