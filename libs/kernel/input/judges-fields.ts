import { Value } from '@sinclair/typebox/value';
import { fieldTitle } from '../presentation/titles.js';
import { JUDGE_ONLY } from '../shown-fields.js';
import { isList, isRecord } from '../records.js';
import { fieldsOf } from './body.js';
import { HARMLESS } from './hinted.js';

/** The titles of the fields in a body, at any depth, that only the Judge may give as they are. */
export function judgesFieldsIn(value: unknown): string[] {
  if (isList(value)) return value.flatMap(judgesFieldsIn);
  if (value instanceof Map) return [...value.values()].flatMap(judgesFieldsIn);
  if (!isRecord(value)) return [];
  const prototype: unknown = Object.getPrototypeOf(value);
  return [...fieldsOf(prototype)].flatMap(([name, field]) => {
    const { schema } = field.type;
    const given = value[name];
    if (schema[JUDGE_ONLY] !== true) return judgesFieldsIn(given);
    const unsaid: unknown[] = [undefined, Reflect.get(field, 'byDefault'), Reflect.get(schema, HARMLESS)];
    return unsaid.some((each) => Value.Equal(each, given)) ? [] : fieldTitle(name, schema);
  });
}
