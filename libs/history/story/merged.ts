import TinyQueue from 'tinyqueue';

/** A source of pages, with the item that is next. */
interface Cursor<Item> {
  readonly item: Item;
  readonly index: number;
  readonly page: readonly Item[];
  readonly source: AsyncIterator<readonly Item[]>;
}

async function turnPage<Item>(source: AsyncIterator<readonly Item[]>): Promise<Cursor<Item> | undefined> {
  for (let next = await source.next(); !next.done; next = await source.next()) {
    const [item] = next.value;
    if (item !== undefined) return { item, index: 0, page: next.value, source };
  }
  return undefined;
}

/** Merges ordered sources into pages of a size. It holds one page of each, and keeps the order within each. */
export async function* merged<Item>(
  sources: readonly AsyncIterator<readonly Item[]>[],
  compare: (one: Item, other: Item) => number,
  size: number,
): AsyncGenerator<Item[]> {
  const cursors = new TinyQueue<Cursor<Item>>([], (one, other) => compare(one.item, other.item));
  for (const source of sources) {
    const first = await turnPage(source);
    if (first) cursors.push(first);
  }
  let items: Item[] = [];
  for (let cursor = cursors.pop(); cursor; cursor = cursors.pop()) {
    if (items.push(cursor.item) === size) {
      yield items;
      items = [];
    }
    const index = cursor.index + 1;
    const item = cursor.page[index];
    const next = item === undefined ? await turnPage(cursor.source) : { ...cursor, item, index };
    if (next) cursors.push(next);
  }
  yield items;
}
