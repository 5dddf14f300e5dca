import { hintsOf, type Hints, type Json, type Schema } from '@leyline/client';
import { isList, textAt } from '../schema/json.js';
import { fieldOf, REFERS_TO } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import type { LiveState } from '../world/live.js';
import { collectionOf, nameOf, useLive, useTable, type Table } from '../world/table.js';
import { useView } from '../world/use-view.js';
import { suggestedBy, suggestedOn, toldApart, type OnSheet, type Suggestion } from './suggestions.js';

export type Suggests = NonNullable<Hints['suggests']>;

export const GONE = 'One that is not on the sheet now';

const kindOf = (form: Schema, from: string) => fieldOf(form, from)[REFERS_TO] ?? '';

function itemsOn(table: Table, mirrors: LiveState['mirrors'], kind: string, view: Json, suggests: OnSheet) {
  return suggestedOn(view, collectionOf(table, kind)?.schema ?? {}, suggests, (of, id) => {
    const named = mirrors.get(of)?.views.get(id);
    return named ? nameOf(named) : inWords(id);
  });
}

/** `values` are the draft or the body of the whole `form`. */
export function useSuggestions(suggests: Suggests, form: Schema, values: Json): Suggestion[] {
  const table = useTable();
  const from = 'from' in suggests ? suggests.from : '';
  const { view = {} } = useView(kindOf(form, from), textAt(values, from));
  const mirrors = useLive((live) => live.mirrors);
  if ('from' in suggests) return itemsOn(table, mirrors, kindOf(form, from), view, suggests);
  if ('kind' in suggests) {
    const views = [...(mirrors.get(suggests.kind)?.views.values() ?? [])];
    return toldApart(views.map((each) => ({ value: each.id, label: nameOf(each) })));
  }
  const source = table.rules.tables.find(({ id }) => id === suggests.table);
  return source ? suggestedBy(source) : [];
}

/** Gives a body back with each key of an item, which means nothing to people, as its form would show it. */
export function useLabelling(): (form: Schema, body: Json) => Json {
  const table = useTable();
  const mirrors = useLive((live) => live.mirrors);
  return (form, body) => {
    const labelled = ([key, value]: [string, unknown]): [string, unknown] => {
      const { suggests } = hintsOf(fieldOf(form, key));
      if (!suggests || !('label' in suggests)) return [key, value];
      const kind = kindOf(form, suggests.from);
      const { views, status = 'loading' } = mirrors.get(kind) ?? {};
      const view = views?.get(textAt(body, suggests.from) ?? '');
      const items = itemsOn(table, mirrors, kind, view ?? {}, suggests);
      const labelOf = (one: unknown) =>
        items.find((each) => each.value === String(one))?.label ??
        (!view && status === 'loading' ? '…' : GONE);
      return [key, isList(value) ? value.map(labelOf) : labelOf(value)];
    };
    return Object.fromEntries(Object.entries(body).map(labelled));
  };
}
