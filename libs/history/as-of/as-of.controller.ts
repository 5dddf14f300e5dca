import { field, idIn, kindIn, Optional, streamOf, type EventData, type Model } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  componentRef,
  DEFAULT_LIMIT,
  Page,
  pageLimit,
  pageOf,
  POSITION_HEADER,
  Route,
  RulesView,
  rulesView,
  type Visit,
} from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { MomentQuery, Moments } from '../moments.js';
import { Viewpoint } from '../viewpoint.js';
import { findSubject } from './subject.js';

class ListQuery extends MomentQuery {
  @Optional(field.anyText(64), 'The `next` of the page before') after = '';
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
}

/** The ids that a kind has ever had, in order. */
async function* idsAfter(
  { world }: Visit,
  { kind, catalogue }: Model,
  after: string,
  size: number,
): AsyncGenerator<string[]> {
  let listed = [...catalogue.keys()].filter((id) => id > after);
  for await (const streams of world.log.streams(size, streamOf(kind, after))) {
    const ids = streams.filter((stream) => kindIn(stream) === kind.name).map(idIn);
    if (ids.length === 0) break;
    const last = ids.at(-1) ?? '';
    yield [...ids, ...listed.filter((id) => id < last)].sort();
    listed = listed.filter((id) => id > last);
  }
  yield listed.sort();
}

@Controller()
export class AsOfController {
  constructor(private readonly moments: Moments) {}

  @Route('GET', '/v1/worlds/:world/history/rules', {
    summary: 'Read a world’s options and tables as they were',
    tag: 'History',
    allow: 'token',
    query: MomentQuery,
    answers: { 200: RulesView },
  })
  async rules(
    @Admitted() { world }: Visit,
    @Query() query: MomentQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RulesView> {
    const moment = accepted(await this.moments.find(world, query));
    reply.header(POSITION_HEADER, moment.position);
    return rulesView(await moment.rules(), moment);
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
    @Admitted() visit: Visit,
    @Param('collection') path: string,
    @Query() query: ListQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<EventData>> {
    const { world, caller } = visit;
    const { model } = accepted(world.setup.ruleset.readableAt(path));
    const moment = accepted(await this.moments.find(world, query));
    reply.header(POSITION_HEADER, moment.position);
    const rules = await moment.rules();

    // The cursor is the id of an item that was shown, never of one that is hidden or still to come.
    const items: EventData[] = [];
    for await (const ids of idsAfter(visit, model, query.after, Math.max(500, query.limit + 1))) {
      const entries = await moment.load(ids.map((id) => streamOf(model.kind, id)));
      const states = entries.flatMap(({ stream, state }) => model.catalogue.get(idIn(stream)) ?? state ?? []);
      items.push(
        ...(await new Viewpoint(world).show(caller, (sight) =>
          states
            .map((state) => moment.through(sight).view(model, state, rules))
            .filter((view) => view !== undefined),
        )),
      );
      if (items.length > query.limit) break;
    }
    return pageOf(items, query.limit, ({ id }) => String(id));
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
    @Admitted() visit: Visit,
    @Param() named: { collection: string; id: string },
    @Query() query: MomentQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<EventData | undefined> {
    const moment = accepted(await this.moments.find(visit.world, query));
    reply.header(POSITION_HEADER, moment.position);
    const viewpoint = new Viewpoint(visit.world);
    const { model, state } = accepted(await findSubject(visit, viewpoint, named, moment));
    const rules = await moment.rules();
    return viewpoint.show(visit.caller, (sight) => moment.through(sight).view(model, state, rules));
  }
}
