import { Optional } from '@leyline/kernel';
import { Admitted, Route, TaskReplies, wholeText, type Admission } from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import type { Named } from '../as-of/subject.js';
import { MomentQuery } from '../moment-query.js';
import { FROM_TIME, TO_TIME } from '../time-range.js';
import { readChronicle, readWorldChronicle } from './chronicle.js';

class StoryQuery extends MomentQuery {
  @Optional(wholeText(0), 'Only what was recorded after this position') after = 0;
  @Optional(wholeText(0), FROM_TIME) fromTime?: number;
  @Optional(wholeText(0), TO_TIME) toTime?: number;
}

const Markdown = Type.String({ contentMediaType: 'text/markdown' });
const MARKDOWN = { 'Content-Type': 'text/markdown; charset=utf-8' };

@Controller()
export class StoryController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/history/chronicle', {
    summary: 'Read the world’s story as Markdown',
    tag: 'History',
    allow: 'token',
    query: StoryQuery,
    answers: { 200: Markdown },
  })
  ofWorld(
    @Admitted() admission: Admission,
    @Query() query: StoryQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readWorldChronicle, query, MARKDOWN);
  }

  @Route('GET', '/v1/worlds/:world/history/:collection/:id/chronicle', {
    summary: 'Read one story as Markdown',
    tag: 'History',
    allow: 'token',
    query: StoryQuery,
    answers: { 200: Markdown },
    variants: ({ readables }) =>
      readables.map(({ model, collection }) => ({
        path: `/v1/worlds/:world/history/${collection.path}/:id/chronicle`,
        summary: `Read a ${model.kind.name}’s story as Markdown`,
      })),
  })
  ofOne(
    @Admitted() admission: Admission,
    @Param() named: Named,
    @Query() query: StoryQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readChronicle, Object.assign(query, named), MARKDOWN);
  }
}
