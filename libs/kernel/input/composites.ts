import { Type } from '@sinclair/typebox';
import { arrayMaxSize, arrayMinSize, isObject } from 'class-validator';
import type { Issue } from '../refusal.js';
import { isList, isRecord } from '../records.js';
import { faultIn, instantiate, Patch, schemaOf, visitReferences, type BodyClass } from './body.js';
import { pathTo, type FieldType } from './field.js';

/** Reads and checks a value that is no field of a class, such as an item of a list. */
function readerOf(type: FieldType): (value: unknown, path: string, issues: Issue[]) => unknown {
  return (given, path, issues) => {
    const found: Issue[] = [];
    const value = given === null || given === undefined || !type.read ? given : type.read(given, path, found);
    const message = faultIn({ type, presence: 'required' }, value);
    if (found.length > 0) issues.push(...found.slice(0, 20));
    if (message !== undefined) issues.push({ path, message });
    return value;
  };
}

export function nested<Group extends object>(type: BodyClass<Group>): FieldType<Group> {
  const base: BodyClass = type;
  return {
    schema: schemaOf(type),
    expected: 'an object',
    holds: (value) => value instanceof type,
    read: (value, path, issues) => (isRecord(value) ? instantiate(type, value, path, issues) : value),
    visit: (value, visitor) => {
      if (value instanceof type) visitReferences(value, visitor);
      return value;
    },
    asPatch() {
      @Patch
      class PatchOfGroup extends base {}
      return nested(PatchOfGroup);
    },
  };
}

export function listOf<Item>(item: FieldType<Item>, most: number, fewest = 0): FieldType<Item[]> {
  const readItem = readerOf(item);
  const { visit } = item;
  return {
    schema: Type.Array(item.schema, { minItems: fewest, maxItems: most }),
    expected: `a list of ${fewest > 0 ? `${fewest} to` : 'up to'} ${most}, each ${item.expected}`,
    holds: (value) => arrayMinSize(value, fewest) && arrayMaxSize(value, most),
    read: (value, path, issues) =>
      isList(value) && value.length <= most
        ? value.map((each, index) => readItem(each, pathTo(path, index), issues))
        : value,
    visit: visit && ((value, visitor) => (isList(value) ? value.map((each) => visit(each, visitor)) : value)),
  };
}

/** An object whose keys the user chooses. Rules see a `Map`. */
export function mapOf<Key, Item>(
  key: FieldType<Key>,
  item: FieldType<Item>,
  most: number,
): FieldType<Map<Key, Item>> {
  const readKey = readerOf(key);
  const readItem = readerOf(item);
  return {
    schema: Type.Object(
      {},
      { additionalProperties: item.schema, propertyNames: key.schema, maxProperties: most },
    ),
    expected: `an object of up to ${most} entries`,
    holds: (value) => value instanceof Map,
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
export const anyObject: FieldType<Record<string, unknown>> = {
  schema: Type.Object({}, { additionalProperties: true }),
  expected: 'an object',
  holds: isObject,
};

/** One of two types, told apart before either is checked, so that a fault is of the one that was meant. */
export function either<First, Second>(
  first: FieldType<First>,
  second: FieldType<Second>,
  isSecond: (value: unknown) => boolean,
  expected: string,
): FieldType<First | Second> {
  const [readFirst, readSecond] = [readerOf({ ...first, expected }), readerOf(second)];
  return {
    schema: Type.Union([first.schema, second.schema]),
    expected,
    read: (value, path, issues) => (isSecond(value) ? readSecond : readFirst)(value, path, issues),
  };
}
