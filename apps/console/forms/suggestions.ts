import { hintsOf, valueAt, type Hints, type Json, type Schema, type TableDescription } from '@leyline/client';
import { at, isList, isRecord, textAt } from '../schema/json.js';
import { fieldAt } from '../schema/paths.js';
import { fieldsOf, itemsOf, narrowed, REFERS_TO, withoutNull } from '../schema/shapes.js';
import { titleOfWord } from '../schema/titles.js';
import { figure, inWords } from '../schema/words.js';
import { symbolOf } from './numbers.js';

export type OnSheet = Extract<Hints['suggests'], { from: string }>;

export interface Suggestion {
  readonly value: string;
  /** What a person reads in its place. No two have the same. */
  readonly label: string;
}

type NameOf = (kind: string, id: string) => string;

/** A word of the rules reads as one, and what a person wrote stays as written. */
const asRead = (text: string) => (/^[a-z\d]+(-[a-z\d]+)*$/.test(text) ? inWords(text) : text);

/** Some fields of a value, each in a few words. */
export function told(whole: Schema, value: unknown, paths: readonly string[], nameOf: NameOf): string[] {
  const words = paths.flatMap((path) => {
    const found = valueAt(value, path);
    const { title, schema: declared } = fieldAt(narrowed(whole, value), path);
    const schema = withoutNull(declared);
    const [kind, symbol] = [schema[REFERS_TO], symbolOf(schema)];
    if (typeof found === 'number') return symbol ? `${figure(found)} ${symbol}` : `${title} ${figure(found)}`;
    if (typeof found !== 'string') return [];
    if (kind !== undefined) return nameOf(kind, found);
    return hintsOf(schema).titles ? titleOfWord(found, schema) : asRead(found);
  });
  return [...new Set(words)];
}

export function toldApart(suggestions: readonly Suggestion[]): Suggestion[] {
  const counts = new Map<string, number>();
  return [...new Map(suggestions.map(({ value, label }) => [value, label]))].map(([value, label]) => {
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    return { value, label: count === 1 ? label : `${label} (${count})` };
  });
}

/** The words in its first column of words. */
export function suggestedBy({ row, rows }: Pick<TableDescription, 'row' | 'rows'>): Suggestion[] {
  const [column = ''] = fieldsOf(row).find(([, { type }]) => type === 'string') ?? [];
  const words = rows.flatMap((each) => textAt(each, column) ?? []);
  return toldApart(words.map((value) => ({ value, label: asRead(value) })));
}

export function suggestedOn(
  view: Json,
  schema: Schema,
  { list, key, label = [] }: OnSheet,
  nameOf: NameOf,
): Suggestion[] {
  const inList = (path: string) => {
    const held = valueAt(view, path);
    const item = itemsOf(withoutNull(fieldAt(schema, path).schema));
    return (isList(held) ? held : isRecord(held) ? Object.keys(held) : []).flatMap((row) => {
      const value = key === undefined ? row : at(row, key);
      if (typeof value !== 'string' && typeof value !== 'number') return [];
      return {
        value: String(value),
        label: told(item, row, label, nameOf).join(' · ') || asRead(String(value)),
      };
    });
  };
  return toldApart([list].flat().flatMap(inList));
}
