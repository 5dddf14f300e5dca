import { grouped, listed } from '@leyline/kernel';

/** As much of JSON Schema as a generator's models are made from. Any other keyword is passed on. */
export interface Schema {
  readonly [keyword: string]: unknown;
  readonly $ref?: string;
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
  readonly items?: Schema | readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly patternProperties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
}

function variantsOf(schema: Schema): Schema[] {
  return schema.anyOf?.flatMap(variantsOf) ?? [schema];
}

function wordsOf(schema: Schema): readonly unknown[] | undefined {
  return schema.const === undefined ? schema.enum : [schema.const];
}

/** The schema of an array's items, or of a map's values. */
export function elementOf({
  items,
  patternProperties = {},
  additionalProperties,
}: Schema): Schema | undefined {
  const values = [items ?? [], Object.values(patternProperties)].flat();
  if (typeof additionalProperties === 'object') values.push(additionalProperties);
  return values.length > 1 ? { anyOf: values } : values[0];
}

/** What they all say alike. */
function common([first = {}, ...others]: readonly Schema[]): Schema {
  return Object.fromEntries(
    Object.entries(first).filter(([key, value]) => others.every((each) => each[key] === value)),
  );
}

/** Says which variants have a field, by the field that tells them apart. */
function noteOn(field: string, variants: readonly Schema[]): string | undefined {
  const having = variants.filter(({ properties = {} }) => field in properties);
  const tag = Object.keys(variants[0]?.properties ?? {}).find((name) =>
    variants.every(({ properties }) => properties?.[name]?.const !== undefined),
  );
  if (tag === undefined || having.length === variants.length) return undefined;
  const words = new Set(having.map(({ properties }) => String(properties?.[tag]?.const)));
  return `With \`${tag}\` ${listed([...words])}.`;
}

function mergedFields(variants: readonly Schema[]): Schema {
  const names = [...new Set(variants.flatMap(({ properties = {} }) => Object.keys(properties)))];
  const fields = names.map((name): [string, Schema] => {
    const anyOf = [...new Set(variants.map(({ properties }) => properties?.[name]))].filter((each) => !!each);
    const description = [noteOn(name, variants), common(anyOf).description].filter(Boolean).join(' ');
    return [name, { anyOf, ...(description && { description }) }];
  });
  const required = names.filter((name) => variants.every((each) => each.required?.includes(name)));
  return { properties: Object.fromEntries(fields), required };
}

/** One schema that takes whatever any of these does. They are of one type. */
function merged(variants: readonly Schema[]): Schema {
  const words = variants.map(wordsOf);
  const elements = variants.flatMap((each) => elementOf(each) ?? []);
  const isArray = variants[0]?.type === 'array';
  return {
    ...common(variants),
    const: undefined,
    enum: words.includes(undefined) ? undefined : [...new Set(words.flat())],
    ...(variants.length > 1 && variants.some(({ properties }) => properties) && mergedFields(variants)),
    ...(variants.length > 1 &&
      elements.length > 0 && { [isArray ? 'items' : 'additionalProperties']: { anyOf: elements } }),
  };
}

/**
 * A schema as one variant for each type of JSON. Generators go wrong on a choice between objects: some take the
 * first that parses, and others make one model that requires all. So objects are merged, requiring what all require.
 */
export function byType(schema: Schema): Schema[] {
  const variants = [...new Set(variantsOf(schema))];
  if (variants.some(({ type, $ref, allOf }) => (type ?? $ref ?? allOf) === undefined)) return [{}];
  const takesFractions = variants.some(({ type }) => type === 'number');
  const widened = variants.map((each) =>
    takesFractions && each.type === 'integer' ? { ...each, type: 'number' } : each,
  );
  return [...grouped(widened, (each) => each.type ?? each.$ref ?? each).values()].map(merged);
}
