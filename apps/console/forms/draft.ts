// A draft is what a form holds: numbers as typed, a span as an amount and a unit, a map as a list of pairs.
import type { Json, Schema } from '@leyline/client';
import { at, isBlank, isList, isRecord, textAt } from '../schema/json.js';
import { fieldsOf, fits, itemsOf, REFERS_TO, valuesOf, wordsOf } from '../schema/shapes.js';

export type Control =
  'reference' | 'word' | 'text' | 'number' | 'flag' | 'span' | 'numbers' | 'list' | 'map' | 'group';

export const DEFAULT_UNIT = 'days';

/** The units of a span, if it is one. */
export function unitsOf({ anyOf = [] }: Schema): string[] | undefined {
  const parts = anyOf.find(({ properties = {} }) => 'seconds' in properties);
  return parts && fieldsOf(parts).map(([unit]) => unit);
}

export function controlFor(schema: Schema): Control {
  if (schema[REFERS_TO]) return 'reference';
  if (wordsOf(schema)) return 'word';
  if (unitsOf(schema)) return 'span';
  switch (schema.type) {
    case 'integer':
    case 'number':
      return 'number';
    case 'boolean':
      return 'flag';
    case 'array':
      return controlFor(itemsOf(schema)) === 'number' ? 'numbers' : 'list';
    case 'object':
      return valuesOf(schema) ? 'map' : 'group';
    default:
      return 'text';
  }
}

/** A box cannot tell "no" from "not given", which matters only where the default is not simply no. */
export function needsYesOrNo({ description = '' }: Schema): boolean {
  return /default/i.test(description);
}

/** Whether a list or a map says "none", which is not the same as leaving it out: its last row has been removed. */
export function isEmptied({ minItems = 0 }: Schema, draft: unknown): boolean {
  return isList(draft) && draft.length === 0 && minItems === 0;
}

/** What is no number is sent as typed, so that the server says what is wrong with it. */
function numberFrom(text: string): number | string {
  const digits = text.trim().replace('−', '-');
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : text;
}

/** A value of any shape, such as the rows of a table, is typed as JSON. What is no JSON is text. */
function isOpen({ type, anyOf }: Schema): boolean {
  return type === undefined && anyOf === undefined;
}

function jsonFrom(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The value to send, or undefined for a field that is left out. */
export function valueOf(schema: Schema, draft: unknown): unknown {
  const text = typeof draft === 'string' && draft.trim() !== '' ? draft : undefined;
  const rows = isList(draft) && (draft.length > 0 || isEmptied(schema, draft)) ? draft : undefined;
  switch (controlFor(schema)) {
    case 'reference':
    case 'word':
      return text;
    case 'text':
      return text && isOpen(schema) ? jsonFrom(text) : text;
    case 'flag':
      return draft;
    case 'number':
      return text && numberFrom(text);
    case 'numbers':
      return text
        ?.split(/[\s,]+/)
        .filter(Boolean)
        .map(numberFrom);
    case 'span': {
      const amount = textAt(draft, 'amount')?.trim();
      return amount ? { [textAt(draft, 'unit') ?? DEFAULT_UNIT]: numberFrom(amount) } : undefined;
    }
    case 'list':
      return rows?.map((row) => valueOf(itemsOf(schema), row) ?? null);
    case 'map': {
      const entry = (row: unknown) => [
        textAt(row, 'key') ?? '',
        valueOf(valuesOf(schema) ?? {}, at(row, 'value')) ?? null,
      ];
      return rows && Object.fromEntries(rows.map(entry));
    }
    case 'group': {
      const isTouched = fieldsOf(schema).some(([key, field]) => valueOf(field, at(draft, key)) !== undefined);
      return isTouched ? bodyOf(schema, draft) : undefined;
    }
  }
}

/** What stands for "none" where a field cannot be left out. */
export function nothing(schema: Schema): unknown {
  const control = controlFor(schema);
  if (control === 'list' || control === 'numbers') return [];
  if (control === 'group') return bodyOf(schema, {});
  if (control === 'map') return {};
  return control === 'flag' ? false : undefined;
}

export function bodyOf(schema: Schema, draft: unknown): Json {
  const entries = fieldsOf(schema).map(([key, field]): [string, unknown] => [
    key,
    valueOf(field, at(draft, key)) ?? (schema.required?.includes(key) ? nothing(field) : undefined),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The draft that would send a value. Whatever has another shape than the form's is left blank. */
export function draftOf(schema: Schema, value: unknown): unknown {
  const control = controlFor(schema);
  if (control === 'group')
    return Object.fromEntries(fieldsOf(schema).map(([key, field]) => [key, draftOf(field, at(value, key))]));
  if (control === 'text' && isOpen(schema)) return JSON.stringify(value);
  if (control === 'span' || isBlank(value) || !fits(schema, value)) return undefined;
  if (isList(value))
    return control === 'numbers' ? value.join(', ') : value.map((each) => draftOf(itemsOf(schema), each));
  if (isRecord(value))
    return Object.entries(value).map(([key, each]) => ({
      key,
      value: draftOf(valuesOf(schema) ?? {}, each),
    }));
  return typeof value === 'number' ? String(value) : value;
}
