import { field, Optional } from '@leyline/kernel';
import {
  Admitted,
  componentRef,
  DEFAULT_LIMIT,
  ID_FILTER,
  idFilter,
  Page,
  pageLimit,
  Route,
  RulesView,
  TaskReplies,
  type Admission,
} from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { MomentQuery } from '../moment-query.js';
import { readList, readOne, readRules } from './as-of.js';
import type { Named } from './subject.js';

class ListQuery extends MomentQuery {
  @Optional(field.anyText(64), 'The `next` of the page before') after = '';
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(idFilter, ID_FILTER) id?: string[];
}

@Controller()
export class AsOfController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/history/rules', {
    summary: 'Read a world’s options and tables as they were',
    tag: 'History',
    allow: 'token',
    query: MomentQuery,
    answers: { 200: RulesView },
  })
  rules(
    @Admitted() admission: Admission,
    @Query() query: MomentQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readRules, query);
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
  list(
    @Admitted() admission: Admission,
    @Param('collection') collection: string,
    @Query() query: ListQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readList, Object.assign(query, { collection }));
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
  one(
    @Admitted() admission: Admission,
    @Param() named: Named,
    @Query() query: MomentQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readOne, Object.assign(query, named));
  }
}
