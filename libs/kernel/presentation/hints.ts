import { Type, type IntegerOptions, type TInteger, type TSchema } from '@sinclair/typebox';
import { isList, isRecord } from '../records.js';
import type { Condition, Tone } from './declarations.js';

/** What a console should know of one field. Each becomes a keyword of its schema, such as `x-unit`. */
export interface Hints {
  /** By default, its name in words. */
  readonly title?: string;
  /** For those of its words that do not read well as they are spelt. */
  readonly titles?: Readonly<Record<string, string>>;
  /** `moment`, `span` (of seconds), `chance`, `fraction`, `percent`, `modifier`, or a word to follow the number. */
  readonly unit?: string;
  /** Its text is a word of the rules, such as `nobiran-wizard`, and not what a person typed. */
  readonly term?: true;
  /** In an item of a list: the item goes by this field. By default, by its `name` or else its first word. */
  readonly heads?: true;
  /** False for what only a program reads or gives. Or what must hold of the object that has it, for it to be worth showing. */
  readonly shown?: false | Condition;
  /** Of a list that has a value for each level or the like: what an item is for, and the number of the first. */
  readonly numbered?: { readonly by: string; readonly from: number };
  /** Of a chance among some odds. */
  readonly tone?: Tone;
  /** Of a chance among some odds: that of the best or of the worst outcome. */
  readonly extreme?: 'best' | 'worst';
  /** A form folds it away. */
  readonly rare?: true;
  /** A choice that can destroy something: a form has no default for it, or none where this holds of the body. */
  readonly mustChoose?: true | Condition;
  /** Of an optional flag: to leave it out is not to say no. */
  readonly yesOrNo?: true;
  /** Likely values: the first column of a table, the ids of a kind, or the items of lists in the view of what the field `from` names. */
  readonly suggests?:
    | { readonly table: string }
    | { readonly kind: string }
    | {
        readonly from: string;
        readonly list: string | readonly string[];
        readonly key?: string;
        /** The fields that people know an item by, where its key means nothing to them. */
        readonly label?: readonly string[];
      };
}

export const KEYWORDS = {
  title: 'x-title',
  titles: 'x-titles',
  unit: 'x-unit',
  term: 'x-term',
  heads: 'x-heads',
  shown: 'x-shown',
  numbered: 'x-numbered',
  tone: 'x-tone',
  extreme: 'x-extreme',
  rare: 'x-rare',
  mustChoose: 'x-must-choose',
  yesOrNo: 'x-yes-or-no',
  suggests: 'x-suggests',
} as const satisfies Record<keyof Hints, string>;

const BY_HINT = new Map<string, string>(Object.entries(KEYWORDS));

export function keywordsFor(hints: Hints): Record<string, unknown> {
  const given: [string, unknown][] = Object.entries(hints);
  return Object.fromEntries(
    given.flatMap(([hint, value]) => {
      const keyword = BY_HINT.get(hint);
      if (!keyword) throw new Error(`There is no hint "${hint}". Use ${[...BY_HINT.keys()].join(', ')}.`);
      return value === undefined ? [] : [[keyword, value]];
    }),
  );
}

/** For a code generator, which would make two models of objects that differ only in these. */
export function withoutHints<Schema extends object>(schema: Schema): Schema {
  const plain = { ...schema };
  for (const keyword of BY_HINT.values()) Reflect.deleteProperty(plain, keyword);
  return plain;
}

/** A whole number of some unit. */
export function quantity(unit: string, options?: IntegerOptions): TInteger {
  return Type.Integer({ ...options, ...keywordsFor({ unit }) });
}

/** A schema, and those that it is a choice between or a blend of. */
export function variantsOf(schema: TSchema): TSchema[] {
  const inner: unknown = schema.anyOf ?? schema.allOf;
  return [schema, ...(isList(inner) ? inner.filter(isSchema).flatMap(variantsOf) : [])];
}

export function isSchema(value: unknown): value is TSchema {
  return isRecord(value);
}

/** A keyword of a field, which a nullable one or a list may have on what it holds. */
export function keywordOf(schema: TSchema, keyword: string): unknown {
  return variantsOf(schema)
    .map(
      (each): unknown => each[keyword] ?? (isSchema(each.items) ? keywordOf(each.items, keyword) : undefined),
    )
    .find((value) => value !== undefined);
}
