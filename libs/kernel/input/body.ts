import { Type, type TObject, type TSchema } from '@sinclair/typebox';
import { IsDefined, IsOptional } from 'class-validator';
import { invalid, type Issue, type Refusal } from '../refusal.js';
import { nullable } from '../schema.js';
import { isRecord } from '../words.js';
import { checksOf } from './checks.js';
import { pathTo, type FieldType, type ReferenceVisitor } from './field.js';

export type BodyClass<Body extends object = object> = new () => Body;

interface DeclaredField {
  readonly type: FieldType;
  readonly description?: string;
  readonly presence: 'required' | 'optional' | 'clearable';
  /** Whether it belongs to a `Patch`. */
  readonly patches?: boolean;
}

const declared = new WeakMap<object, Map<string, DeclaredField>>();

/** A class's own fields and those it inherits, by its prototype. */
function fieldsOf(prototype: unknown): ReadonlyMap<string, DeclaredField> {
  if (!isRecord(prototype)) return new Map();
  return declared.get(prototype) ?? fieldsOf(Object.getPrototypeOf(prototype));
}

function declare(field: DeclaredField): PropertyDecorator {
  const { type, presence } = field;
  const present =
    presence === 'required' ? IsDefined({ message: `is required: ${type.expected}` }) : IsOptional();
  return (prototype, key) => {
    declared.set(prototype, new Map(fieldsOf(prototype)).set(String(key), field));
    for (const decorate of [present, ...type.constraints({ message: `must be ${type.expected}` })]) {
      decorate(prototype, key);
    }
  };
}

export function Field(type: FieldType, description?: string): PropertyDecorator {
  return declare({ type, description, presence: 'required' });
}

/** Outside a `Patch`, null counts as absent, which is how many languages' serializers write an unset field. */
export function Optional(type: FieldType, description?: string): PropertyDecorator {
  return declare({ type, description, presence: 'optional' });
}

/** As `Optional`, for what an aggregate can be without. In a `Patch` it takes null, and rules see that. */
export function Clearable(type: FieldType, description?: string): PropertyDecorator {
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
  for (const [key, value] of Object.entries(json)) {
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
  const checks = checksOf(type);
  for (const [
    key,
    {
      type: { expected },
      presence,
    },
  ] of fields) {
    const value: unknown = Reflect.get(body, key);
    if (value === undefined || value === null) {
      if (presence === 'required')
        issues.push({ path: pathTo(path, key), message: `is required: ${expected}` });
    } else if (checks.get(key)?.every((holds) => holds(value)) === false) {
      issues.push({ path: pathTo(path, key), message: `must be ${expected}` });
    }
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

/** Shows the visitor each aggregate that a body names, and keeps the id that it answers with. */
export function visitReferences(body: object, visitor: ReferenceVisitor): void {
  for (const [key, { type }] of fieldsOf(Object.getPrototypeOf(body))) {
    const value: unknown = Reflect.get(body, key);
    if (type.visit && value !== undefined) Reflect.set(body, key, type.visit(value, visitor));
  }
}
