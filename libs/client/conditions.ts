import type { Condition, Match } from './description.js';

function inside(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    ? Reflect.get(value, key)
    : undefined;
}

/** By a path such as `abilities.wis` or `items.length`. */
export function valueAt(json: unknown, path: string): unknown {
  return path.split('.').reduce(inside, json);
}

export function matches(match: Match, value: unknown): boolean {
  if (typeof match === 'boolean') return match === Boolean(Array.isArray(value) ? value.length : value);
  if (typeof match !== 'object') return match === value;
  if ('length' in match) return match.some((each) => each === value);
  const { atLeast = -Infinity, atMost = Infinity } = match;
  return typeof value === 'number' && atLeast <= value && value <= atMost;
}

function valuesAt(json: unknown, path: string): unknown[] {
  const step = (value: unknown, key: string): unknown[] =>
    key === '*' && Array.isArray(value) ? value : [inside(value, key)];
  return path
    .split('.')
    .reduce<unknown[]>((values, key) => values.flatMap((each) => step(each, key)), [json]);
}

/** A `*` in a path is any item of a list, and with `false`, every one. */
export function holds(condition: Condition, json: unknown): boolean {
  return Object.entries(condition).every(([path, match]) => {
    const found = valuesAt(json, path).map((value) => matches(match, value));
    return match === false ? found.every(Boolean) : found.some(Boolean);
  });
}

/** As `holds`, for a view of which the reader may have only a part: what is not in it does not count against it. */
export function applies(condition: Condition, view: object): boolean {
  return Object.entries(condition).every(
    ([path, match]) => !Object.hasOwn(view, path.replace(/\..*/, '')) || holds({ [path]: match }, view),
  );
}
