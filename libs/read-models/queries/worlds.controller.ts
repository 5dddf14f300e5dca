import {
  Admitted,
  Page,
  pageOf,
  PageQuery,
  POSITION_HEADER,
  ReadQuery,
  Route,
  WorldView,
  worldView,
  type Identity,
  type Visit,
} from '@leyline/platform';
import { Database, listWorlds } from '@leyline/store';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Reader } from './reader.js';

/** A world is read from its head, so its `position` is always one that other reads can wait for. */
@Controller()
export class WorldsController {
  constructor(
    private readonly database: Database,
    private readonly reader: Reader,
  ) {}

  @Route('GET', '/v1/worlds', {
    summary: 'List worlds: all for the operator, and for a token its own',
    tag: 'Worlds',
    allow: 'token',
    query: PageQuery,
    answers: { 200: Page(WorldView) },
  })
  async list(@Admitted() { home }: Identity, @Query() { after, limit }: PageQuery): Promise<Page<WorldView>> {
    const rows = await listWorlds(this.database, { after, limit: limit + 1, only: home });
    return pageOf(
      rows.map((row) => worldView(row.id, row.settings, row)),
      limit,
      ({ id }) => id,
    );
  }

  @Route('GET', '/v1/worlds/:world', {
    summary: 'Read a world: its settings, time and position',
    tag: 'Worlds',
    allow: 'token',
    query: ReadQuery,
    answers: { 200: WorldView },
  })
  async one(
    @Admitted() visit: Visit,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<WorldView> {
    await this.reader.reach(visit, minPosition);
    const { id, rules, log } = visit.world;
    const head = await log.head();
    reply.header(POSITION_HEADER, head.position);
    return worldView(id, rules.settings, head);
  }
}
