import { isList, isRecord } from '../kernel.js';
import { GAP, padded, widthOf } from './table.js';
import { inline, label } from './values.js';

const LONGEST_INLINE = 80;

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => GAP + line);
}

/** A line for each field. What is too long for one line unfolds beneath its name. */
export function sheet(record: object): string[] {
  const fields: [string, unknown][] = Object.entries(record);
  const width = Math.max(0, ...fields.map(([key]) => widthOf(label(key))));
  return fields.flatMap(([key, value]) => {
    const text = inline(value);
    if (text.length > LONGEST_INLINE && isRecord(value)) return [label(key), ...indented(sheet(value))];
    const parts = isList(value) && (text.length > LONGEST_INLINE || value.some(isRecord)) ? value : [text];
    return parts.map((part, index) => padded(index === 0 ? label(key) : '', width) + GAP + inline(part));
  });
}
