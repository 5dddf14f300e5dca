// A command that was sent, back in its form. What the form cannot hold, or nobody touches, goes out as it came in.
import { dateAt, hintsOf, type Calendar, type Json, type Schema } from '@leyline/client';
import { at, isList, isRecord } from '../schema/json.js';
import { isSame } from '../schema/same.js';
import { fieldOf, fieldsOf, itemsOf } from '../schema/shapes.js';
import { bodyOf, controlFor, draftOf } from './draft.js';

const UNITS = Object.entries({ days: 86_400, hours: 3600, minutes: 60 });

/** A span may have been sent as a number of seconds, which nobody wants to read. */
function inUnits(schema: Schema, value: unknown): unknown {
  if (typeof value !== 'number' || controlFor(schema) !== 'span') return value;
  const [unit, length] = UNITS.find(([, each]) => value % each === 0) ?? ['seconds', 1];
  return { [unit]: value / length };
}

/** The control for a span holds one unit, so a span of several gets a box for each. */
export function schemaAsSent(schema: Schema, sent: unknown): Schema {
  if (!isRecord(sent)) return schema;
  const control = controlFor(schema);
  if (control === 'span' && Object.keys(sent).length > 1)
    return {
      title: schema.title ?? hintsOf(schema).title,
      ...schema.anyOf?.find(({ properties }) => properties),
    };
  if (control !== 'group') return schema;
  const fields = fieldsOf(schema).map(([key, field]) => [key, schemaAsSent(field, at(sent, key))] as const);
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** A moment may have been sent as a number of seconds too, and its form takes a date. */
export function withDates(schema: Schema, sent: Json, calendar: Calendar): Json {
  const dated = ([key, value]: [string, unknown]): [string, unknown] => [
    key,
    typeof value === 'number' && hintsOf(fieldOf(schema, key)).unit === 'moment'
      ? dateAt(value, calendar)
      : value,
  ];
  return Object.fromEntries(Object.entries(sent).map(dated));
}

function partAsSent(schema: Schema, sent: unknown): unknown {
  const control = controlFor(schema);
  if (control === 'group') return draftAsSent(schema, sent);
  if (control === 'list' && isList(sent)) return sent.map((each) => partAsSent(itemsOf(schema), each));
  if (control !== 'span')
    return draftOf(schema, control === 'numbers' && typeof sent === 'number' ? [sent] : sent);
  const span = inUnits(schema, sent);
  const [part] = isRecord(span) ? Object.entries(span) : [];
  return part && { unit: part[0], amount: String(part[1]) };
}

export function draftAsSent(schema: Schema, sent: unknown): Json {
  return Object.fromEntries(fieldsOf(schema).map(([key, field]) => [key, partAsSent(field, at(sent, key))]));
}

function merged(schema: Schema, sent: unknown, shown: unknown, edited: unknown): unknown {
  if (sent !== undefined && isSame(shown, edited)) return sent;
  if (controlFor(schema) !== 'group' || !isRecord(sent) || !isRecord(edited)) return edited;
  const entries = Object.keys({ ...sent, ...edited }).map(
    (key) => [key, merged(fieldOf(schema, key), at(sent, key), at(shown, key), at(edited, key))] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The body that was sent, with the edits of a draft that began as `first`. */
export function bodyAsEdited(
  schema: Schema,
  sent: Json,
  draft: Json,
  first = draftAsSent(schema, sent),
): Json {
  const body = merged(schema, sent, bodyOf(schema, first), bodyOf(schema, draft));
  return isRecord(body) ? { ...bodyOf(schema, {}), ...body } : {};
}
