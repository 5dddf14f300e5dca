import { isJudge, type Caller, type WorldEvent } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import type { EventFilter } from '../events/event-filter.js';
import { Viewpoint } from '../viewpoint.js';

/** Some events, written out once for all the listeners who would see the same of them. */
export class FeedPage {
  private readonly viewpoint: Viewpoint;
  private readonly written = new Map<string, Promise<Buffer>>();

  constructor(
    world: KnownWorld,
    private readonly events: readonly WorldEvent[],
    /** The position that the next page follows. */
    readonly end: number,
  ) {
    this.viewpoint = new Viewpoint(world);
  }

  for(caller: Caller, filter: EventFilter): Promise<Buffer> {
    const rights = isJudge(caller) ? 'judge' : [caller.role, caller.characters];
    const audience = JSON.stringify([rights, filter.stream, filter.type, filter.sentences]);
    const written = this.written.get(audience) ?? this.write(caller, filter);
    this.written.set(audience, written);
    return written;
  }

  private async write(caller: Caller, filter: EventFilter): Promise<Buffer> {
    const shown = await this.viewpoint.news(caller, this.events, filter);
    return Buffer.from(
      shown.map((event) => `id: ${event.position}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
    );
  }
}
