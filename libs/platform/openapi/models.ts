import { JUDGE_ONLY, withoutHints } from '@leyline/kernel';
import { COMPONENTS } from './components.js';
import { UniqueNames, pascalCase, singular } from './names.js';
import { byType, elementOf, type Schema } from './unions.js';

/** Where a schema stands, which names its model. */
interface Place {
  /** What the names of its parts begin with, such as `CreateCharacter`. */
  readonly stem: string;
  /** What follows the stem in its own name. */
  readonly word: string;
  /** 0 for a whole body, event or view, and 1 for a field of one. */
  readonly depth: number;
}

/** The schemas of a document for code generators: each object is a model with a name, and no choice is between two. */
export class Models {
  readonly schemas: Record<string, Schema> = {};
  private readonly names = new UniqueNames();
  /** The names of models that others of the same content share. */
  private readonly shared = new Map<string, string>();
  private readonly addresses = new Map<string, string>();

  /** Wherever a schema like this one comes, it is this model. */
  share(name: string, schema: Schema): void {
    this.convert(schema, { stem: name, word: '', depth: 0 }, true);
  }

  /** What a `componentRef` of this key is to stand for. */
  define(key: string, schema: Schema, stem: string, word: string): void {
    const converted = this.of(schema, stem, word);
    this.addresses.set(COMPONENTS + key, converted.$ref ?? this.named(stem + word, converted));
  }

  of(schema: Schema, stem: string, word: string): Schema {
    return this.convert(schema, { stem, word, depth: 0 });
  }

  private convert(schema: Schema, place: Place, isShared = false): Schema {
    const variants = byType(schema);
    const values = variants.filter(({ type }) => type !== 'null');
    const [only] = values;
    const value =
      only && values.length === 1
        ? this.variant(withoutHints(only), place, isShared)
        : this.choice(values, place, isShared);
    const isTyped = (value.type ?? value.$ref) !== undefined;
    const description = [schema.description, !isTyped && value.description].filter(Boolean).join(' ');
    return {
      ...(isTyped && values.length < variants.length ? { anyOf: [value, { type: 'null' }] } : value),
      ...(description && { description }),
      ...(JUDGE_ONLY in schema && { [JUDGE_ONLY]: schema[JUDGE_ONLY] }),
    };
  }

  /**
   * Generated Java can tell an integer from an object. It takes an integer for a string too, and then refuses the
   * reply for matching twice, so any other choice is left untyped and is put in words.
   */
  private choice(values: readonly Schema[], place: Place, isShared: boolean): Schema {
    const oneOf = values.map((each) =>
      this.variant(withoutHints(each), { ...place, word: `${place.word}Fields` }, isShared),
    );
    if (oneOf.length === 0) return {};
    if (oneOf.every(({ type, $ref }) => type === 'integer' || $ref !== undefined))
      return this.model({ oneOf }, place, isShared);
    const forms = oneOf.flatMap(
      (each) =>
        each.enum?.map((word) => JSON.stringify(word)) ??
        each.$ref?.replace(COMPONENTS, '') ??
        each.type ??
        [],
    );
    return { description: `One of: ${forms.join(', ')}.` };
  }

  private variant(schema: Schema, at: Place, isShared: boolean): Schema {
    const { $ref, title, allOf, type, properties = {} } = schema;
    const place = title === undefined ? at : { stem: pascalCase(title), word: '', depth: 0 };
    if ($ref !== undefined) return { $ref: this.addresses.get($ref) ?? $ref };
    if (allOf) {
      const parts = allOf.map((part) =>
        part.properties ? this.withFields(part, place) : this.convert(part, place),
      );
      return this.model({ ...schema, allOf: parts }, place, isShared);
    }
    if (Object.keys(properties).length > 0)
      return this.model(this.withFields(schema, place), place, isShared);
    const element = elementOf(schema);
    if (!element) return schema;
    const converted = this.convert(element, {
      ...place,
      word: singular(place.word),
      depth: Math.max(1, place.depth),
    });
    return type === 'array'
      ? { ...schema, items: converted }
      : { ...schema, properties: undefined, patternProperties: undefined, additionalProperties: converted };
  }

  private withFields(schema: Schema, { stem, depth }: Place): Schema {
    const fields = Object.entries(schema.properties ?? {}).map(([name, field]): [string, Schema] => {
      const converted = this.convert(field, { stem, word: pascalCase(name), depth: depth + 1 });
      // Generated Java would start it as empty and send that, and so an update would clear what it never named.
      const isContainer = converted.type === 'array' || converted.type === 'object';
      return [
        name,
        isContainer && !schema.required?.includes(name) ? { ...converted, 'x-nullable': true } : converted,
      ];
    });
    return { ...schema, properties: Object.fromEntries(fields) };
  }

  /** A body's own fields have models named for it. What lies deeper is stated once, and named for its first use. */
  private model(schema: Schema, { stem, word, depth }: Place, isShared: boolean): Schema {
    const content = { ...schema, title: undefined, [JUDGE_ONLY]: undefined };
    const text = JSON.stringify(content, (key, value: unknown) =>
      key === 'description' && typeof value === 'string' ? undefined : value,
    );
    const key = isShared ? text : `${depth > 1 ? word : stem + word} ${text}`;
    const $ref =
      (depth > 0 ? this.shared.get(text) : undefined) ??
      this.shared.get(key) ??
      this.named(stem + word, content);
    this.shared.set(key, $ref);
    return { $ref };
  }

  private named(wanted: string, schema: Schema): string {
    const name = this.names.take(wanted);
    this.schemas[name] = schema;
    return COMPONENTS + name;
  }
}
