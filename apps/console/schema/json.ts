import type { Json } from '@leyline/client';

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isRecord(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !isList(value);
}

/** Follows a path of own keys, since users may name a thing `constructor`. */
export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce(
    (inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  );
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: unknown, ...path: string[]): number | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' ? found : undefined;
}

export function listAt(value: unknown, ...path: string[]): readonly unknown[] {
  const found = at(value, ...path);
  return isList(found) ? found : [];
}

export function isBlank(value: unknown): boolean {
  if (isList(value)) return value.length === 0;
  return isRecord(value) ? Object.values(value).every(isBlank) : value === null || value === undefined;
}
