import { KindGuard, type TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { REFERS_TO } from '../schema.js';
import { isList, isRecord, own } from '../words.js';

/** Stands for a value that cannot be shown without naming something hidden. */
export const WITHHELD = Symbol('withheld');

const referring = new WeakMap<TSchema, boolean>();

function refers(schema: TSchema): boolean {
  let found = referring.get(schema);
  if (found === undefined) referring.set(schema, (found = JSON.stringify(schema).includes(REFERS_TO)));
  return found;
}

/** A value without its references to hidden aggregates, by the rule that `idOf` states. */
export function conceal(
  schema: TSchema,
  value: unknown,
  isHidden: (kind: string, id: string) => boolean,
): unknown {
  if (value === null || value === undefined || !refers(schema)) return value;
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
