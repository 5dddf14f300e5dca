import { hintsOf, holds, type Json, type Schema } from '@leyline/client';
import { at } from '../schema/json.js';
import { fieldOf, fieldsOf, narrowed, valuesOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';

/** One field of an object, as a person sees it. */
export interface Part {
  readonly name: string;
  readonly title: string;
  readonly schema: Schema;
  readonly value: unknown;
}

/** Any string that its schema does not say is a word of the rules. An erasure goes by the same line. */
export function isFreeText(schema: Schema): boolean {
  const isWord = [schema.const, schema.enum, schema.pattern, hintsOf(schema).term].some(Boolean);
  return schema.type === 'string' && !isWord;
}

/** The fields that are for people, in the schema's order, since a database keeps none. An `id` never is. */
export function partsOf(declared: Schema, whole: Json): Part[] {
  const group = narrowed(declared, whole);
  const fixed = fieldsOf(group).map(([name]) => name);
  // Whoever typed the values of such a map, as of labels, typed its keys too.
  const hasTypedKeys = isFreeText(valuesOf(group) ?? {});
  return [...new Set([...fixed, ...Object.keys(whole)])].flatMap((name) => {
    const [schema, value] = [fieldOf(group, name), at(whole, name)];
    const { shown = name !== 'id' || hasTypedKeys } = hintsOf(schema);
    if (value === undefined || !(typeof shown === 'boolean' ? shown : holds(shown, whole))) return [];
    return { name, title: hasTypedKeys ? name : titleOfField(name, schema), schema, value };
  });
}

/** The part that an item of a list goes by. */
export function headOf(parts: readonly Part[]): Part | undefined {
  const texts = parts.filter(({ value }) => typeof value === 'string');
  return (
    texts.find(({ schema }) => hintsOf(schema).heads) ?? texts.find(({ name }) => name === 'name') ?? texts[0]
  );
}
