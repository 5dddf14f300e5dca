import { field, invalidField, Optional, readBody, schemaOf } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  BOOKMARK_HEADER,
  Heads,
  issueTicket,
  OperatorKey,
  POSITION_HEADER,
  Route,
  wholeText,
  type Admission,
} from '@leyline/platform';
import { Controller, Headers, Query, Res } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { bookmarkAt, checkBookmark } from '../bookmark.js';
import { checkFilter, EventFilter } from '../event-filter.js';
import { eventIdText, positionOfEventId } from './event-id.js';
import { Feeds } from './feeds.js';

class FeedQuery extends EventFilter {
  @Optional(wholeText(0), 'A position; by default, only what happens from now on') after?: number;
  @Optional(field.anyText(300), 'In place of the Authorization header') ticket?: string;
}

class Resumption {
  @Optional(eventIdText, 'It comes before `after`') 'Last-Event-ID'?: string;
}

const Ticket = Type.Object({
  ticket: Type.String(),
  expiresAt: Type.String({ format: 'date-time' }),
  position: Type.Integer({
    description: 'Where the log ends: the `after` of a listener that has heard nothing yet',
  }),
});

@Controller()
export class FeedController {
  constructor(
    private readonly feeds: Feeds,
    private readonly heads: Heads,
    private readonly operatorKey: OperatorKey,
  ) {}

  @Route('GET', '/v1/worlds/:world/history/feed', {
    summary: 'Follow the log as server-sent events, each with its position as `id`',
    tag: 'History',
    allow: 'token',
    query: FeedQuery,
    headers: schemaOf(Resumption),
    answers: { 200: Type.String({ contentMediaType: 'text/event-stream' }) },
  })
  async follow(
    @Admitted() admission: Admission,
    @Query() query: FeedQuery,
    @Headers('last-event-id') lastEventId: string | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    accepted(checkFilter(query, admission.world.setup.ruleset));
    accepted(readBody(Resumption, { 'Last-Event-ID': lastEventId || undefined }));
    const resumed = lastEventId ? accepted(positionOfEventId(lastEventId, admission.world)) : undefined;
    accepted(await checkBookmark(admission.world.log, query.bookmark));
    const head = await this.heads.of(admission.world, query.minPosition);
    const after = resumed ?? query.after ?? head;
    if (after > head) accepted(invalidField('after', `is past the end of the log, at ${head}`));
    const bookmark = await bookmarkAt(admission.world.log, after);
    const feed = accepted(this.feeds.open(admission, { position: after, bookmark }, query, head));
    await reply
      .headers({
        [POSITION_HEADER]: head,
        ...(bookmark && { [BOOKMARK_HEADER]: bookmark }),
        'Cache-Control': 'no-store',
        'X-Accel-Buffering': 'no',
        Connection: 'close',
      })
      .type('text/event-stream')
      .send(feed);
  }

  @Route('POST', '/v1/worlds/:world/history/feed/tickets', {
    summary: 'Get a ticket, with which a browser’s EventSource can open the feed within a minute',
    tag: 'History',
    allow: 'token',
    answers: { 201: Ticket },
  })
  async ticket(@Admitted() admission: Admission): Promise<Static<typeof Ticket>> {
    return { ...issueTicket(admission, this.operatorKey), position: await this.heads.of(admission.world) };
  }
}
