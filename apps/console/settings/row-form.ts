import type { Json, Schema } from '@leyline/client';
import { bodyAsEdited, draftAsSent } from '../forms/as-sent.js';
import { at } from '../schema/json.js';
import { fieldsOf, fits, withoutNull } from '../schema/shapes.js';

/** A column that must be given but may be null is one that a form lets stay empty. */
function nullableIn(row: Schema): string[] {
  return fieldsOf(row).flatMap(([name, field]) =>
    row.required?.includes(name) && field.anyOf && fits(field, null) ? name : [],
  );
}

export function rowForm(row: Schema): Schema {
  const nullable = nullableIn(row);
  return { ...withoutNull(row), required: row.required?.filter((name) => !nullable.includes(name)) };
}

export function rowDraft(row: Schema, before: Json): Json {
  return draftAsSent(rowForm(row), before);
}

export function editedRow(row: Schema, before: Json, draft: Json): Json {
  const edited = bodyAsEdited(rowForm(row), before, draft);
  return {
    ...edited,
    ...Object.fromEntries(nullableIn(row).map((name) => [name, at(edited, name) ?? null])),
  };
}
