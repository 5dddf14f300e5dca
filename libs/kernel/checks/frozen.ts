import { isList, isRecord } from '../records.js';

function isScalar(value: unknown): boolean {
  return value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
}

const classOf = (value: unknown) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** The path of the first part that JSON would not give back, and what that is. All before it is frozen. */
function freeze(value: unknown): [path: string, what: string] | undefined {
  if (isScalar(value)) return undefined;
  // Left alone, its rejection would end the process.
  if (value instanceof Promise) value.catch(() => undefined);
  if (!isList(value) && !(isRecord(value) && classOf(value) === 'Object'))
    return ['', typeof value === 'number' || value === undefined ? String(value) : `a ${classOf(value)}`];
  // A new state shares most of its parts with the last.
  if (Object.isFrozen(value)) return undefined;
  for (const [key, part] of Object.entries(value)) {
    const found = part === undefined && !isList(value) ? undefined : freeze(part);
    if (found) return [`.${key}${found[0]}`, found[1]];
  }
  Object.freeze(value);
  return undefined;
}

/**
 * Holds a value to being plain JSON, and keeps it so. A state that was changed in place, or that held a Map, would
 * differ from its replay and from its snapshot, and nothing would tell.
 */
export function frozen<Value>(value: Value, name: string): Value {
  const found = freeze(value);
  if (found) throw new TypeError(`${name}${found[0]} is ${found[1]}, which JSON cannot hold`);
  return value;
}
