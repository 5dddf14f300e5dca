import { isRecord } from '@leyline/kernel';

function marked(_key: string, value: unknown): unknown {
  return isRecord(value) && value.type === 'integer' ? { ...value, format: 'int64' } : value;
}

/**
 * The JSON of a schema, or of a document of them. A generator makes a 32-bit field of an integer that is not marked,
 * and game time passes that in year 69. All are marked, so that none is forgotten and no type changes with a bound.
 */
export function jsonWithInt64(schemas: object): string {
  return JSON.stringify(schemas, marked);
}

export function withInt64(schema: object): unknown {
  return JSON.parse(jsonWithInt64(schema));
}
