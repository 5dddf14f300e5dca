import { KindGuard, type TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { CHARACTER } from './kind.js';
import { IMPERSONAL, REFERS_TO } from './schema.js';
import { isList, isRecord, ownValue } from './records.js';

/** What stands where a name or free text stood. Further texts of one character are `[erased 2]` and so on. */
export const ERASED = '[erased]';
const PLACEHOLDER = /^\[erased(?: (\d+))?\]$/;

export function placeholder(number: number): string {
  return number === 1 ? ERASED : `[erased ${number}]`;
}

/** Undefined unless the value is a placeholder. */
export function placeholderNumber(value: unknown): number | undefined {
  const found = typeof value === 'string' ? PLACEHOLDER.exec(value) : null;
  return found ? Number(found[1] ?? 1) : undefined;
}

/** A name, a label or other free text, where a schema places it. */
export interface FreeText {
  readonly text: string;
  /** The field that holds it. */
  readonly field: string;
  /** The id of the character whom it is about, if any. */
  readonly about: string | undefined;
}

/** Gives the text to put in the place of one. A label for which it gives another is taken off. */
export type Edit = (found: FreeText) => string;

/** A value, with what says where its free text is and whom that is about. */
export interface Described {
  /** Without one, every string is free text. */
  readonly schema: TSchema | undefined;
  readonly value: unknown;
  readonly about: string | undefined;
}

export const LABELS = 'labels';
const IDS = ['id', 'activityId', 'commandId'];
const NOT_FREE = ['const', 'enum', 'pattern', 'format', REFERS_TO];

/** A body is journalled as it was spelt, so it may fit no variant exactly. */
function variantFor(value: unknown, schema: TSchema | undefined): TSchema | undefined {
  if (!KindGuard.IsUnion(schema)) return schema;
  const variants = schema.anyOf.map((variant) => variantFor(value, variant));
  const type = isList(value) ? 'array' : typeof value;
  const alike = variants.filter((variant) => variant?.type === type);
  return alike.find((variant) => variant && Value.Check(variant, value)) ?? alike[0];
}

function schemaOfField(holder: TSchema | undefined, field: string): TSchema | undefined {
  if (KindGuard.IsRecord(holder)) return Object.values(holder.patternProperties)[0];
  if (!KindGuard.IsObject(holder)) return undefined;
  const { properties, additionalProperties: others } = holder;
  return ownValue(properties, field) ?? (KindGuard.IsSchema(others) ? others : undefined);
}

/** The value with each free text edited. An object that has a field `character` is about that character. */
export function edited({ schema: given, value, about }: Described, edit: Edit, field = ''): unknown {
  if (typeof value !== 'string' && !isRecord(value) && !isList(value)) return value;
  const schema = variantFor(value, given);
  if (value === '' || (schema && IMPERSONAL in schema)) return value;
  if (typeof value === 'string') {
    const isFree =
      !IDS.includes(field) && field !== CHARACTER && !NOT_FREE.some((key) => schema && key in schema);
    return isFree ? edit({ text: value, field, about }) : value;
  }
  if (isList(value)) {
    const items = KindGuard.IsArray(schema) ? schema.items : undefined;
    return value.map((item) => edited({ schema: items, value: item, about }, edit, field));
  }
  const entries = Object.entries(value);
  if (field === LABELS) {
    const stays = (text: string) => edit({ text, field, about }) === text;
    return Object.fromEntries(entries.filter(([name, each]) => stays(`${name}:${String(each)}`)));
  }
  const whose = typeof value.character === 'string' ? value.character : about;
  return Object.fromEntries(
    entries.map(([name, each]) => [
      name,
      edited({ schema: schemaOfField(schema, name), value: each, about: whose }, edit, name),
    ]),
  );
}

export function freeTextIn(described: Described): FreeText[] {
  const found: FreeText[] = [];
  edited(described, (each) => {
    found.push(each);
    return each.text;
  });
  return found;
}

function holdsPlaceholder(value: unknown): boolean {
  const parts = isList(value) ? value : isRecord(value) ? Object.values(value) : [];
  return placeholderNumber(value) !== undefined || parts.some(holdsPlaceholder);
}

function fits(stored: unknown, given: unknown, field = ''): boolean {
  if (placeholderNumber(stored) !== undefined) return typeof given === 'string';
  if (isList(stored))
    return (
      isList(given) && stored.length === given.length && stored.every((each, at) => fits(each, given[at]))
    );
  if (!isRecord(stored) || !isRecord(given)) return stored === given;
  const names = Object.keys(stored);
  if (field === LABELS && names.length === 0) return true;
  return (
    names.length === Object.keys(given).length &&
    names.every((name) => fits(stored[name], ownValue(given, name), name))
  );
}

/** Whether a stored body is what an erasure would have left of the one given. */
export function isErasedFrom(stored: unknown, given: unknown): boolean {
  return holdsPlaceholder(stored) && fits(stored, given);
}
