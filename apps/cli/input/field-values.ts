import type { Schema } from '@leyline/client';
import { invalid, messageOf } from '../failure.js';
import { repeatedKeyIn } from '../kernel.js';
import { inWords, itemOf, takesNull, unitsOf, variantOf, variantsOf } from '../schemas.js';

const FLAGS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

export function readJson(text: string, what: string): unknown {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw invalid(`${what} is not JSON (${messageOf(error)}).`);
  }
  const repeated = repeatedKeyIn(text);
  if (repeated !== undefined) throw invalid(`${what} has ${repeated} twice.`);
  return json;
}

/** "1 year 3 days", or with any beginning that names one unit: "1y 3d". */
export function readSpan(text: string, units: readonly string[], path: string): Record<string, number> {
  const misread = (why: string) =>
    invalid(`${path} ${why}. Give a span such as "2 days", in ${units.join(', ')}.`);
  if (!/^\s*(\d+\s*[a-z]+[\s,]*)+$/i.test(text)) throw misread(`cannot be "${text}"`);
  const span: Record<string, number> = {};
  for (const [, count, written = ''] of text.toLowerCase().matchAll(/(\d+)\s*([a-z]+)/g)) {
    const [unit, another] = units.filter((each) => each.startsWith(written));
    if (unit === undefined) throw misread(`has no unit "${written}"`);
    if (another !== undefined) throw misread(`has "${written}", which may be ${unit} or ${another}`);
    span[unit] = (span[unit] ?? 0) + Number(count);
  }
  return span;
}

/** For a field that the schema leaves open: JSON if it is that, and otherwise text. */
function guess(text: string, path: string): unknown {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  return readJson(text, path);
}

/** Gives a text the type that the schema asks for. Ranges and rules are the server's to check. */
export function readValue(text: string, schema: Schema, path: string): unknown {
  const takes = (...types: string[]) => variantOf(schema, ...types);
  const [list, units] = [takes('array'), unitsOf(schema)];
  if (text === '' && takesNull(schema)) return null;
  if (variantsOf(schema).some(({ type }) => type === undefined)) return guess(text, path);
  if ((list && text.startsWith('[')) || (takes('object') && text.startsWith('{')))
    return readJson(text, path);
  if (takes('integer') && /^[+-]?\d+$/.test(text)) return Number(text);
  if (takes('number') && /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  if (takes('boolean') && FLAGS.has(text.toLowerCase())) return FLAGS.get(text.toLowerCase());
  if (takes('string')) return text;
  if (units) return readSpan(text, units, path);
  if (!list) {
    const parts = takes('object') ? `, or be given in parts as ${path}.<name>=…` : '';
    throw invalid(`${path} must be ${inWords(schema)}${parts}, and is "${text}".`);
  }
  if (text.startsWith('{')) return [readJson(text, path)];
  return text === '' ? [] : text.split(',').map((item) => readValue(item.trim(), itemOf(list), path));
}
