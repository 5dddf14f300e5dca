import type { Abortable, Transport } from './transport.js';

export interface Page<Item, Cursor = string> {
  readonly items: readonly Item[];
  readonly next: Cursor | null;
}

export interface Paging<Cursor = string> extends Abortable {
  /** The `next` of an earlier page, to resume from there. */
  readonly after?: Cursor;
  /** The size of a page: 100 by default, 1,000 at most. */
  readonly limit?: number;
}

export interface ByIds {
  /** From 1 to 100. One that names nothing, or something hidden, matches nothing. */
  readonly id?: string | readonly string[];
}

/** A list of any length. Each page is retried by itself, so a walk survives an outage and repeats nothing. */
export class Listing<Item, Cursor = string> implements AsyncIterable<Item> {
  constructor(
    private readonly transport: Transport,
    private readonly path: string,
    private readonly options: Paging<Cursor> & { readonly minPosition?: number },
  ) {}

  page(after = this.options.after): Promise<Page<Item, Cursor>> {
    const { signal, ...query } = this.options;
    return this.transport.json(this.path, { query: { ...query, after }, signal });
  }

  async *pages(): AsyncGenerator<Page<Item, Cursor>> {
    let page = await this.page();
    yield page;
    while (page.next !== null) yield (page = await this.page(page.next));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Item> {
    for await (const { items } of this.pages()) yield* items;
  }

  async all(): Promise<Item[]> {
    const all: Item[] = [];
    for await (const { items } of this.pages()) all.push(...items);
    return all;
  }
}
