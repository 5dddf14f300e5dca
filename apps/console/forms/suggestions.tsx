import { use, useId, useSyncExternalStore, type ReactNode } from 'react';
import { textAt } from '../schema/json.js';
import { fieldsOf } from '../schema/shapes.js';
import { TableContext, type Table } from '../world/table.js';
import { DraftContext } from './choices.js';
import type { FieldProps } from './field-frame.js';
import { holdingsOf, type Suggestion } from './holdings.js';

const neverChanges = () => () => undefined;

function firstColumn({ rules }: Table, ids: readonly string[]): Suggestion[] {
  const table = rules.tables.find(({ id }) => ids.includes(id));
  const [column = ''] = fieldsOf(table?.row ?? {})[0] ?? [];
  return [...new Set(table?.rows.flatMap((row) => textAt(row, column) ?? []))].map((value) => ({ value }));
}

/** From the table that its description names, else from the sheets that the form names, else from a table of its name. */
function useLikelyValues({ schema, path }: FieldProps): Suggestion[] {
  const [table, draft] = [use(TableContext), use(DraftContext)];
  // A form may be open before the sheets have come, and they change under it.
  const mirrors = useSyncExternalStore(
    table?.live.subscribe ?? neverChanges,
    () => table?.live.current().mirrors,
  );
  if (!table || !mirrors) return [];
  const named = /table `([\w-]+)`/.exec(schema.description ?? '')?.[1];
  if (named !== undefined) return firstColumn(table, [named]);
  const field = path.split('.').findLast((part) => !/^(\d+|key)$/.test(part)) ?? '';
  const held = [...mirrors].flatMap(([kind, { views }]) =>
    holdingsOf(views.get(textAt(draft, kind) ?? '') ?? {}, field),
  );
  return held.length > 0 || schema.type === 'integer' ? held : firstColumn(table, [field, `${field}s`]);
}

/** An open field's likely values: the `list` attribute for its input, and the list to put beside it. */
export function useSuggestions(field: FieldProps): [id?: string, list?: ReactNode] {
  const id = useId();
  const offered = useLikelyValues(field);
  if (offered.length === 0) return [];
  return [
    id,
    <datalist key={id} id={id}>
      {offered.map((suggestion, index) => (
        <option key={index} {...suggestion} />
      ))}
    </datalist>,
  ];
}
