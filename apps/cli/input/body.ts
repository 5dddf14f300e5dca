import type { Json, Schema } from '@leyline/client';
import { invalid } from '../failure.js';
import { isList, isRecord, ownValue } from '../kernel.js';
import { STANDARD_STREAM } from '../output/destination.js';
import { fieldOf, variantOf } from '../schemas.js';
import { readJson, readValue } from './field-values.js';
import { readSmall } from './source.js';

export function splitPair(pair: string): [key: string, text: string] {
  const at = pair.indexOf('=');
  if (at < 1) throw invalid(`"${pair}" is not key=value. Put quotes around a value that has spaces.`);
  return [pair.slice(0, at), pair.slice(at + 1)];
}

/** The names that a dotted key stands for, and the schema of its value. */
function resolve(key: string, root: Schema): { names: string[]; schema: Schema } {
  const names: string[] = [];
  let schema = root;
  for (const written of key.split('.')) {
    const found = fieldOf(schema, written);
    if (!found) {
      const known = Object.keys(variantOf(schema, 'object')?.properties ?? {}).join(', ');
      const owner = names.join('.') || (root.title ?? 'It');
      throw invalid(`${owner} has no field "${written}". ${known ? `It takes ${known}.` : 'It has none.'}`);
    }
    names.push(found[0]);
    [, schema] = found;
  }
  return { names, schema };
}

function withValue(parent: unknown, [name, ...deeper]: readonly string[], value: unknown): unknown {
  if (name === undefined) return value;
  const record = isRecord(parent) ? parent : {};
  // A computed key defines a property, even one that is named __proto__.
  return { ...record, [name]: withValue(ownValue(record, name), deeper, value) };
}

/** Lays `key=value` pairs over a body. A key that is repeated adds to its list. */
export function withPairs(base: Json, pairs: readonly string[], root: Schema): Json {
  const given = new Map<string, { names: string[]; value: unknown }>();
  for (const [key, text] of pairs.map(splitPair)) {
    const { names, schema } = resolve(key, root);
    const path = names.join('.');
    const [earlier, value] = [given.get(path)?.value, readValue(text, schema, path)];
    if (earlier === undefined) given.set(path, { names, value });
    else if (isList(earlier) && isList(value)) given.set(path, { names, value: [...earlier, ...value] });
    else throw invalid(`${path} is given twice.`);
  }
  const body = [...given.values()]
    .sort((a, b) => a.names.length - b.names.length)
    .reduce<unknown>((sum, { names, value }) => withValue(sum, names, value), base);
  return isRecord(body) ? body : base;
}

async function jsonIn(argument: string): Promise<Json> {
  const file = argument === STANDARD_STREAM ? argument : /^@(.+)/s.exec(argument)?.[1];
  // The decoder drops the byte order mark that some editors write.
  const text = file === undefined ? argument : new TextDecoder().decode(await readSmall(file));
  const json = readJson(text, 'The body');
  if (isRecord(json)) return json;
  throw invalid('The body must be a JSON object.');
}

/** A body from arguments: perhaps JSON first (inline, `@file`, or `-` for standard input), then pairs. JSON takes the place of `base`. */
export async function readBody(args: readonly string[], schema: Schema, base: Json = {}): Promise<Json> {
  const [first = '', ...rest] = args;
  if (!/^(\s*[[{]|@|-$)/.test(first)) return withPairs(base, args, schema);
  return withPairs(await jsonIn(first), rest, schema);
}
