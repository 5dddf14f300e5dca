import { Kind, type TSchema } from '@sinclair/typebox';
import { keywordsFor, type Hints } from '../presentation/hints.js';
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

/** The same field of a body, a view, a result or some odds, with what a console should know of it. */
export function hinted<Field extends TSchema | FieldType | DeclaredField>(field: Field, hints: Hints): Field;
export function hinted(field: TSchema | FieldType | DeclaredField, hints: Hints): object {
  const keywords = keywordsFor(hints);
  if (Kind in field) return { ...field, ...keywords };
  return 'presence' in field
    ? { ...field, type: withKeywords(field.type, keywords) }
    : withKeywords(field, keywords);
}

/** A field that is rarely needed, which a form folds away. */
export function rare<Field extends FieldType | DeclaredField>(field: Field): Field {
  return hinted(field, { rare: true });
}
