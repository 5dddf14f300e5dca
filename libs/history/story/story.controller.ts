import { Readable } from 'node:stream';
import { Optional } from '@leyline/kernel';
import {
  Admitted,
  POSITION_HEADER,
  Route,
  wholeText,
  type Positioned,
  type Admission,
} from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import type { Named } from '../as-of/subject.js';
import { Heads } from '../heads.js';
import { MomentQuery } from '../moment-query.js';
import { chronicleOfOne, chronicleOfWorld } from './chronicle.js';

class StoryQuery extends MomentQuery {
  @Optional(wholeText(0), 'Only what was recorded after this position') after = 0;
}

const Markdown = Type.String({ contentMediaType: 'text/markdown' });

function send(reply: FastifyReply, { position, body }: Positioned<AsyncIterable<string>>): FastifyReply {
  return reply
    .header(POSITION_HEADER, position)
    .type('text/markdown; charset=utf-8')
    .send(Readable.from(body));
}

@Controller()
export class StoryController {
  constructor(private readonly heads: Heads) {}

  @Route('GET', '/v1/worlds/:world/history/chronicle', {
    summary: 'Read the world’s story as Markdown',
    tag: 'History',
    allow: 'token',
    query: StoryQuery,
    answers: { 200: Markdown },
  })
  async ofWorld(
    @Admitted() admission: Admission,
    @Query() query: StoryQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.heads.of(admission.world, query.minPosition);
    await send(reply, await chronicleOfWorld(admission, query));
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
  async ofOne(
    @Admitted() admission: Admission,
    @Param() named: Named,
    @Query() query: StoryQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.heads.of(admission.world, query.minPosition);
    await send(reply, await chronicleOfOne(admission, { ...query, ...named }));
  }
}
