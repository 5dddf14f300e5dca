import { hintsOf, type Schema } from '@leyline/client';
import type { Almanac } from '../almanac.js';
import { isList, isRecord, ownValue } from '../kernel.js';
import { itemOf } from '../schemas.js';

function shapesOf(schema: Schema): readonly Schema[] {
  return [schema, ...((schema.anyOf ?? schema.allOf)?.flatMap(shapesOf) ?? [])];
}

function dated(value: unknown, schema: Schema, almanac: Almanac): unknown {
  if (isRecord(value)) return withDates(value, schema, almanac);
  if (isList(value)) {
    const item = itemOf(shapesOf(schema).find(({ items }) => items) ?? {});
    return value.map((each) => dated(each, { 'x-unit': hintsOf(schema).unit, ...item }, almanac));
  }
  if (typeof value !== 'number') return value;
  const { unit } = hintsOf(schema);
  if (unit === 'moment') return almanac.date(value);
  return unit === 'span' ? almanac.span(value) : value;
}

/** A view, a result or some odds, with dates and spans in place of seconds. */
export function withDates(record: object, schema: Schema, almanac: Almanac): object {
  const shapes = shapesOf(schema);
  const fields: [string, unknown][] = Object.entries(record);
  return Object.fromEntries(
    fields.map(([name, value]) => {
      const [field = {}] = shapes.flatMap(({ properties = {} }) => ownValue(properties, name) ?? []);
      return [name, dated(value, field, almanac)];
    }),
  );
}
