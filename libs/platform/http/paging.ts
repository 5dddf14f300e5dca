import { field, nullable, Optional } from '@leyline/kernel';
import { Type, type TSchema } from '@sinclair/typebox';
import { commaSeparated, wholeText } from '../config/text-fields.js';

export interface Page<Item, Cursor = string> {
  readonly items: readonly Item[];
  readonly next: Cursor | null;
}

export function Page(item: TSchema, cursor: TSchema = Type.String()): TSchema {
  return Type.Object({
    items: Type.Array(item),
    next: nullable(cursor, { description: 'Pass it as `after` for the next page; null at the end' }),
  });
}

export const pageLimit = wholeText(1, 1000);
export const DEFAULT_LIMIT = 100;

/** A hundred of the longest ids still fit in the 8 KB that proxies allow an address. */
export const idFilter = commaSeparated(field.id, 100);
export const ID_FILTER = 'Only those with one of these ids';

export class PageQuery {
  @Optional(field.anyText(4096), 'The `next` of the page before') after?: string;
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
}

/** `rows` holds one more than the limit if the list goes on. */
export function pageOf<Item>(
  rows: readonly Item[],
  limit: number,
  cursorOf: (item: Item) => string,
): Page<Item> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last !== undefined ? cursorOf(last) : null };
}
