import { KindGuard, Type, type TSchema, type TUnsafe } from '@sinclair/typebox';
import { KEYWORDS } from '../presentation/hints.js';
import { IMPERSONAL, nullable, oneOf } from '../schema.js';
import { isList } from '../records.js';
import type { FieldType } from './field.js';
import type { FieldDeclaration } from './with-fields.js';

type Scalar = string | number | boolean;

const LIMITS = [
  'minimum',
  'maximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'pattern',
  'minItems',
  'maxItems',
];

function withoutLimits(schema: TSchema): TSchema {
  if (KindGuard.IsArray(schema)) return Type.Array(withoutLimits(schema.items));
  const words: unknown = schema.enum;
  if (isList(words)) return oneOf(words.map(String));
  // Without its pattern, an erasure would take an id for free text.
  const plain = { ...schema, ...('pattern' in schema && { [IMPERSONAL]: true, [KEYWORDS.term]: true }) };
  for (const limit of LIMITS) Reflect.deleteProperty(plain, limit);
  return plain;
}

/**
 * The schema of a body's field, for the event or the view that keeps its value. It has the field's type and description,
 * and not its limits, so that what is stored stays valid when those change. A `clearable` one may be null.
 */
export function storedAs<Value extends Scalar | Scalar[] | null>(
  field: FieldType<Value> | FieldDeclaration<Value>,
): TUnsafe<Value>;
export function storedAs(field: FieldType | FieldDeclaration): TSchema {
  if (!('presence' in field)) return withoutLimits(field.schema);
  const { type, description, presence } = field;
  const value = withoutLimits(type.schema);
  return {
    ...(presence === 'clearable' ? nullable(value) : value),
    ...(description !== undefined && { description }),
  };
}
