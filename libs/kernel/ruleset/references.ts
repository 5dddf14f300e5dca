import { KindGuard, type TSchema } from '@sinclair/typebox';
import { streamOf, type Kind } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import { REFERS_TO } from '../schema.js';
import { isList, isRecord, own } from '../words.js';
import type { Ruleset } from './ruleset.js';

function named(schema: TSchema | undefined, value: unknown): string[] {
  const kind: unknown = schema?.[REFERS_TO];
  if (typeof kind === 'string' && typeof value === 'string') return [streamOf({ name: kind }, value)];
  if (KindGuard.IsUnion(schema)) return schema.anyOf.flatMap((variant) => named(variant, value));
  if (KindGuard.IsArray(schema) && isList(value)) return value.flatMap((item) => named(schema.items, item));
  if (!KindGuard.IsObject(schema) || !isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, field]) => named(own(schema.properties, key), field));
}

/** Whether a value of this schema can name an aggregate of a kind. */
export function mayName(schema: TSchema, { name }: Kind): boolean {
  return JSON.stringify(schema).includes(`"${REFERS_TO}":"${name}"`);
}

/** The streams of the aggregates that an event's data names. */
export function streamsNamedBy({ stream, type, data }: WorldEvent, ruleset: Ruleset): string[] {
  return named(ruleset.modelOf(stream).event(type).schema, data);
}
