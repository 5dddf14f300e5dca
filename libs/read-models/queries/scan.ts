import { streamOf, type Entity, type Model } from '@leyline/kernel';
import { tasksIn, type Admission } from '@leyline/platform';
import type { WorldLog } from '@leyline/store';
import { facetsOf } from '../facets.js';
import type { ListCursor, ListQuery } from './list-query.js';
import type { ListedRow, ListRights } from './views.js';

const STREAMS_A_READ = 200;

interface Test {
  readonly facet: string;
  readonly texts: readonly string[];
  readonly isAtLeast: boolean;
}

export interface Scan extends Pick<ListQuery, 'sort' | 'descending' | 'after' | 'limit'>, ListRights {
  readonly kind: string;
  readonly position: number;
  readonly tests: readonly Test[];
}

/** As the collation "C" has it. */
const byBytes = (one: string, other: string) => Buffer.compare(Buffer.from(one), Buffer.from(other));

function passes({ texts, isAtLeast }: Test, values: readonly string[] = []): boolean {
  if (!isAtLeast) return values.some((value) => texts.includes(value));
  return values[0] !== undefined && byBytes(values[0], texts[0] ?? '') >= 0;
}

/** Those that exist, in the order of their ids. */
export async function statesOf(
  log: WorldLog,
  model: Model,
  ids: readonly string[],
  position: number,
): Promise<Entity[]> {
  const loaded = await log.load(
    ids.map((id) => streamOf(model.kind, id)),
    position,
  );
  const states = new Map(loaded.map(({ entry: { stream, state } }) => [stream, state]));
  return ids.flatMap((id) => states.get(streamOf(model.kind, id)) ?? model.catalogue.get(id) ?? []);
}

/** The rows that the read tables would give, found by replaying each of a kind. It keeps no more than a page. */
async function rowsOf({ world }: Admission, scan: Scan): Promise<ListedRow[]> {
  const { kind, position, tests, sort, descending, after, limit, withHidden, only } = scan;
  const model = world.setup.ruleset.modelOf(kind);
  const rules = await world.rules.at(position);
  const compare = (one: ListCursor, other: ListCursor) =>
    (descending ? -1 : 1) * (byBytes(one[0], other[0]) || byBytes(one[1], other[1]));
  const cursorOf = ({ text, state }: ListedRow): ListCursor => [text, state.id];
  const isInOrder = sort === undefined && !descending;

  let rows: ListedRow[] = [];
  const batches = only ? [only] : world.log.idsOf(model, isInOrder ? (after?.[1] ?? '') : '', STREAMS_A_READ);
  for await (const ids of batches) {
    for (const state of await statesOf(world.log, model, ids, position)) {
      const facets = facetsOf(model, state, rules);
      const row = { state, text: sort === undefined ? '' : (facets[sort]?.[0] ?? '') };
      const isShown = withHidden || !model.isHidden(state);
      const isAhead = !after || compare(cursorOf(row), after) > 0;
      if (isShown && isAhead && tests.every((test) => passes(test, facets[test.facet]))) rows.push(row);
    }
    rows = rows.sort((one, other) => compare(cursorOf(one), cursorOf(other))).slice(0, limit + 1);
    if (isInOrder && rows.length > limit) break;
  }
  return rows;
}

export const scanLog = tasksIn('libs/read-models/queries/scan.js')('scan', rowsOf);
