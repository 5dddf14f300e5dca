import type { TSchema } from '@sinclair/typebox';
import type { Kind } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import { REFERS_TO } from '../schema.js';
import { streamsNamed } from '../streams-named.js';
import type { Ruleset } from './ruleset.js';

/** Whether a value of this schema can name an aggregate of a kind. */
export function mayName(schema: TSchema, { name }: Kind): boolean {
  return JSON.stringify(schema).includes(`"${REFERS_TO}":"${name}"`);
}

/** The streams of the aggregates that an event's data names. */
export function streamsNamedBy({ stream, type, data }: WorldEvent, ruleset: Ruleset): string[] {
  return streamsNamed(ruleset.modelOf(stream).event(type).schema, data);
}
