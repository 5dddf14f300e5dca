import { KindGuard, type TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { JUDGE_ONLY, REFERS_TO } from '../schema.js';
import { isList, isRecord, own } from '../words.js';

/** Stands for a value that cannot be shown without naming something hidden. */
export const WITHHELD = Symbol('withheld');

const sensitive = new WeakMap<TSchema, boolean>();

function mayHoldSecrets(schema: TSchema): boolean {
  let found = sensitive.get(schema);
  if (found === undefined) {
    const text = JSON.stringify(schema);
    sensitive.set(schema, (found = text.includes(REFERS_TO) || text.includes(JUDGE_ONLY)));
  }
  return found;
}

/** A value without the Judge's fields, and without its references to hidden aggregates, as `idOf` states. */
export function conceal(
  schema: TSchema,
  value: unknown,
  isHidden: (kind: string, id: string) => boolean,
): unknown {
  if (schema[JUDGE_ONLY] === true) return WITHHELD;
  if (value === null || value === undefined || !mayHoldSecrets(schema)) return value;
  const kind: unknown = schema[REFERS_TO];
  if (typeof kind === 'string' && typeof value === 'string') return isHidden(kind, value) ? WITHHELD : value;

  if (KindGuard.IsUnion(schema)) {
    const variant = schema.anyOf.find((each) => Value.Check(each, value));
    const shown = variant ? conceal(variant, value, isHidden) : WITHHELD;
    return shown === WITHHELD && schema.anyOf.some(KindGuard.IsNull) ? null : shown;
  }
  if (KindGuard.IsArray(schema) && isList(value)) {
    return value.map((item) => conceal(schema.items, item, isHidden)).filter((item) => item !== WITHHELD);
  }
  if (KindGuard.IsObject(schema) && isRecord(value)) {
    const fields = Object.entries(value).map(([key, field]) => {
      const fieldSchema = own(schema.properties, key);
      return [key, fieldSchema ? conceal(fieldSchema, field, isHidden) : field] as const;
    });
    if (fields.some(([key, field]) => field === WITHHELD && schema.required?.includes(key))) return WITHHELD;
    return Object.fromEntries(fields.filter(([, field]) => field !== WITHHELD));
  }
  // A reference in a shape that this function does not know is denied, not guessed at.
  return WITHHELD;
}
