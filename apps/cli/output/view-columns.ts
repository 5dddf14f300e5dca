import type { AnyView, CollectionDescription } from '@leyline/client';
import { invalid } from '../failure.js';
import { isRecord, ownValue } from '../kernel.js';
import { GAP, widthOf, type Column } from './table.js';
import { inline, isEmpty, label } from './values.js';

const WIDEST_UNASKED = 40;

function valueAt(view: AnyView, path: string): unknown {
  return path
    .split('.')
    .reduce<unknown>((value, key) => (isRecord(value) ? ownValue(value, key) : null), view);
}

/** Fields by name, such as `level` or `abilities.wis`. */
export function chosenColumns({ schema, path }: CollectionDescription, names: string): Column<AnyView>[] {
  const fields = Object.keys(schema.properties ?? {});
  return names.split(',').map((written) => {
    const name = written.trim();
    if (fields.includes(name.replace(/\..*/, ''))) return [name, (view) => valueAt(view, name)];
    throw invalid(`"${name}" is no field of ${path}. Choose from ${fields.join(', ')}.`);
  });
}

/** For any ruleset: who it is, what history explains, and then the short fields that differ, as room allows. */
export function fittingColumns(
  { schema, gauges }: CollectionDescription,
  views: readonly AnyView[],
  width: number,
): Column<AnyView>[] {
  const fields = Object.keys(schema.properties ?? {});
  const valuesOf = (field: string) =>
    views.map((view) => ownValue(view, field)).filter((each) => !isEmpty(each));
  const always = ['id', 'name', 'level', ...gauges].filter((field) => valuesOf(field).length > 0);
  const varies = (field: string) => new Set(views.map((view) => inline(ownValue(view, field)))).size > 1;
  const telling = fields.filter((field) =>
    views.length > 1 ? varies(field) : valuesOf(field).some((value) => value !== false),
  );
  const words = telling.filter((field) => valuesOf(field).every((value) => typeof value === 'string'));

  const columns: Column<AnyView>[] = [];
  let room = width + GAP.length;
  for (const field of new Set([...always, ...words, ...telling])) {
    const cells = [label(field), ...valuesOf(field).map(inline)];
    const needed = Math.max(...cells.map(widthOf)) + GAP.length;
    if (!always.includes(field) && needed > Math.min(room, WIDEST_UNASKED)) continue;
    columns.push([label(field), (view) => ownValue(view, field)]);
    room -= needed;
  }
  return columns;
}
