import { Kind, type TSchema } from '@sinclair/typebox';
import { keywordsFor, type Hints } from '../presentation/hints.js';
import { JUDGE_ONLY } from '../shown-fields.js';
import type { DeclaredField } from './body.js';
import type { FieldType } from './field.js';

function withKeywords(type: FieldType, keywords: object): FieldType {
  const { schema, asPatch } = type;
  return {
    ...type,
    schema: { ...schema, ...keywords },
    ...(asPatch && { asPatch: () => withKeywords(asPatch(), keywords) }),
  };
}

function marked(field: FieldType | DeclaredField, keywords: object): object {
  return 'presence' in field
    ? { ...field, type: withKeywords(field.type, keywords) }
    : withKeywords(field, keywords);
}

/** The same field of a body, a view, a result or some odds, with what a console should know of it. */
export function hinted<Field extends TSchema | FieldType | DeclaredField>(field: Field, hints: Hints): Field;
export function hinted(field: TSchema | FieldType | DeclaredField, hints: Hints): object {
  const keywords = keywordsFor(hints);
  return Kind in field ? { ...field, ...keywords } : marked(field, keywords);
}

/** A field that is rarely needed, which a form folds away. */
export function rare<Field extends FieldType | DeclaredField>(field: Field): Field {
  return hinted(field, { rare: true });
}

/** The one value that a player may give for a field of the Judge's. JSON leaves a symbol out. */
export const HARMLESS = Symbol('harmless');

/**
 * A field that states a fact of the world: a player is not offered it, and is refused for giving it.
 * `harmless` is the value, if there is one, that says no more than leaving it out.
 */
export function judgeOnly<Field extends DeclaredField>(field: Field, harmless?: unknown): Field;
export function judgeOnly(field: DeclaredField, harmless?: unknown): object {
  return marked(field, { [JUDGE_ONLY]: true, [HARMLESS]: harmless });
}
