import {
  KindGuard,
  Type,
  type ObjectOptions,
  type Static,
  type TObject,
  type TOptionalWithFlag,
  type TProperties,
  type TSchema,
} from '@sinclair/typebox';
import { memoized } from './memoized.js';
import { ownValue } from './records.js';

/** The JSON Schema keyword on each field that no declaration names. */
export const JUDGE_ONLY = 'x-judge-only';

// TypeBox's Optional, Partial and Pick carry a schema's symbols over, and JSON leaves them out.
const DECLARED = Symbol('declared');
const SHOWN_IF = Symbol('shown if');

type Fields = Readonly<Record<string, unknown>>;

interface Marked extends TSchema {
  readonly [DECLARED]?: true;
  [SHOWN_IF]?(holder: Fields): boolean;
}

interface ShowingOptions<P extends TProperties> extends ObjectOptions {
  /** Further fields, each shown only in an object that passes its test. */
  readonly shownIf?: { readonly [Name in keyof P]?: (holder: Static<TObject<P>>) => boolean };
}

type Showing<P extends TProperties, Shown> = {
  [Name in keyof P]: Name extends Shown ? P[Name] : TOptionalWithFlag<P[Name], true>;
};

/**
 * An object of which players and spectators get only the fields named. Each other field is the Judge's, and so
 * optional. Every object inside what an event shows is one of these.
 */
export function objectShowing<P extends TProperties, Shown extends keyof P & string = never>(
  shown: readonly Shown[],
  properties: P,
  options?: ShowingOptions<NoInfer<P>>,
): TObject<Showing<P, Shown>>;
export function objectShowing(
  shown: readonly string[],
  properties: TProperties,
  { shownIf = {}, ...options }: ShowingOptions<TProperties> = {},
): TObject {
  const marked = Object.entries(properties).map(([name, field]): [string, TSchema] => {
    if (shown.includes(name)) return [name, field];
    const test = ownValue(shownIf, name);
    return [name, Type.Optional(test ? { ...field, [SHOWN_IF]: test } : keptToJudge(field))];
  });
  return Object.assign(Type.Object(Object.fromEntries(marked), options), { [DECLARED]: true });
}

/** An object that can hold no secret, such as a rule stated as data. It may have no fields but its own. */
export function shownWhole<P extends TProperties>(properties: P, options?: ObjectOptions): TObject<P> {
  return Object.assign(Type.Object(properties, { ...options, additionalProperties: false }), {
    [DECLARED]: true,
  });
}

export function keptToJudge(field: TSchema): TSchema {
  return { ...field, [JUDGE_ONLY]: true };
}

/** Whether others than the Judge may have a field of this object. */
export function isShownIn(holder: Fields, field: Marked): boolean {
  return field[JUDGE_ONLY] !== true && (field[SHOWN_IF]?.(holder) ?? true);
}

/** Gives the paths of those parts of a schema that pass a test. It does not look inside a field of the Judge's. */
function pathsWhere(test: (part: Marked) => boolean): (schema: TSchema, path: string) => string[] {
  // Events share large parts, such as a spell's effects.
  const within: (schema: TSchema) => string[] = memoized((schema: TSchema) => {
    const parts = schema[JUDGE_ONLY] === true ? [] : partsOf(schema);
    const inner = parts.flatMap(([step, part]) => within(part).map((path) => step + path));
    return test(schema) ? ['', ...inner] : inner;
  });
  return (schema, start) => within(schema).map((path) => start + path);
}

function partsOf(schema: TSchema): [step: string, part: TSchema][] {
  if (KindGuard.IsObject(schema))
    return Object.entries(schema.properties).map(([name, field]) => [`.${name}`, field]);
  if (KindGuard.IsUnion(schema)) return schema.anyOf.map((variant) => ['', variant]);
  if (KindGuard.IsArray(schema)) return [['', schema.items]];
  if (KindGuard.IsRecord(schema)) return Object.values(schema.patternProperties).map((value) => ['', value]);
  return [];
}

/** The paths of the fields that are the Judge's, always or at times. */
export const secretsIn = pathsWhere((part) => part[JUDGE_ONLY] === true || part[SHOWN_IF] !== undefined);

/** The paths of whatever would be shown with fields that nobody has declared. */
export const undeclaredIn = pathsWhere((part) => {
  if (part[DECLARED] || part[JUDGE_ONLY] === true) return false;
  return KindGuard.IsObject(part) || KindGuard.IsIntersect(part) || KindGuard.IsTuple(part);
});

/** For a reader who may be given only some of an object's fields, and so can count on no others. */
export function narrowedTo(fields: readonly string[], schema: TObject): TObject {
  return { ...schema, required: schema.required?.filter((field) => fields.includes(field)) };
}
