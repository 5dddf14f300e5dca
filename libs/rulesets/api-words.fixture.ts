import { isRecord, type Ruleset } from '@leyline/kernel';

const FORMS: Record<string, RegExp> = {
  'a name in camelCase, or of a command or an event': /\b[A-Za-z][a-z]+(?:[A-Z][a-z]*)+\b/g,
  'a path': /\b[a-z]\w+\.(?:[a-z]\w+|\d+\b)|(?<![\w])\/(?:v1|[a-z]+\?)\S*/g,
  'a value of a program': /\b(?:null|undefined|NaN|Infinity)\b|\[object|: (?:true|false)\b/g,
  'JSON or Markdown': /[{}`]|\["|":/g,
  'raw seconds':
    /\b(?:game time|until|at|ends|duration|takes?|lasts?) [\d,]{3,}(?![\d,]| [a-z]|:)|\b\d[\d,]{2,} seconds/gi,
  'a generated id': /\b[\da-f]{20}\b|\b[\da-f]{8}-[\da-f]{4}-/g,
  'sending a command': /\b[sS]end [A-Z]\w+/g,
};

/** Ids and words of enums that English spells with the same hyphens. */
const ENGLISH = new Set(['anti-magic', 'spell-like', 'half-elf', 'half-orc']);

function wordsIn(schema: unknown): unknown[] {
  if (Array.isArray(schema)) return schema.flatMap(wordsIn);
  if (!isRecord(schema)) return [];
  return [schema.const, schema.enum, ...Object.values(schema).flatMap(wordsIn)].flat().filter(Boolean);
}

/** Finds what only a programmer should read in a text for people. `ids` are those of the world's aggregates. */
export function apiWordFinder(ruleset: Ruleset): (text: string, ids?: readonly string[]) => string[] {
  const models = [...ruleset.models.values()];
  const known = new Set([
    ...ruleset.tables.keys(),
    ...[...ruleset.tables.values()].flatMap(({ rows }) => rows.map((row) => Object.values(row)[0])),
    ...models.flatMap(({ catalogue }) => [...catalogue.keys()]),
    ...models.flatMap(({ events, collection }) =>
      wordsIn([collection?.schema, events.map(({ schema }) => schema)]),
    ),
  ]);
  return (text, ids = []) => [
    ...Object.entries(FORMS).flatMap(([what, form]) =>
      (text.match(form) ?? []).map((word) => `${word} (${what})`),
    ),
    ...(text.match(/(?<![\w-])[a-z]+(?:-[a-z\d]+)+\b/g) ?? [])
      .filter((word) => (known.has(word) || ids.includes(word)) && !ENGLISH.has(word))
      .map((word) => `${word} (an id)`),
  ];
}
