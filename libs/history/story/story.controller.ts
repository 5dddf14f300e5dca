import { Readable } from 'node:stream';
import { nameOf, Optional, type WorldEvent } from '@leyline/kernel';
import { accepted, Admitted, POSITION_HEADER, Route, wholeText, type Visit } from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { findSubject } from '../as-of/subject.js';
import { MomentQuery, Moments } from '../moments.js';
import { Viewpoint } from '../viewpoint.js';
import { escaped, MarkdownChronicle } from './markdown.js';
import { Story } from './story.js';

class StoryQuery extends MomentQuery {
  @Optional(wholeText(0), 'Only what was recorded after this position') after = 0;
}

const Markdown = Type.String({ contentMediaType: 'text/markdown' });

async function* markdown(
  { world, caller }: Visit,
  title: string,
  story: AsyncIterable<readonly WorldEvent[]>,
): AsyncGenerator<string> {
  const chronicle = new MarkdownChronicle(world.setup.calendar);
  yield `# The chronicle of ${escaped(title)}\n`;
  for await (const events of story) {
    yield chronicle.passage(await new Viewpoint(world).story(caller, events));
  }
}

function send(reply: FastifyReply, position: number, text: AsyncIterable<string>): FastifyReply {
  return reply
    .header(POSITION_HEADER, position)
    .type('text/markdown; charset=utf-8')
    .send(Readable.from(text));
}

@Controller()
export class StoryController {
  constructor(private readonly moments: Moments) {}

  @Route('GET', '/v1/worlds/:world/history/chronicle', {
    summary: 'Read the world’s story as Markdown',
    tag: 'History',
    allow: 'token',
    query: StoryQuery,
    answers: { 200: Markdown },
  })
  async ofWorld(
    @Admitted() visit: Visit,
    @Query() query: StoryQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { world } = visit;
    const moment = accepted(await this.moments.find(world, query));
    const story = await Story.upTo(world.log, moment);
    await send(reply, moment.position, markdown(visit, world.setup.name, story.ofWorld(query.after)));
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
    @Admitted() visit: Visit,
    @Param() named: { collection: string; id: string },
    @Query() query: StoryQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { world } = visit;
    const moment = accepted(await this.moments.find(world, query));
    const { stream, state } = accepted(await findSubject(visit, new Viewpoint(world), named, moment));
    const story = await Story.upTo(world.log, moment);
    await send(reply, moment.position, markdown(visit, nameOf(state), story.ofStream(stream, query.after)));
  }
}
