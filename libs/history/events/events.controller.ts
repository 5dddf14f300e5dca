import { Optional, ViewChanged } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  DEFAULT_LIMIT,
  Page,
  pageLimit,
  POSITION_HEADER,
  Route,
  wholeText,
  type Admission,
} from '@leyline/platform';
import { Controller, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { checkBookmark } from '../bookmark.js';
import { checkFilter, EventFilter, ToldEvent } from '../event-filter.js';
import { Heads } from '../heads.js';
import { Viewpoint, type Told } from '../viewpoint.js';

// One request looks this far for matches, and this many times past events that the caller may not see.
const POSITIONS_A_SEARCH = 500_000;
const READS_A_PAGE = 20;

class EventsQuery extends EventFilter {
  @Optional(wholeText(0), 'A position') after = 0;
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
}

@Controller()
export class EventsController {
  constructor(private readonly heads: Heads) {}

  @Route('GET', '/v1/worlds/:world/history/events', {
    summary: 'Read the log. A filtered page may be short, or empty, and still have a `next`.',
    tag: 'History',
    allow: 'token',
    query: EventsQuery,
    answers: { 200: Page(ToldEvent, Type.Integer()) },
  })
  async list(
    @Admitted() admission: Admission,
    @Query() query: EventsQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<Told, number>> {
    accepted(checkFilter(query, admission.world.setup.ruleset));
    accepted(await checkBookmark(admission.world.log, query.bookmark));
    const { stream, type, limit } = query;
    // A ViewChanged is stored as the event that it stands in for.
    const types = type?.includes(ViewChanged.type) ? undefined : type;
    const head = await this.heads.of(admission.world, query.minPosition);
    reply.header(POSITION_HEADER, head);
    const upTo = stream === undefined ? Math.min(head, query.after + POSITIONS_A_SEARCH) : head;

    const viewpoint = new Viewpoint(admission.world);
    let items: Told[] = [];
    let { after } = query;
    for (let reads = 0; reads < READS_A_PAGE && after < upTo && items.length <= limit; reads++) {
      const most = reads === 0 ? limit + 1 : 1000;
      const events = await admission.world.log.events.read({ after, upTo, stream, types, limit: most });
      items = items.concat(await viewpoint.news(admission.caller, events, query));
      after = events[most - 1]?.position ?? upTo;
    }
    if (items.length <= limit) return { items, next: after < head ? after : null };
    return { items: items.slice(0, limit), next: items[limit - 1]?.position ?? null };
  }
}
