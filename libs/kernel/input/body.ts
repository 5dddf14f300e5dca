import { Type, type TObject, type TSchema } from '@sinclair/typebox';
import { ValidateBy, type ValidationArguments } from 'class-validator';
import { memoized } from '../memoized.js';
import { invalid, type Issue, type Refusal } from '../refusal.js';
import { nullable } from '../schema.js';
import { isRecord } from '../records.js';
import { pathTo, type FieldType, type ReferenceVisitor } from './field.js';

export type BodyClass<Body extends object = object> = new () => Body;

export interface DeclaredField {
  readonly type: FieldType;
  readonly description?: string;
  readonly presence: 'required' | 'optional' | 'clearable';
  /** Whether it belongs to a `Patch`. */
  readonly patches?: boolean;
}

const declared = new WeakMap<object, Map<string, DeclaredField>>();

type Fields = ReadonlyMap<string, DeclaredField>;

/** A class's own fields and those it inherits, by its prototype. */
export function fieldsOf(prototype: unknown): Fields {
  if (!isRecord(prototype)) return new Map();
  return declared.get(prototype) ?? fieldsOf(Object.getPrototypeOf(prototype));
}

/** What is wrong with a value that has been read, to follow its path. */
export function faultIn({ type, presence }: DeclaredField, value: unknown): string | undefined {
  if (value === undefined || value === null)
    return presence === 'required' ? `is required: ${type.expected}` : undefined;
  return type.holds?.(value) === false ? `must be ${type.expected}` : undefined;
}

/** class-validator applies the constraints of every ancestor, so each asks the declaration that prevails. */
function faultAt({ object, property, value }: ValidationArguments): string | undefined {
  const field = fieldsOf(Object.getPrototypeOf(object)).get(property);
  return field && faultIn(field, value);
}

export const AS_DECLARED = 'isAsDeclared';

const IsAsDeclared = ValidateBy({
  name: AS_DECLARED,
  validator: {
    validate: (_, about) => !about || faultAt(about) === undefined,
    defaultMessage: (about) => (about && faultAt(about)) ?? '',
  },
});

export function declare(field: DeclaredField): PropertyDecorator {
  return (prototype, key) => {
    declared.set(prototype, new Map(fieldsOf(prototype)).set(String(key), field));
    IsAsDeclared(prototype, key);
  };
}

type Holding<Value, Body, Key> = Key extends keyof Body ? ([Value] extends [Body[Key]] ? Key : never) : Key;

/** For the server's own classes. It compiles only on a property that can hold what its field type gives. */
type Decorator<Value> = <Body extends object, Key extends string>(
  prototype: Body,
  key: Key & (unknown extends Value ? Key : Holding<Value, Body, Key>),
) => void;

export function Field<Value>(type: FieldType<Value>, description?: string): Decorator<Value> {
  return declare({ type, description, presence: 'required' });
}

/** Outside a `Patch`, null counts as absent, which is how many languages' serializers write an unset field. */
export function Optional<Value>(type: FieldType<Value>, description?: string): Decorator<Value> {
  return declare({ type, description, presence: 'optional' });
}

/** As `Optional`, for what an aggregate can be without. In a `Patch` it takes null, and rules see that. */
export function Clearable<Value>(type: FieldType<Value>, description?: string): Decorator<Value> {
  return declare({ type, description, presence: 'clearable' });
}

/**
 * Marks the body of a command that changes part of what exists. In it and in its groups, null asks to clear
 * a field: a `Clearable` one takes it, and any other refuses it rather than change nothing.
 */
export function Patch({ prototype }: { readonly prototype: object }): void {
  const fields = [...fieldsOf(prototype)].map(
    ([key, field]) => [key, { ...field, type: field.type.asPatch?.() ?? field.type, patches: true }] as const,
  );
  declared.set(prototype, new Map(fields));
}

function takesNull({ presence, patches = false }: DeclaredField): boolean {
  return patches && presence === 'clearable';
}

function fieldSchema(field: DeclaredField): TSchema {
  const { type, description, presence } = field;
  const value = takesNull(field) ? nullable(type.schema) : type.schema;
  const described = description ? { ...value, description } : value;
  return presence === 'required' ? described : Type.Optional(described);
}

export function schemaOf(type: BodyClass): TObject {
  const properties = [...fieldsOf(type.prototype)].map(
    ([name, field]) => [name, fieldSchema(field)] as const,
  );
  return Type.Object(Object.fromEntries(properties), { additionalProperties: false });
}

const requiredAmong = memoized((fields: Fields) =>
  [...fields].filter(([, { presence }]) => presence === 'required').map(([key]) => key),
);

/** A body has few of its class's fields, so this looks only at those that it has or must have. */
function isFaultless(body: object, fields: Fields): boolean {
  return (
    requiredAmong(fields).every((key) => Object.hasOwn(body, key)) &&
    Object.keys(body).every((key) => {
      const field = fields.get(key);
      return !field || faultIn(field, Reflect.get(body, key)) === undefined;
    })
  );
}

/**
 * Only declared fields are copied. class-transformer would drop a key named `constructor` in silence,
 * and class-validator's whitelist takes `hasOwnProperty` for a known field.
 */
export function instantiate<Body extends object>(
  type: BodyClass<Body>,
  json: Record<string, unknown>,
  path: string,
  issues: Issue[],
): Body {
  const fields = fieldsOf(type.prototype);
  const body = new type();
  for (const key of Object.keys(json)) {
    const value = json[key];
    const field = fields.get(key);
    if (!field) {
      const known = fields.size > 0 ? `use ${[...fields.keys()].join(', ')}` : 'there are none';
      issues.push({ path: pathTo(path, key), message: `is not a known field (${known})` });
    } else if (value !== null && value !== undefined) {
      Reflect.set(body, key, field.type.read ? field.type.read(value, pathTo(path, key), issues) : value);
    } else if (value === null && takesNull(field)) {
      Reflect.set(body, key, null);
    } else if (value === null && field.patches && field.presence === 'optional') {
      issues.push({
        path: pathTo(path, key),
        message: `cannot be cleared: it must be ${field.type.expected}`,
      });
    }
  }
  if (isFaultless(body, fields)) return body;
  // `validateSync` comes to the same, at twenty times the cost: it searches every class's constraints at each call.
  for (const [key, field] of fields) {
    const message = faultIn(field, Reflect.get(body, key));
    if (message !== undefined) issues.push({ path: pathTo(path, key), message });
  }
  return body;
}

export function readBody<Body extends object>(
  type: BodyClass<Body>,
  json: unknown,
  path = '',
): Body | Refusal {
  if (!isRecord(json)) return invalid([{ path, message: 'must be a JSON object' }]);
  const issues: Issue[] = [];
  const body = instantiate(type, json, path, issues);
  return issues.length > 0 ? invalid(issues) : body;
}

const referringAmong = memoized((fields: Fields) =>
  [...fields].flatMap(([key, { type }]) => (type.visit ? { key, visit: type.visit } : [])),
);

/** Shows the visitor each aggregate that a body names, and keeps the id that it answers with. */
export function visitReferences(body: object, visitor: ReferenceVisitor): void {
  for (const { key, visit } of referringAmong(fieldsOf(Object.getPrototypeOf(body)))) {
    const value: unknown = Reflect.get(body, key);
    const visited = value === undefined ? value : visit(value, visitor);
    if (visited !== value) Reflect.set(body, key, visited);
  }
}
