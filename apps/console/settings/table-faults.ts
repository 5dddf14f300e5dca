import type { Issue, Json, Schema } from '@leyline/client';
import { at, isList } from '../schema/json.js';
import { fieldOf, itemsOf, withoutNull } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { figure, plain } from '../schema/words.js';

function needsOf({ type, minimum, maximum }: Schema): string {
  if (type !== 'integer' && type !== 'number') return 'holds something that it cannot';
  const from = minimum === undefined ? '' : ` from ${figure(minimum)}`;
  const to = maximum === undefined ? '' : ` up to ${figure(maximum)}`;
  return `must be a ${type === 'integer' ? 'whole ' : ''}number${from}${to}`;
}

/** The server words the fault of a cell for programmers. Its path is like `tables.races.3.agingPercent`. */
export function faultInWords(row: Schema, rows: readonly Json[], { path, message }: Issue): string {
  const [, , index, ...keys] = path.split('.');
  if (index === undefined) return `The table ${plain(message)}.`;
  let schema = row;
  let value: unknown = rows[Number(index)];
  let where = `Row ${Number(index) + 1}`;
  for (const key of keys) {
    schema = withoutNull(isList(value) ? itemsOf(schema) : fieldOf(schema, key));
    if (!isList(value)) where += `, “${titleOfField(key, schema)}”`;
    value = isList(value) ? value[Number(key)] : at(value, key);
  }
  return `${where} ${value === undefined || value === null ? 'is missing' : needsOf(schema)}.`;
}
