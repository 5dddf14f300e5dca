/** As much of a JSON Schema as holds other schemas. */
type Schema = Readonly<Record<string, unknown>>;

// In characters of JSON. A schema is easier to read and to walk with no reference, so only a huge one is given any.
const MOST_PLAIN = 40_000;
const LEAST_SHARED = 200;

const isHuge = (schema: object) => JSON.stringify(schema).length > MOST_PLAIN;

const isSchema = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A copy of a schema, with each schema that it directly holds replaced. `field` names the property that one is of. */
function withParts(schema: Schema, replace: (part: Schema, field?: string) => Schema): Schema {
  const one = (value: unknown, field?: string) => (isSchema(value) ? replace(value, field) : value);
  const entries = Object.entries(schema).map(([key, value]): [string, unknown] => {
    if (key === 'properties' && isSchema(value))
      return [key, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, one(part, name)]))];
    if (!['items', 'anyOf', 'allOf'].includes(key)) return [key, value];
    return [key, Array.isArray(value) ? value.map((part) => one(part)) : one(value)];
  });
  return Object.fromEntries(entries);
}

/**
 * Finds the parts that huge schemas repeat, so that a document can state each once. A part is named for the
 * field in which it first comes. Its description stays where it is used.
 */
export class SharedParts {
  /** By name. `referring` fills it. */
  readonly definitions: Record<string, Schema> = {};
  private readonly uses = new Map<string, number>();
  private readonly names = new Map<string, string>();
  private readonly texts = new WeakMap<Schema, string>();

  constructor(
    schemas: readonly object[],
    private readonly addressOf: (name: string) => string,
  ) {
    for (const schema of schemas.filter(isHuge)) this.count({ ...schema });
  }

  /** One of the schemas, with a `$ref` for each shared part. */
  referring(schema: object): Schema {
    return isHuge(schema) ? this.shortened({ ...schema }, 'part') : { ...schema };
  }

  private shortened(schema: Schema, field: string): Schema {
    return withParts(schema, (part, name = field) => {
      const text = this.textOf(part);
      if ((this.uses.get(text) ?? 0) < 2) return this.shortened(part, name);
      const { description, ...shared } = part;
      const $ref = this.addressOf(this.names.get(text) ?? this.define(text, shared, name));
      return { $ref, ...(description !== undefined && { description }) };
    });
  }

  private define(text: string, part: Schema, field: string): string {
    const taken = new Set(this.names.values());
    const word = field.replace(/[^a-z]/gi, '');
    let name = word;
    for (let number = 2; taken.has(name); number++) name = `${word}${number}`;
    this.names.set(text, name);
    this.definitions[name] = this.shortened(part, field);
    return name;
  }

  /** What a part holds is counted only once, as the document will hold it only once. */
  private count(schema: Schema): void {
    withParts(schema, (part) => {
      const text = this.textOf(part);
      if (text.length < LEAST_SHARED) return part;
      const uses = this.uses.get(text) ?? 0;
      this.uses.set(text, uses + 1);
      if (uses === 0) this.count(part);
      return part;
    });
  }

  private textOf(part: Schema): string {
    const text = this.texts.get(part) ?? JSON.stringify({ ...part, description: undefined });
    this.texts.set(part, text);
    return text;
  }
}

/** The same schema, with what it repeats under its own `$defs`. */
export function compacted(schema: object): Schema {
  const parts = new SharedParts([schema], (name) => `#/$defs/${name}`);
  const referring = parts.referring(schema);
  return Object.keys(parts.definitions).length > 0 ? { ...referring, $defs: parts.definitions } : referring;
}

/** For an OpenAPI or AsyncAPI document, whose `components.schemas` must take `components` once all are referred to. */
export function sharedComponents(schemas: readonly object[]) {
  const parts = new SharedParts(schemas, (name) => `#/components/schemas/shared.${name}`);
  return {
    referring: (schema: object) => parts.referring(schema),
    components: () =>
      Object.fromEntries(Object.entries(parts.definitions).map(([name, part]) => [`shared.${name}`, part])),
  };
}
