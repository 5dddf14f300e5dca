import { KindGuard, type TSchema } from '@sinclair/typebox';
import { streamOf } from './kind.js';
import { REFERS_TO } from './schema.js';
import { isList, isRecord, ownValue } from './records.js';

/** The streams of the aggregates that a value names, wherever its schema says `idOf`. */
export function streamsNamed(schema: TSchema | undefined, value: unknown): string[] {
  const kind: unknown = schema?.[REFERS_TO];
  if (typeof kind === 'string' && typeof value === 'string') return [streamOf({ name: kind }, value)];
  if (KindGuard.IsUnion(schema)) return schema.anyOf.flatMap((variant) => streamsNamed(variant, value));
  if (KindGuard.IsArray(schema) && isList(value))
    return value.flatMap((item) => streamsNamed(schema.items, item));
  if (!KindGuard.IsObject(schema) || !isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    streamsNamed(ownValue(schema.properties, key), field),
  );
}
