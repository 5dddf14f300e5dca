/** As much of JSON Schema as has a TypeScript type. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string;
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | boolean;
  readonly patternProperties?: Readonly<Record<string, Schema>>;
  readonly items?: Schema | readonly Schema[];
}

export function comment(text: string | undefined): string {
  return text ? `/** ${text.replaceAll('*/', '*\\/').replace(/\s+/g, ' ')} */\n` : '';
}

/** An object type, from the text of each member's type. */
export function members(types: Iterable<readonly [name: string, type: string]>): string {
  return `{\n${[...types].map(([name, type]) => `${JSON.stringify(name)}: ${type};\n`).join('')}}`;
}

/** Indents by the braces that begin and end lines. */
export function indented(text: string): string {
  let depth = 0;
  return text.replace(/^.+$/gm, (line) => {
    if (line.startsWith('}')) depth--;
    return '  '.repeat(line.endsWith('{') ? depth++ : depth) + line;
  });
}

export function union(types: readonly string[]): string {
  return types.length > 0 ? [...new Set(types)].join(' | ') : 'never';
}

function objectText({
  properties = {},
  required = [],
  additionalProperties,
  patternProperties,
}: Schema): string {
  const fields = Object.entries(properties).map(([name, field]) => {
    const mark = required.includes(name) ? '' : '?';
    return `${comment(field.description)}readonly ${JSON.stringify(name)}${mark}: ${typeText(field)};\n`;
  });
  if (fields.length > 0) return `{\n${fields.join('')}}`;
  const [values = additionalProperties] = Object.values(patternProperties ?? {});
  // It names no global type, such as `Record`, which a ruleset's own name might shadow.
  const value = typeof values === 'object' ? typeText(values) : values === false ? 'never' : 'unknown';
  return `{ readonly [key: string]: ${value} }`;
}

function arrayText({ items = {} }: Schema): string {
  return 'length' in items
    ? `readonly [${items.map(typeText).join(', ')}]`
    : `readonly (${typeText(items)})[]`;
}

/** A JSON Schema as a TypeScript type. A `$ref` is the name of one. */
export function typeText(schema: Schema): string {
  if (schema.$ref !== undefined) return schema.$ref;
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return union(schema.enum.map((word) => JSON.stringify(word)));
  if (schema.anyOf) return union(schema.anyOf.map(typeText));
  if (schema.allOf) return schema.allOf.map((part) => `(${typeText(part)})`).join(' & ');
  switch (schema.type) {
    case undefined:
      return 'unknown';
    case 'string':
    case 'number':
    case 'boolean':
    case 'null':
      return schema.type;
    case 'integer':
      return 'number';
    case 'array':
      return arrayText(schema);
    case 'object':
      return objectText(schema);
    default:
      throw new Error(`A schema has the type "${schema.type}", which JSON cannot carry.`);
  }
}
