import { isList, isRecord } from '../kernel.js';

const NOTHING = '-';

export function isEmpty(value: unknown): boolean {
  if (isList(value) || isRecord(value)) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === '';
}

/** "stigmaThreshold" is "stigma threshold". */
export function label(key: string): string {
  return key.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function inner(value: unknown): string {
  return !isEmpty(value) && typeof value === 'object' ? `(${inline(value)})` : inline(value);
}

/** Any value of any ruleset, on one line and without JSON's punctuation. */
export function inline(value: unknown): string {
  if (isEmpty(value)) return NOTHING;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number' && !Number.isInteger(value)) {
    return String(Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(3)));
  }
  if (isList(value)) return value.map(inner).join(', ');
  if (!isRecord(value)) return String(value);
  const entries = Object.entries(value).filter(([, each]) => !isEmpty(each));
  return entries.map(([key, each]) => `${label(key)} ${inner(each)}`).join(', ') || NOTHING;
}
