import type { World, WorldEvent } from '@leyline/client';

const MOST_READS = 30;
export const LARGEST_PAGE = 1000;

export interface Passage {
  /** The oldest first. */
  readonly events: readonly WorldEvent[];
  /** The position that they follow: 0 if nothing is earlier. */
  readonly after: number;
}

/** One that made something happen ends that command, which a Judge may undo. */
function isIdleTick({ type, data, commandId }: WorldEvent, before: WorldEvent | undefined): boolean {
  return type === 'TimeAdvanced' && 'keptUntil' in data && before?.commandId !== commandId;
}

/** Undefined if they do not fit on a page. */
async function eventsBetween(world: World, after: number, upTo: number, signal?: AbortSignal) {
  if (upTo <= after) return [];
  const limit = Math.min(upTo - after, LARGEST_PAGE);
  const { items, next } = await world.history.events({ after, limit, sentences: true, signal }).page();
  if ((next ?? upTo) < upTo) return undefined;
  return items.filter((event, index) => event.position <= upTo && !isIdleTick(event, items[index - 1]));
}

/**
 * The log and the journal read only forwards, and a caller may want only some of either, so this steps back in widening
 * windows. A run of ticks may span millions. `between` gives nothing for a window that is too full.
 */
export async function readBack<Item>(
  upTo: number,
  wanted: number,
  between: (after: number, upTo: number) => Promise<Item[] | undefined>,
): Promise<{ items: Item[]; after: number }> {
  let items: Item[] = [];
  let after = upTo;
  let [reach, widest] = [wanted, Infinity];
  for (let reads = 0; after > 0 && items.length < wanted && reads < MOST_READS; reads++) {
    const start = Math.max(0, after - reach);
    const found = await between(start, after);
    if (found) [items, after] = [[...found, ...items], start];
    else widest = Math.max(LARGEST_PAGE, Math.ceil((after - start) / 2));
    reach = Math.min(widest, reach * 4);
  }
  return { items, after };
}

export async function eventsUpTo(
  world: World,
  upTo: number,
  wanted: number,
  signal?: AbortSignal,
): Promise<Passage> {
  const { items, after } = await readBack(upTo, wanted, (from, to) => eventsBetween(world, from, to, signal));
  return latest({ events: items, after }, wanted);
}

/** Carries a passage on from one position to another. Of a long stretch, only the end is read. */
export async function extended(
  world: World,
  { events, after }: Passage,
  [from, upTo]: readonly [number, number],
  wanted: number,
  signal?: AbortSignal,
): Promise<Passage> {
  const news = upTo - from > 4 * wanted ? undefined : await eventsBetween(world, from, upTo, signal);
  if (!news) return eventsUpTo(world, upTo, wanted, signal);
  return latest({ after, events: [...events, ...news] }, wanted);
}

function latest(passage: Passage, most: number): Passage {
  const dropped = passage.events.at(-most - 1);
  return dropped ? { events: passage.events.slice(-most), after: dropped.position } : passage;
}
