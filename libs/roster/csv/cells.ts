import { isList, isRecord } from '@leyline/kernel';
import { KindGuard, type TSchema } from '@sinclair/typebox';
import type { Column } from '../columns.js';

// What does not convert is left as text, for the command's own validation to name.

const YES = /^(true|yes|y|x|1)$/i;
const NO = /^(false|no|n|0)$/i;
/** Sheets hold whole numbers, so "9.0" and "9,00" are 9. "1.000" could be either 1 or 1000, and is neither. */
const WHOLE = /^([+-]?\d+)(?:[.,]00?)?$/;
const SCIENTIFIC = /^-?\d(?:[.,]\d+)?E[+-]\d\d?$/i;

// An export puts an apostrophe before what a spreadsheet would take for a formula, and outside a space at either
// end, which an import would trim. Text that looks guarded already gets one more, so that reading takes off just one.
const EXPOSED_START = /^(?='*[\s=+\-@＝＋－＠])/;
const GUARDED_START = /^'(?='*[\s=+\-@＝＋－＠])/;

function guarded(text: string): string {
  return text.replace(EXPOSED_START, "'").replace(/\s'*$/, "$&'");
}

function unguarded(text: string): string {
  return text.replace(GUARDED_START, '').replace(/(\s'*)'$/, '$1');
}

function readValue(text: string, schema: TSchema): unknown {
  if (KindGuard.IsBoolean(schema)) return YES.test(text) || (NO.test(text) ? false : text);
  if (KindGuard.IsString(schema)) return text;
  const figure = text.normalize('NFKC').replace('−', '-');
  if (SCIENTIFIC.test(figure)) return Number(figure.replace(',', '.'));
  const [, digits] = WHOLE.exec(figure) ?? [];
  if (digits !== undefined) return Number(digits);
  return KindGuard.IsNumber(schema) && /^-?\d*\.\d+$/.test(text) ? Number(text) : text;
}

/** Commas part a list only if nothing else does, and not inside brackets or a name such as "Charm, Greater". */
function itemsOf(text: string, isName: (text: string) => boolean): string[] {
  const trimmed = (parts: string[]) => parts.map((part) => part.trim()).filter((part) => part !== '');
  if (/[;|\r\n]/.test(text))
    return trimmed(text.match(/(?:\\[;|\\]|[^;|\r\n])+/g) ?? []).map((item) =>
      item.replace(/\\([;|\\])/g, '$1'),
    );
  const items: string[] = [];
  for (const part of trimmed(text.split(','))) {
    const last = items.at(-1) ?? '';
    const joined = `${last}, ${part}`;
    const isOpen = last.length < 200 && last.lastIndexOf('(') > last.lastIndexOf(')');
    if (last !== '' && (isOpen || isName(joined))) items[items.length - 1] = joined;
    else items.push(part);
  }
  return items;
}

/** "chthonic: 4", "chthonic 4", "chthonic (4)", or a bare name for 1. */
function readEntry(text: string, schema: TSchema): [string, unknown] {
  const [, key, value] =
    /^(.{1,200}?)[\s:=(]{1,4}([+-]?\d+)\)?$/.exec(text) ??
    /^([^:=]+)[:=](.+)$/.exec(KindGuard.IsInteger(schema) ? '' : text) ??
    [];
  return key !== undefined && value !== undefined ? [key.trim(), readValue(value.trim(), schema)] : [text, 1];
}

function readItem(text: string, { item, pair }: Column): unknown {
  if (!pair) return readValue(text, item);
  const colon = text.lastIndexOf(':');
  if (colon < 0) return { [pair[0]]: readValue(text, item) };
  return { [pair[0]]: readValue(text.slice(0, colon).trim(), item), [pair[1]]: text.slice(colon + 1).trim() };
}

export function readCell(text: string, column: Column, isName: (text: string) => boolean): unknown {
  const { form, item } = column;
  if (form === 'list') return itemsOf(text, isName).map((each) => readItem(unguarded(each), column));
  const value = readValue(unguarded(text), item);
  if (form === 'value' || typeof value === 'number') return value;
  return Object.fromEntries(itemsOf(text, () => false).map((each) => readEntry(unguarded(each), item)));
}

function writeList(items: readonly string[]): string {
  const text = items.map((item) => guarded(item).replace(/[;|\\]/g, '\\$&')).join('; ');
  // Without a semicolon, a lone item would be parted at its commas and keep its backslashes.
  return items.length === 1 && /[,\\]/.test(text) ? `${text};` : text;
}

function writeItem(item: unknown, { pair }: Column): string {
  return pair && isRecord(item) ? pair.map((field) => String(item[field])).join(': ') : String(item);
}

export function writeCell(value: unknown, column: Column): string {
  if (isList(value)) return writeList(value.map((item) => writeItem(item, column)));
  if (isRecord(value))
    return writeList(Object.entries(value).map(([key, each]) => `${key}: ${String(each)}`));
  if (typeof value === 'string') return guarded(value);
  return value === null || value === undefined ? '' : JSON.stringify(value);
}
