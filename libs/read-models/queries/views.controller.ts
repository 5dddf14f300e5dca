import { Refusal } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  componentRef,
  KIND_HEADER,
  Page,
  POSITION_HEADER,
  ReadQuery,
  Route,
  whenClosed,
  type Admission,
} from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import type { FastifyReply } from 'fastify';
import { GetView } from './get-view.js';
import { listParametersOf, type ListParameters } from './list-query.js';
import { ListViews } from './list-views.js';

/** Serves every collection of every ruleset: characters, places, spells and whatever else one declares. */
@Controller()
export class ViewsController {
  constructor(private readonly bus: QueryBus) {}

  @Route('GET', '/v1/worlds/:world/:collection', {
    summary: 'List a collection',
    tag: 'Reads',
    allow: 'token',
    queryIn(ruleset, params) {
      const readable = ruleset.readableAt(String(params.collection));
      return readable instanceof Refusal ? readable : listParametersOf(readable.collection);
    },
    answers: { 200: null },
    variants: ({ id, readables }) =>
      readables.map(({ model, collection }) => ({
        path: `/v1/worlds/:world/${collection.path}`,
        summary: `List ${collection.path}`,
        query: listParametersOf(collection),
        answers: { 200: Page(componentRef(`${id}.views.${model.kind.name}`)) },
      })),
  })
  async list(
    @Admitted() admission: Admission,
    @Param('collection') path: string,
    @Query() query: ListParameters,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<unknown> {
    const { model, collection } = accepted(admission.world.setup.ruleset.readableAt(path));
    const { position, answer } = accepted(
      await this.bus.execute(new ListViews(admission, model, collection, query, whenClosed(reply.raw))),
    );
    reply.header(POSITION_HEADER, position).header(KIND_HEADER, model.kind.name);
    return answer;
  }

  @Route('GET', '/v1/worlds/:world/:collection/:id', {
    summary: 'Read one of a collection',
    tag: 'Reads',
    allow: 'token',
    query: ReadQuery,
    answers: { 200: null },
    variants: ({ id, readables }) =>
      readables.map(({ model, collection }) => ({
        path: `/v1/worlds/:world/${collection.path}/:id`,
        summary: `Read a ${model.kind.name}`,
        answers: { 200: componentRef(`${id}.views.${model.kind.name}`) },
      })),
  })
  async one(
    @Admitted() admission: Admission,
    @Param('collection') path: string,
    @Param('id') id: string,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<unknown> {
    const { model } = accepted(admission.world.setup.ruleset.readableAt(path));
    const { position, answer } = await this.bus.execute(new GetView(admission, model, id, { minPosition }));
    reply.header(POSITION_HEADER, position);
    return accepted(answer);
  }
}
