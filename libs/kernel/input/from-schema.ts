import { KindGuard, type Static, type TSchema } from '@sinclair/typebox';
import { Value, ValueErrorType, type ValueError } from '@sinclair/typebox/value';
import type { Issue } from '../refusal.js';
import { isList, isRecord, ownValue } from '../records.js';
import { wordKey } from '../words.js';
import { pathTo, type FieldType } from './field.js';

function variantsOf(schema: TSchema): TSchema[] {
  return KindGuard.IsUnion(schema) ? schema.anyOf.flatMap(variantsOf) : [schema];
}

function wordsOf(schema: TSchema | undefined): string[] {
  return schema
    ? variantsOf(schema).flatMap((each) => (KindGuard.IsLiteralString(each) ? each.const : []))
    : [];
}

function kindsOf(schema: TSchema): string[] {
  return variantsOf(schema).flatMap((each) =>
    KindGuard.IsObject(each) ? wordsOf(each.properties.kind) : [],
  );
}

const spelt = (words: readonly string[], text: unknown) =>
  typeof text === 'string' ? words.find((word) => wordKey(word) === wordKey(text)) : undefined;

/** Of a union's variants, the one that a value is meant to be: by its `kind`, or else by the fields that it has. */
function meantBy(value: unknown, schema: TSchema): TSchema | undefined {
  const variants = variantsOf(schema);
  if (isList(value)) return variants.find(KindGuard.IsArray);
  if (typeof value === 'number') return variants.find(KindGuard.IsInteger);
  if (!isRecord(value)) return undefined;
  const objects = variants.filter(KindGuard.IsObject);
  if (kindsOf(schema).length > 0)
    return objects.find((each) => spelt(kindsOf(each), value.kind) !== undefined);
  const known = (each: (typeof objects)[number]) =>
    Object.keys(value).filter((key) => ownValue(each.properties, key));
  return objects.toSorted((one, other) => known(other).length - known(one).length)[0];
}

/** With each word as the schema spells it, and without the nulls that stand for absent fields. */
function normalized(schema: TSchema, value: unknown): unknown {
  const meant = meantBy(value, schema);
  if (KindGuard.IsArray(meant) && isList(value)) return value.map((item) => normalized(meant.items, item));
  if (!KindGuard.IsObject(meant) || !isRecord(value)) return spelt(wordsOf(schema), value) ?? value;
  const fields = Object.entries(value).flatMap(([key, each]) => {
    const field = ownValue(meant.properties, key);
    if (!field) return [[key, each] as const];
    return each === null && !Value.Check(field, null) ? [] : [[key, normalized(field, each)] as const];
  });
  return Object.fromEntries(fields);
}

function issueOf({ type, schema, value, path, message }: ValueError, root: string): Issue {
  const at = path.split('/').slice(1).reduce(pathTo, root);
  if (type === ValueErrorType.ObjectRequiredProperty) return { path: at, message: 'is required' };
  if (type === ValueErrorType.ObjectAdditionalProperties && KindGuard.IsObject(schema))
    return { path: at, message: `is not a known field (use ${Object.keys(schema.properties).join(', ')})` };
  const meant = type === ValueErrorType.Union && meantBy(value, schema);
  const inner = meant && Value.Errors(meant, value).First();
  if (inner) return issueOf(inner, at);
  const [kinds, words] = [kindsOf(schema), wordsOf(schema)];
  if (kinds.length > 0) return { path: pathTo(at, 'kind'), message: `must be one of ${kinds.join(', ')}` };
  if (variantsOf(schema).length === words.length)
    return { path: at, message: `must be one of ${words.join(', ')}` };
  return { path: at, message: `is wrong: ${schema.description ?? message}` };
}

/** A value whose shape a schema states, such as a rule given as data. A union's objects are told apart by `kind`. */
export function fromSchema<Schema extends TSchema>(
  schema: Schema,
  expected: string,
): FieldType<Static<Schema>> {
  return {
    schema,
    expected,
    read(given, path, issues) {
      const value = normalized(schema, given);
      const error = Value.Errors(schema, value).First();
      if (error) issues.push(issueOf(error, path));
      return value;
    },
  };
}
