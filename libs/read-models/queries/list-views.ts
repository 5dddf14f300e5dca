import {
  readsAll,
  Refusal,
  type Caller,
  type Collection,
  type EventData,
  type Model,
  type Sight,
} from '@leyline/kernel';
import type { Page, Admission } from '@leyline/platform';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { LABEL_FACET } from '../facets.js';
import { cursorText, readListQuery, type ListParameters, type ListQuery } from './list-query.js';
import { Reader, type Read } from './reader.js';
import type { ListRights } from './views.js';

export class ListViews extends Query<Read<Page<EventData>> | Refusal> {
  constructor(
    readonly admission: Admission,
    readonly model: Model,
    readonly collection: Collection,
    readonly parameters: ListParameters,
    readonly signal: AbortSignal,
  ) {
    super();
  }
}

/** A filter or sort on a private field would give that field away, so it covers only the caller's own. */
function scopeOf({ audience }: Model, { conditions, sort }: ListQuery, caller: Caller): ListRights {
  if (readsAll(caller)) return { withHidden: true };
  const isByLabel = conditions.some(({ facet }) => facet === LABEL_FACET);
  if (audience.readers === 'everyone') return { withHidden: false, ...(isByLabel && { only: [] }) };
  if (audience.readers === 'judge') return { withHidden: false, only: [] };
  const facets = [...conditions.map(({ facet }) => facet), ...(sort === undefined ? [] : [sort])];
  if (facets.every((facet) => audience.publicFields.includes(facet))) return { withHidden: false };
  return { withHidden: false, only: caller.role === 'player' ? caller.characters : [] };
}

function namesOnlyWhatIsKnown({ conditions }: ListQuery, sight: Sight): boolean {
  return conditions.every(
    ({ filter: { takes }, values }) =>
      typeof takes !== 'object' ||
      !('name' in takes) ||
      values.every((id) => sight.knowsOf(takes.name, String(id))),
  );
}

@QueryHandler(ListViews)
export class ListViewsHandler implements IQueryHandler<ListViews> {
  constructor(private readonly reader: Reader) {}

  async execute({
    admission,
    model,
    collection,
    parameters,
    signal,
  }: ListViews): Promise<Read<Page<EventData>> | Refusal> {
    const query = readListQuery(collection, parameters);
    if (query instanceof Refusal) return query;
    const scope = scopeOf(model, query, admission.caller);
    const { position, rules, rows, show } = await this.reader.atLeast(
      admission,
      { minPosition: query.minPosition, signal },
      (views) => views.list(model, query, scope),
    );
    const page = rows.slice(0, query.limit);
    const last = rows.length > query.limit ? page.at(-1) : undefined;
    const next = last ? cursorText(query, [last.text, last.state.id]) : null;
    const answer = await show((sight) =>
      namesOnlyWhatIsKnown(query, sight)
        ? {
            items: page
              .map(({ state }) => sight.view(model, state, rules))
              .filter((view) => view !== undefined),
            next,
          }
        : { items: [], next: null },
    );
    return { position, answer };
  }
}
