import { declare, fieldsOf, Patch, type BodyClass, type DeclaredField } from './body.js';
import type { FieldType } from './field.js';
import { hinted } from './hinted.js';

/** A field of a body. `Seen` says whether a rule can count on a value. */
export interface FieldDeclaration<
  Value = unknown,
  Seen extends 'always' | 'perhaps' = 'always' | 'perhaps',
> extends DeclaredField {
  /** Carries the types; never set. */
  readonly seen?: [Value, Seen];
  readonly byDefault?: Value;
}

/** A type alone is a required field that needs no description. */
export type FieldDeclarations = Readonly<Record<string, FieldType | FieldDeclaration>>;

export function required<Value>(
  type: FieldType<Value>,
  description?: string,
): FieldDeclaration<Value, 'always'> {
  return { type, description, presence: 'required' };
}

/** Outside a patch, null counts as absent. */
export function optional<Value>(
  type: FieldType<Value>,
  description?: string,
): FieldDeclaration<Value, 'perhaps'> {
  return { type, description, presence: 'optional' };
}

/** As `optional`, for what an aggregate can be without. In a patch it takes null, and rules see that. */
export function clearable<Value>(
  type: FieldType<Value>,
  description?: string,
): FieldDeclaration<Value | null, 'perhaps'> {
  return { type, description, presence: 'clearable' };
}

const DEFAULT_TOLD = /(^|\. )By default, [^.]*(\.\d[^.]*)?$/;

/** Rules see `value` if the field is left out, and its description ends by saying so. */
export function withDefault<Value>(
  value: NoInfer<Value>,
  type: FieldType<Value>,
  description = '',
): FieldDeclaration<Value, 'always'> {
  const told = `By default, ${typeof value === 'string' ? value : JSON.stringify(value)}`;
  const sentences = [description.replace(DEFAULT_TOLD, ''), told].filter(Boolean);
  const asked = value === true ? hinted(type, { yesOrNo: true }) : type;
  return { type: asked, description: sentences.join('. '), presence: 'optional', byDefault: value };
}

type ValueOf<Declared> =
  Declared extends FieldDeclaration<infer Value>
    ? Value
    : Declared extends FieldType<infer Value>
      ? Value
      : never;

type Perhaps<Fields> = {
  [Name in keyof Fields]: Fields[Name] extends FieldDeclaration<unknown, 'perhaps'> ? Name : never;
}[keyof Fields];

/** What rules see of a body with these fields. */
export type BodyOf<Fields> = {
  -readonly [Name in Exclude<keyof Fields, Perhaps<Fields>>]: ValueOf<Fields[Name]>;
} & { -readonly [Name in Perhaps<Fields>]?: ValueOf<Fields[Name]> };

/**
 * A class-validator class, for a command's body, a group of fields or a world's options. Each field's TypeScript type,
 * validation, schema and description all come from its one declaration. With a `base`, it has that one's fields first.
 */
export function withFields<Fields extends FieldDeclarations>(fields: Fields): BodyClass<BodyOf<Fields>>;
export function withFields<Base extends object, Fields extends FieldDeclarations>(
  base: BodyClass<Base>,
  fields: Fields,
): BodyClass<Omit<Base, keyof Fields> & BodyOf<Fields>>;
export function withFields(first: BodyClass | FieldDeclarations, second: FieldDeclarations = {}): BodyClass {
  const [base, fields]: [BodyClass, FieldDeclarations] =
    typeof first === 'function' ? [first, second] : [class {}, first];
  const declarations = Object.entries(fields).map(([name, field]): [string, FieldDeclaration] => [
    name,
    'presence' in field ? field : required(field),
  ]);
  const defaults = declarations.filter(([, { byDefault }]) => byDefault !== undefined);
  class Fields extends base {
    constructor() {
      super();
      for (const [name, { byDefault }] of defaults) Reflect.set(this, name, byDefault);
    }
  }
  for (const [name, field] of declarations) declare(field)(Fields.prototype, name);
  return Fields;
}

/** The same declaration for each of some names, such as the abilities. */
export function fieldForEach<Name extends string, Declared extends FieldType | FieldDeclaration>(
  names: readonly Name[],
  field: Declared,
): Record<Name, Declared>;
export function fieldForEach(
  names: readonly string[],
  field: FieldType | FieldDeclaration,
): FieldDeclarations {
  return Object.fromEntries(names.map((name) => [name, field]));
}

/**
 * The body of a command that changes part of what exists. In it and in its groups, null asks to clear a field:
 * a `clearable` one takes it, and any other refuses it rather than change nothing.
 */
export function asPatch<Body extends object>(body: BodyClass<Body>): BodyClass<Body>;
export function asPatch(body: BodyClass): BodyClass {
  @Patch
  class Changes extends body {}
  return Changes;
}

/** A subclass in which some of the fields, whose values have been checked, have these defaults. */
export function withDefaults<Body extends object>(body: BodyClass<Body>, values: object): BodyClass<Body>;
export function withDefaults(body: BodyClass, values: object): BodyClass {
  const given = new Map<string, unknown>(Object.entries(values));
  const changed = [...fieldsOf(body.prototype)].flatMap(([name, { type, description }]) =>
    given.has(name) ? [[name, withDefault(given.get(name), type, description)] as const] : [],
  );
  return withFields(body, Object.fromEntries(changed));
}
