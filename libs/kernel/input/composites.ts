import { Type } from '@sinclair/typebox';
import { ArrayMaxSize, ArrayMinSize, IsArray, IsInstance, IsObject } from 'class-validator';
import type { Issue } from '../refusal.js';
import { isList, isRecord } from '../words.js';
import { Field, instantiate, Patch, schemaOf, visitReferences, type BodyClass } from './body.js';
import { pathTo, type FieldType } from './field.js';

/** class-validator checks only the properties of classes, so a lone value is checked inside one. */
export function readerOf(type: FieldType): (value: unknown, path: string, issues: Issue[]) => unknown {
  class Holder {
    @Field(type) value: unknown;
  }
  return (value, path, issues) => {
    const found: Issue[] = [];
    const holder = instantiate(Holder, { value }, '', found);
    issues.push(
      ...found.slice(0, 20).map((issue) => ({ ...issue, path: path + issue.path.slice('value'.length) })),
    );
    return holder.value;
  };
}

export function nested(type: BodyClass): FieldType {
  return {
    schema: schemaOf(type),
    expected: 'an object',
    constraints: (options) => [IsInstance(type, options)],
    read: (value, path, issues) => (isRecord(value) ? instantiate(type, value, path, issues) : value),
    visit: (value, visitor) => {
      if (value instanceof type) visitReferences(value, visitor);
      return value;
    },
    asPatch() {
      @Patch
      class Group extends type {}
      return nested(Group);
    },
  };
}

export function listOf(item: FieldType, most: number, fewest = 0): FieldType {
  const readItem = readerOf(item);
  const { visit } = item;
  return {
    schema: Type.Array(item.schema, { minItems: fewest, maxItems: most }),
    expected: `a list of ${fewest > 0 ? `${fewest} to` : 'up to'} ${most}, each ${item.expected}`,
    constraints: (options) => [IsArray(options), ArrayMinSize(fewest, options), ArrayMaxSize(most, options)],
    read: (value, path, issues) =>
      isList(value) && value.length <= most
        ? value.map((each, index) => readItem(each, pathTo(path, index), issues))
        : value,
    visit: visit && ((value, visitor) => (isList(value) ? value.map((each) => visit(each, visitor)) : value)),
  };
}

/** An object whose keys the user chooses. Rules see a `Map`. */
export function mapOf(key: FieldType, item: FieldType, most: number): FieldType {
  const readKey = readerOf(key);
  const readItem = readerOf(item);
  return {
    schema: Type.Object(
      {},
      { additionalProperties: item.schema, propertyNames: key.schema, maxProperties: most },
    ),
    expected: `an object of up to ${most} entries`,
    constraints: (options) => [IsInstance(Map, options)],
    read: (value, path, issues) => {
      if (!isRecord(value) || Object.keys(value).length > most) return value;
      const map = new Map<unknown, unknown>();
      for (const [written, each] of Object.entries(value)) {
        const at = pathTo(path, written);
        const name = readKey(written, at, issues);
        if (map.has(name)) issues.push({ path: at, message: 'is given twice, in different spellings' });
        map.set(name, readItem(each, at, issues));
      }
      return map;
    },
  };
}

/** An object that is checked later, against something that the class cannot know. */
export const anyObject: FieldType = {
  schema: Type.Object({}, { additionalProperties: true }),
  expected: 'an object',
  constraints: (options) => [IsObject(options)],
};
