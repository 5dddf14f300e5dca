import { KindGuard, type TObject, type TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { REFERS_TO } from '../schema.js';
import { isShownIn } from '../shown-fields.js';
import { isList, isRecord, ownValue } from '../records.js';

/** Stands for a value that cannot be shown without naming something hidden. */
export const WITHHELD = Symbol('withheld');

type IsHidden = (kind: string, id: string) => boolean;

const referring = new WeakMap<TSchema, boolean>();

function holdsReference(schema: TSchema): boolean {
  let found = referring.get(schema);
  if (found === undefined) referring.set(schema, (found = JSON.stringify(schema).includes(REFERS_TO)));
  return found;
}

/**
 * A value without the Judge's fields, without those that its schema lacks, and without its references to
 * hidden aggregates, as `idOf` states.
 */
export function conceal(schema: TSchema, value: unknown, isHidden: IsHidden): unknown {
  if (value === null || value === undefined || KindGuard.IsUnknown(schema)) return value;
  if (typeof value !== 'object' && !holdsReference(schema)) return value;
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
  if (KindGuard.IsObject(schema) && isRecord(value)) return concealFields(schema, value, isHidden);
  if (KindGuard.IsRecord(schema) && isRecord(value)) {
    const entries = Object.values(schema.patternProperties).flatMap((values) =>
      Object.entries(value).map(([key, each]) => [key, conceal(values, each, isHidden)] as const),
    );
    return Object.fromEntries(entries.filter(([, shown]) => shown !== WITHHELD));
  }
  // A shape that this function does not know is denied, not guessed at.
  return WITHHELD;
}

function concealFields(schema: TObject, value: Record<string, unknown>, isHidden: IsHidden): unknown {
  const fields: Record<string, unknown> = {};
  let isWhole = true;
  // No early way out: one pass must ask about every reference, so that they can be looked up together.
  for (const [name, each] of Object.entries(value)) {
    const field = ownValue(schema.properties, name);
    if (!field || !isShownIn(value, field)) continue;
    const shown = conceal(field, each, isHidden);
    if (shown !== WITHHELD) fields[name] = shown;
    else if (schema.required?.includes(name)) isWhole = false;
  }
  return isWhole ? fields : WITHHELD;
}
