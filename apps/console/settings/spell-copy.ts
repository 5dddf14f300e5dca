import type { Json, Schema } from '@leyline/client';
import { at, isRecord } from '../schema/json.js';
import { fieldsOf, fits } from '../schema/shapes.js';

/** What a view has as null, a body leaves out. */
function taken(schema: Schema, view: Json): Json {
  const terms = fieldsOf(schema).flatMap(([key, field]) => {
    const whole = at(view, key) ?? undefined;
    const value = field.properties && isRecord(whole) && !fits(field, whole) ? taken(field, whole) : whole;
    return value !== undefined && fits(field, value) ? [[key, value] as const] : [];
  });
  return Object.fromEntries(terms);
}

/** All of a spell's view that the command which defines one takes, but for what must be the copy's own. */
export function termsOf(defining: Schema, spell: Json): Json {
  return taken(defining, { ...spell, id: undefined, name: undefined });
}
