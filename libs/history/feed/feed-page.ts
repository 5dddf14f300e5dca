import { isTick, readsAll, type Caller, type WorldEvent } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import type { WorldLog } from '@leyline/store';
import { bookmarkOf } from '../bookmark.js';
import type { EventFilter } from '../event-filter.js';
import { Viewpoint } from '../viewpoint.js';
import { eventIdAt } from './event-id.js';

/** A place in the log. It has no bookmark if no event is there. */
export interface FeedCursor {
  readonly position: number;
  readonly bookmark: string | undefined;
}

/** A listener who is far behind skips each long run of ticks, but for its last. */
export async function eventsAfter(
  log: WorldLog,
  after: number,
  limit: number,
): Promise<{ start: FeedCursor; events: WorldEvent[] }> {
  const events = await log.events.read({ after: after - 1, limit: limit + 1 });
  const start = { position: after, bookmark: after > 0 ? bookmarkOf(events.shift()) : undefined };
  const isMostlyTicks = events.filter(isTick).length > limit / 2;
  return { start, events: isMostlyTicks ? await log.events.read({ after, limit, ticks: 'last' }) : events };
}

/** Some events, written out once for all the listeners who would see the same of them. */
export class FeedPage {
  private readonly viewpoint: Viewpoint;
  private readonly written = new Map<string, Promise<Buffer>>();

  constructor(
    private readonly world: KnownWorld,
    private readonly events: readonly WorldEvent[],
    /** What it follows, as the log had that when the events were read. */
    readonly start: FeedCursor,
  ) {
    this.viewpoint = new Viewpoint(world);
  }

  /** What the next page follows. */
  get end(): FeedCursor {
    const last = this.events.at(-1);
    return last ? { position: last.position, bookmark: bookmarkOf(last) } : this.start;
  }

  for(caller: Caller, filter: EventFilter): Promise<Buffer> {
    const rights = readsAll(caller) ? 'judge' : [caller.role, caller.characters];
    const audience = JSON.stringify([rights, filter.stream, filter.type, filter.sentences]);
    const written = this.written.get(audience) ?? this.write(caller, filter);
    this.written.set(audience, written);
    return written;
  }

  private async write(caller: Caller, filter: EventFilter): Promise<Buffer> {
    const shown = await this.viewpoint.news(caller, this.events, filter);
    return Buffer.from(
      shown
        .map((event) => `id: ${eventIdAt(this.world, event.position)}\ndata: ${JSON.stringify(event)}\n\n`)
        .join(''),
    );
  }
}
