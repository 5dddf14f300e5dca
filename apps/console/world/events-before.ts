import type { World, WorldEvent } from '@leyline/client';

const MOST_READS = 20;

export interface Passage {
  /** The oldest first. */
  readonly events: readonly WorldEvent[];
  /** The position that they follow: 0 if nothing is earlier. */
  readonly after: number;
}

async function eventsBetween(world: World, after: number, upTo: number, signal?: AbortSignal) {
  if (upTo <= after) return [];
  const { items } = await world.history
    .events({ after, limit: upTo - after, sentences: true, signal })
    .page();
  return items.filter(({ position }) => position <= upTo);
}

/** The log reads only forwards, and a player sees only some of it, so this steps back in widening windows. */
export async function eventsUpTo(
  world: World,
  upTo: number,
  wanted: number,
  signal?: AbortSignal,
): Promise<Passage> {
  let events: WorldEvent[] = [];
  let after = upTo;
  for (let reads = 0; after > 0 && events.length < wanted && reads < MOST_READS; reads++) {
    const end = after;
    after = Math.max(0, end - Math.min(1000, wanted * 4 ** reads));
    events = [...(await eventsBetween(world, after, end, signal)), ...events];
  }
  return latest({ events, after }, wanted);
}

/** Carries a passage on from one position to another. Of a long stretch, only the end is read. */
export async function extended(
  world: World,
  { events, after }: Passage,
  [from, upTo]: readonly [number, number],
  wanted: number,
  signal?: AbortSignal,
): Promise<Passage> {
  if (upTo - from > 4 * wanted) return eventsUpTo(world, upTo, wanted, signal);
  return latest({ after, events: [...events, ...(await eventsBetween(world, from, upTo, signal))] }, wanted);
}

function latest(passage: Passage, most: number): Passage {
  const dropped = passage.events.at(-most - 1);
  return dropped ? { events: passage.events.slice(-most), after: dropped.position } : passage;
}
