import { idIn, kindIn, streamOf, type EventData, type Model } from '@leyline/kernel';
import {
  accepted,
  pageOf,
  rulesView,
  type Page,
  type Positioned,
  type RulesView,
  type Visit,
} from '@leyline/platform';
import { findMoment, type When } from '../moments.js';
import { Viewpoint } from '../viewpoint.js';
import { findSubject, type Named } from './subject.js';

interface ListRequest extends When {
  readonly collection: string;
  readonly after: string;
  readonly limit: number;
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

export async function rulesAsOf({ world }: Visit, request: When): Promise<Positioned<RulesView>> {
  const moment = accepted(await findMoment(world, request));
  return { position: moment.position, body: rulesView(await moment.rules(), moment) };
}

export async function listAsOf(visit: Visit, request: ListRequest): Promise<Positioned<Page<EventData>>> {
  const { world, caller } = visit;
  const { model } = accepted(world.setup.ruleset.readableAt(request.collection));
  const moment = accepted(await findMoment(world, request));
  const rules = await moment.rules();

  // The cursor is the id of an item that was shown, never of one that is hidden or still to come.
  const items: EventData[] = [];
  for await (const ids of idsAfter(visit, model, request.after, Math.max(500, request.limit + 1))) {
    const entries = await moment.load(ids.map((id) => streamOf(model.kind, id)));
    const states = entries.flatMap(({ stream, state }) => model.catalogue.get(idIn(stream)) ?? state ?? []);
    items.push(
      ...(await new Viewpoint(world).show(caller, (sight) =>
        states
          .map((state) => moment.through(sight).view(model, state, rules))
          .filter((view) => view !== undefined),
      )),
    );
    if (items.length > request.limit) break;
  }
  return { position: moment.position, body: pageOf(items, request.limit, ({ id }) => String(id)) };
}

export async function oneAsOf(
  visit: Visit,
  request: When & Named,
): Promise<Positioned<EventData | undefined>> {
  const moment = accepted(await findMoment(visit.world, request));
  const viewpoint = new Viewpoint(visit.world);
  const { model, state } = accepted(await findSubject(visit, viewpoint, request, moment));
  const rules = await moment.rules();
  const body = await viewpoint.show(visit.caller, (sight) => moment.through(sight).view(model, state, rules));
  return { position: moment.position, body };
}
