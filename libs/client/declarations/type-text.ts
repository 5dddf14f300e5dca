import type { Schema } from '../description.js';

function comment({ description }: Schema): string {
  return description ? `/** ${description.replaceAll('*/', '*\\/')} */\n` : '';
}

/** An object type, from the text of each member's type. */
export function members(types: Iterable<readonly [name: string, type: string]>): string {
  return `{\n${[...types].map(([name, type]) => `${JSON.stringify(name)}: ${type};\n`).join('')}}`;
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
    return `${comment(field)}readonly ${JSON.stringify(name)}${mark}: ${typeText(field)};\n`;
  });
  if (fields.length > 0) return `{\n${fields.join('')}}`;
  const [values = additionalProperties] = Object.values(patternProperties ?? {});
  if (typeof values === 'object') return `Readonly<Record<string, ${typeText(values)}>>`;
  return `Readonly<Record<string, ${values === false ? 'never' : 'unknown'}>>`;
}

function arrayText({ items = {} }: Schema): string {
  return 'length' in items
    ? `readonly [${items.map(typeText).join(', ')}]`
    : `ReadonlyArray<${typeText(items)}>`;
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
