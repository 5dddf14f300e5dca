import {
  Type,
  type SchemaOptions,
  type TLiteral,
  type TNull,
  type TObject,
  type TProperties,
  type TSchema,
  type TString,
  type TUnion,
} from '@sinclair/typebox';
import { KEYWORDS } from './presentation/hints.js';

/** The JSON Schema keyword that marks a string as the id of a character, a place or another aggregate. */
export const REFERS_TO = 'x-refers-to';

/**
 * The id of an aggregate. Whatever holds the id of a hidden one is withheld from players: a nullable
 * field becomes null, an optional field or a list item is left out, and a required field takes its
 * whole object with it, up to the event itself.
 */
export function idOf(kind: { readonly name: string }, options?: SchemaOptions): TString {
  return Type.String({ ...options, [REFERS_TO]: kind.name });
}

/** TypeBox carries a schema's symbols over, and JSON leaves them out. */
export const IMPERSONAL = Symbol('term');

/**
 * A string that says nothing of anyone: a word of the rules, an id, or text that the ruleset wrote. An erasure leaves
 * it. Any other string without a pattern is taken for a name or free text, and is erased with the character.
 */
export function term(options?: SchemaOptions): TString {
  return Object.assign(Type.String({ ...options, [KEYWORDS.term]: true }), { [IMPERSONAL]: true });
}

export function nullable<T extends TSchema>(schema: T, options?: SchemaOptions): TUnion<[T, TNull]> {
  return Type.Union([schema, Type.Null()], options);
}

export function oneOf<const T extends string>(
  words: readonly T[],
  options?: SchemaOptions,
): TUnion<TLiteral<T>[]> {
  return Type.Union(
    words.map((word) => Type.Literal(word)),
    options,
  );
}

/** The options of an object that users supply, which may have no fields but its own. */
export const NO_OTHER_FIELDS = { additionalProperties: false } as const;

export function closedObject<P extends TProperties>(properties: P): TObject<P> {
  return Type.Object(properties, NO_OTHER_FIELDS);
}
