import type { Listing } from '@leyline/client';

export const LARGEST_PAGE = 1000;

export function pageSize(limit = LARGEST_PAGE): number {
  return Math.min(limit, LARGEST_PAGE);
}

/** The items of each page, up to a limit in all. */
export async function* pagesOf<Item, Cursor>(
  listing: Listing<Item, Cursor>,
  limit = Infinity,
): AsyncGenerator<readonly Item[]> {
  let left = limit;
  for await (const { items } of listing.pages()) {
    yield items.slice(0, left);
    if ((left -= items.length) <= 0) return;
  }
}
