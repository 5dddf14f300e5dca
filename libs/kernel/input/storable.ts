import { invalidField, type Refusal } from '../refusal.js';
import { readBody, type BodyClass } from './body.js';
import { pathTo } from './field.js';

export const DEEPEST_NESTING = 16;

/** PostgreSQL's text holds neither NUL nor half of a surrogate pair. */
export function isStorableText(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}

const UNSTORABLE = 'a NUL character or a lone surrogate';

/** Refuses JSON that could not be stored as it was sent, or that is nested too deeply to walk. */
export function checkStorable(json: unknown, path = '', depth = 1): Refusal | undefined {
  if (typeof json === 'string' && !isStorableText(json))
    return invalidField(path, `must not hold ${UNSTORABLE}`);
  if (typeof json !== 'object' || json === null) return undefined;
  if (depth > DEEPEST_NESTING)
    return invalidField(path, `is nested more than ${DEEPEST_NESTING} levels deep`);
  for (const key of Object.keys(json)) {
    if (!isStorableText(key)) return invalidField(path, `must not have a key that holds ${UNSTORABLE}`);
    const refusal = checkStorable(Reflect.get(json, key), pathTo(path, key), depth + 1);
    if (refusal) return refusal;
  }
  return undefined;
}

/** Reads a body that comes from outside, and so has not been found storable yet. */
export function readStorable<Body extends object>(type: BodyClass<Body>, json: unknown): Body | Refusal {
  return checkStorable(json) ?? readBody(type, json);
}
