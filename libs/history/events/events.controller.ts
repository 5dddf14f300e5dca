import { accepted, Admitted, Page, Route, TaskReplies, type Admission } from '@leyline/platform';
import { Controller, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { checkFilter, ToldEvent } from '../event-filter.js';
import { EventsQuery, readEvents } from './event-page.js';

@Controller()
export class EventsController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/history/events', {
    summary: 'Read the log. A filtered page may be short, or empty, and still have a `next`.',
    tag: 'History',
    allow: 'token',
    query: EventsQuery,
    answers: { 200: Page(ToldEvent, Type.Integer()) },
  })
  list(
    @Admitted() admission: Admission,
    @Query() query: EventsQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    accepted(checkFilter(query, admission.world.setup.ruleset));
    return this.replies.read(reply, admission, readEvents, query);
  }
}
