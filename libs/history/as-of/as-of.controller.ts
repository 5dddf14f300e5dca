import { field, Optional, type EventData } from '@leyline/kernel';
import {
  Admitted,
  componentRef,
  DEFAULT_LIMIT,
  ID_FILTER,
  idFilter,
  Page,
  pageLimit,
  POSITION_HEADER,
  Route,
  RulesView,
  type Admission,
} from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Heads } from '../heads.js';
import { MomentQuery } from '../moment-query.js';
import { listAsOf, oneAsOf, rulesAsOf } from './as-of.js';
import type { Named } from './subject.js';

class ListQuery extends MomentQuery {
  @Optional(field.anyText(64), 'The `next` of the page before') after = '';
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(idFilter, ID_FILTER) id?: string[];
}

@Controller()
export class AsOfController {
  constructor(private readonly heads: Heads) {}

  @Route('GET', '/v1/worlds/:world/history/rules', {
    summary: 'Read a world’s options and tables as they were',
    tag: 'History',
    allow: 'token',
    query: MomentQuery,
    answers: { 200: RulesView },
  })
  async rules(
    @Admitted() admission: Admission,
    @Query() query: MomentQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RulesView> {
    await this.heads.of(admission.world, query.minPosition);
    const { position, body } = await rulesAsOf(admission, query);
    reply.header(POSITION_HEADER, position);
    return body;
  }

  @Route('GET', '/v1/worlds/:world/history/:collection', {
    summary: 'List a collection as it was',
    tag: 'History',
    allow: 'token',
    query: ListQuery,
    answers: { 200: null },
    variants: ({ id, readables }) =>
      readables.map(({ model, collection }) => ({
        path: `/v1/worlds/:world/history/${collection.path}`,
        summary: `List ${collection.path} as they were, in order of id`,
        answers: { 200: Page(componentRef(`${id}.views.${model.kind.name}`)) },
      })),
  })
  async list(
    @Admitted() admission: Admission,
    @Param('collection') collection: string,
    @Query() query: ListQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<EventData>> {
    await this.heads.of(admission.world, query.minPosition);
    const { position, body } = await listAsOf(admission, { ...query, collection });
    reply.header(POSITION_HEADER, position);
    return body;
  }

  @Route('GET', '/v1/worlds/:world/history/:collection/:id', {
    summary: 'Read one of a collection as it was',
    tag: 'History',
    allow: 'token',
    query: MomentQuery,
    answers: { 200: null },
    variants: ({ id, readables }) =>
      readables.map(({ model, collection }) => ({
        path: `/v1/worlds/:world/history/${collection.path}/:id`,
        summary: `Read a ${model.kind.name} as it was, by replay`,
        answers: { 200: componentRef(`${id}.views.${model.kind.name}`) },
      })),
  })
  async one(
    @Admitted() admission: Admission,
    @Param() named: Named,
    @Query() query: MomentQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<EventData | undefined> {
    await this.heads.of(admission.world, query.minPosition);
    const { position, body } = await oneAsOf(admission, { ...query, ...named });
    reply.header(POSITION_HEADER, position);
    return body;
  }
}
