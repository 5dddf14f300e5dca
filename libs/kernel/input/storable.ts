import { invalidField, type Refusal } from '../refusal.js';
import { readBody, type BodyClass } from './body.js';
import { pathTo } from './field.js';

export const DEEPEST_NESTING = 16;

/** PostgreSQL's text holds neither NUL nor half of a surrogate pair. */
export function isStorableText(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}

const UNSTORABLE = 'a NUL character or a lone surrogate';

interface Fault {
  /** From the outside in. */
  readonly keys: (string | number)[];
  readonly message: string;
}

function faultIn(json: unknown, depth: number): Fault | undefined {
  if (typeof json === 'string' && !isStorableText(json))
    return { keys: [], message: `must not hold ${UNSTORABLE}` };
  if (typeof json !== 'object' || json === null) return undefined;
  if (depth > DEEPEST_NESTING)
    return { keys: [], message: `is nested more than ${DEEPEST_NESTING} levels deep` };
  const keys = Array.isArray(json) ? undefined : Object.keys(json);
  if (keys && !keys.every(isStorableText))
    return { keys: [], message: `must not have a key that holds ${UNSTORABLE}` };
  const values: unknown[] = Array.isArray(json) ? json : Object.values(json);
  for (let index = 0; index < values.length; index++) {
    const fault = faultIn(values[index], depth + 1);
    if (fault) return { ...fault, keys: [keys?.[index] ?? index, ...fault.keys] };
  }
  return undefined;
}

/** Refuses JSON that could not be stored as it was sent, or that is nested too deeply to walk. */
export function checkStorable(json: unknown, path = '', depth = 1): Refusal | undefined {
  const fault = faultIn(json, depth);
  return fault && invalidField(fault.keys.reduce<string>(pathTo, path), fault.message);
}

/** Reads a body that comes from outside, and so has not been found storable yet. */
export function readStorable<Body extends object>(type: BodyClass<Body>, json: unknown): Body | Refusal {
  return checkStorable(json) ?? readBody(type, json);
}
