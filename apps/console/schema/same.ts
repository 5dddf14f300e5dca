import { isList, isRecord } from './json.js';

function inOrder(value: unknown): unknown {
  if (isList(value)) return value.map(inOrder);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, inOrder(value[key])]),
  );
}

/** One text for all equal values, since a database does not keep the order of keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(inOrder(value) ?? null);
}

export function isSame(one: unknown, other: unknown): boolean {
  return canonical(one) === canonical(other);
}
