// A draft is what a form holds: numbers as typed, a span as an amount and a unit, a map as a list of pairs,
// and one of several shapes as the index of its `variant` with that one's `value`.
import { hintsOf, holds, type Json, type Schema } from '@leyline/client';
import { at, isBlank, isList, isRecord, textAt } from '../schema/json.js';
import { fieldsOf, fits, itemsOf, REFERS_TO, valuesOf, wordsOf } from '../schema/shapes.js';
import { readNumber, readNumbers, writeNumber } from './numbers.js';
import { hasVariants, variantsOf } from './variants.js';

export type Control =
  | 'reference'
  | 'word'
  | 'text'
  | 'number'
  | 'flag'
  | 'span'
  | 'numbers'
  | 'list'
  | 'map'
  | 'group'
  | 'variant';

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
  if (hasVariants(schema)) return 'variant';
  switch (schema.type) {
    case 'integer':
    case 'number':
      return 'number';
    case 'boolean':
      return 'flag';
    case 'array':
      return controlFor(itemsOf(schema)) === 'number' && !hintsOf(schema).suggests ? 'numbers' : 'list';
    case 'object':
      return valuesOf(schema) ? 'map' : 'group';
    default:
      return 'text';
  }
}

/** The amount of a span. */
export const amountIn = (unit: string): Schema => ({ type: 'integer', 'x-unit': unit });

/** A box cannot tell "no" from "not given". */
export function needsYesOrNo(schema: Schema): boolean {
  const { yesOrNo, mustChoose } = hintsOf(schema);
  return yesOrNo !== undefined || mustChoose !== undefined;
}

/** Whether a field may not be left to its default, given the draft or the body of the form. */
export function mustBeChosen(schema: Schema, form: Json): boolean {
  const { mustChoose = false } = hintsOf(schema);
  return typeof mustChoose === 'boolean' ? mustChoose : holds(mustChoose, form);
}

/** An amount or a list has no word for "all of them", so to leave it out is a choice that a box stands for. */
export function hasBoxForDefault(schema: Schema): boolean {
  return ['number', 'numbers', 'list'].includes(controlFor(schema));
}

export function isComplete(schema: Schema, body: Json): boolean {
  return fieldsOf(schema).every(
    ([key, field]) =>
      key in body ||
      !(schema.required?.includes(key) || (mustBeChosen(field, body) && !hasBoxForDefault(field))),
  );
}

/** Whether a list or a map says "none", which is not the same as leaving it out: its last row has been removed. */
export function isEmptied({ minItems = 0 }: Schema, draft: unknown): boolean {
  return isList(draft) && draft.length === 0 && minItems === 0;
}

/** A value of any shape, such as the rows of a table, is typed as JSON. What is no JSON is text. */
function isOpen({ type }: Schema): boolean {
  return type === undefined;
}

function jsonFrom(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The value to send, or undefined for a field that is left out. What is no number stays as typed, and is refused. */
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
      return text && (readNumber(text, schema).value ?? text);
    case 'numbers':
      return text && (readNumbers(text, itemsOf(schema)).value ?? text);
    case 'span': {
      const amount = textAt(draft, 'amount')?.trim();
      const unit = textAt(draft, 'unit') ?? DEFAULT_UNIT;
      return amount ? { [unit]: readNumber(amount, amountIn(unit)).value ?? amount } : undefined;
    }
    case 'variant': {
      const chosen = variantsOf(schema).find(({ key }) => key === at(draft, 'variant'));
      if (!chosen?.asked) return chosen?.whole.const;
      return chosen.fixed
        ? { ...chosen.fixed, ...bodyOf(chosen.asked, at(draft, 'value')) }
        : valueOf(chosen.asked, at(draft, 'value'));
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
  return control === 'flag' && !hintsOf(schema).mustChoose ? false : undefined;
}

export function bodyOf(schema: Schema, draft: unknown): Json {
  const entries = fieldsOf(schema).map(([key, field]): [string, unknown] => [
    key,
    valueOf(field, at(draft, key)) ?? (schema.required?.includes(key) ? nothing(field) : undefined),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * The draft that would send a value. Whatever has another shape than the form's is left blank, and so is
 * an empty list, unless it `isExact`: a variant is sent whole, so all that it says must come back.
 */
export function draftOf(schema: Schema, value: unknown, isExact = false): unknown {
  const control = controlFor(schema);
  const part = (field: Schema, each: unknown) => draftOf(field, each, isExact);
  if (control === 'group')
    return Object.fromEntries(fieldsOf(schema).map(([key, field]) => [key, part(field, at(value, key))]));
  if (control === 'text' && isOpen(schema)) return JSON.stringify(value);
  if (control === 'variant') {
    const chosen = variantsOf(schema).find(({ whole }) => fits(whole, value));
    return chosen && { variant: chosen.key, value: chosen.asked && draftOf(chosen.asked, value, true) };
  }
  if (control === 'span' || (isBlank(value) && !isExact) || !fits(schema, value)) return undefined;
  if (isList(value))
    return control === 'numbers' ? value.join(', ') : value.map((each) => part(itemsOf(schema), each));
  if (isRecord(value))
    return Object.entries(value).map(([key, each]) => ({ key, value: part(valuesOf(schema) ?? {}, each) }));
  return typeof value === 'number' ? writeNumber(value, schema) : value;
}
