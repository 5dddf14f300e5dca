import { idIn, streamOf, type EventData } from '@leyline/kernel';
import {
  accepted,
  asJson,
  pageOf,
  rulesView,
  tasksIn,
  type Admission,
  type Page,
  type Positioned,
  type RulesView,
} from '@leyline/platform';
import { pageSize } from '@leyline/store';
import { findMoment, type When } from '../moments.js';
import { Viewpoint } from '../viewpoint.js';
import { findSubject, type Named } from './subject.js';

/** To replay an aggregate and make its view takes as long as to read so many rows. */
const ROWS_A_VIEW = 5;

interface ListRequest extends When {
  readonly collection: string;
  readonly after: string;
  readonly limit: number;
  readonly id?: readonly string[];
}

async function rulesAsOf({ world }: Admission, request: When): Promise<Positioned<RulesView>> {
  const moment = accepted(await findMoment(world, request));
  return { position: moment.position, body: rulesView(await moment.rules(), moment) };
}

async function listAsOf(admission: Admission, request: ListRequest): Promise<Positioned<Page<EventData>>> {
  const { world, caller } = admission;
  const { model } = accepted(world.setup.ruleset.readableAt(request.collection));
  const moment = accepted(await findMoment(world, request));
  const rules = await moment.rules();

  // The cursor is the id of an item that was shown, never of one that is hidden or still to come.
  const items: EventData[] = [];
  const batches = request.id
    ? [[...new Set(request.id)].filter((id) => id > request.after).sort()]
    : world.log.idsOf(
        model,
        request.after,
        pageSize(world.log.sql, Math.max(500, request.limit + 1), ROWS_A_VIEW),
      );
  for await (const ids of batches) {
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

async function oneAsOf(
  admission: Admission,
  request: When & Named,
): Promise<Positioned<EventData | undefined>> {
  const moment = accepted(await findMoment(admission.world, request));
  const viewpoint = new Viewpoint(admission.world);
  const { model, state } = accepted(await findSubject(admission, viewpoint, request, moment));
  const rules = await moment.rules();
  const body = await viewpoint.show(admission.caller, (sight) =>
    moment.through(sight).view(model, state, rules),
  );
  return { position: moment.position, body };
}

const task = tasksIn('libs/history/as-of/as-of.js');

export const readRules = task('rules', asJson(rulesAsOf));
export const readList = task('list', asJson(listAsOf));
export const readOne = task('one', asJson(oneAsOf));
