import type { Json, Schema } from '@leyline/client';
import { at } from '../schema/json.js';
import { fieldsOf, fits } from '../schema/shapes.js';

/** All of a spell's view that the command which defines one takes, but for what must be the copy's own. */
export function termsOf(defining: Schema, spell: Json): Json {
  const terms = fieldsOf(defining).flatMap(([key, field]) => {
    const value = at(spell, key) ?? undefined;
    return value !== undefined && key !== 'id' && key !== 'name' && fits(field, value)
      ? [[key, value] as const]
      : [];
  });
  return Object.fromEntries(terms);
}
