import { field, Optional, readBody, schemaOf, type WorldEvent } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  componentRef,
  DEFAULT_LIMIT,
  Page,
  pageLimit,
  POSITION_HEADER,
  ReadQuery,
  Route,
  wholeText,
  type Visit,
} from '@leyline/platform';
import { Controller, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { Present } from '../present.js';

// One request looks this far for matches, and this many times past events that the caller may not see.
const POSITIONS_A_SEARCH = 500_000;
const READS_A_PAGE = 20;

class EventsQuery extends ReadQuery {
  @Optional(wholeText(0), 'A position') after = 0;
  @Optional(field.anyText(200), 'Such as character/baldur') stream?: string;
  @Optional(field.anyText(200), 'Such as StigmaGained') type?: string;
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
}

@Controller()
export class EventsController {
  constructor(private readonly present: Present) {}

  @Route('GET', '/v1/worlds/:world/history/events', {
    summary: 'Read the log. A filtered page may be short, or empty, and still have a `next`.',
    tag: 'History',
    allow: 'token',
    query: schemaOf(EventsQuery),
    answers: { 200: Page(componentRef('Event'), Type.Integer()) },
  })
  async list(
    @Admitted() visit: Visit,
    @Query() parameters: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<WorldEvent, number>> {
    const query = accepted(readBody(EventsQuery, parameters));
    const { stream, type, limit } = query;
    const head = await this.present.position(visit, query.minPosition);
    reply.header(POSITION_HEADER, head);
    const upTo = stream === undefined ? Math.min(head, query.after + POSITIONS_A_SEARCH) : head;

    let items: WorldEvent[] = [];
    let { after } = query;
    for (let reads = 0; reads < READS_A_PAGE && after < upTo && items.length <= limit; reads++) {
      const most = reads === 0 ? limit + 1 : 1000;
      const events = await visit.world.log.events.read({ after, upTo, stream, type, limit: most });
      items = items.concat(await this.present.show(visit, (sight) => sight.events(events)));
      after = events[most - 1]?.position ?? upTo;
    }
    if (items.length <= limit) return { items, next: after < head ? after : null };
    return { items: items.slice(0, limit), next: items[limit - 1]?.position ?? null };
  }
}
