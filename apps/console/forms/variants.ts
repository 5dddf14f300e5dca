// A value that has one of several shapes, such as one of the things that a spell does.
import type { Json, Schema } from '@leyline/client';
import { fieldsOf, itemsOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { capitalized, inWords } from '../schema/words.js';

export interface Variant {
  readonly key: string;
  readonly title: string;
  readonly whole: Schema;
  /** What is left to ask once it is chosen. A mere word has none. */
  readonly asked?: Schema;
  /** Of an object: the fields that choosing it settles. */
  readonly fixed?: Json;
}

function membersOf(schema: Schema): Schema[] {
  return schema.anyOf ? schema.anyOf.flatMap(membersOf) : schema.type === 'null' ? [] : [schema];
}

export function hasVariants(schema: Schema): boolean {
  return schema.anyOf !== undefined && membersOf(schema).some((each) => each.properties ?? each.const);
}

/** What may be left out is folded away. An object may say something just by being there, so that is a choice too. */
function askedOf(schema: Schema): Schema {
  if (schema.type === 'array') return { ...schema, items: askedOf(itemsOf(schema)) };
  if (!schema.properties) return schema;
  const asked = ([key, field]: [string, Schema]): [string, Schema] => {
    if (schema.required?.includes(key)) return [key, askedOf(field)];
    const { description, properties } = field;
    const optional = properties
      ? { title: titleOfField(key, field), description, anyOf: [{ ...field, title: 'Yes' }] }
      : askedOf(field);
    return [key, { ...optional, 'x-rare': true }];
  };
  return { ...schema, properties: Object.fromEntries(fieldsOf(schema).map(asked)) };
}

function variantOf(whole: Schema, index: number): Variant {
  const key = String(index);
  if (whole.const !== undefined) return { key, whole, title: inWords(String(whole.const)) };
  if (!whole.properties)
    return {
      key,
      whole,
      asked: whole,
      title: whole.title ?? (whole.type === 'string' ? 'Written out' : 'Number'),
    };
  const needed = fieldsOf(whole).filter(([name]) => whole.required?.includes(name));
  const settled = needed.filter(([, field]) => field.const !== undefined);
  const words =
    settled.length > 0
      ? settled.map(([, field]) => inWords(String(field.const)))
      : needed.map(([name, field]) => titleOfField(name, field));
  const open = fieldsOf(whole).filter(([name]) => !settled.some(([each]) => each === name));
  return {
    key,
    whole,
    title: whole.title ?? capitalized(words.join(' and ').toLowerCase()),
    asked: askedOf({ ...whole, properties: Object.fromEntries(open) }),
    fixed: Object.fromEntries(settled.map(([name, field]) => [name, field.const])),
  };
}

const known = new WeakMap<readonly Schema[], Variant[]>();

export function variantsOf(schema: Schema): Variant[] {
  const { anyOf = [] } = schema;
  const variants = known.get(anyOf) ?? membersOf(schema).map(variantOf);
  known.set(anyOf, variants);
  return variants;
}
