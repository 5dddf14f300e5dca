import { readMeter, valueAt, type AnyView, type CollectionDescription } from '@leyline/client';
import { useMemo } from 'react';
import { useAddress } from '../parts/address.js';
import { nameOf } from '../world/table.js';

const collator = new Intl.Collator('en', { numeric: true });

export interface Order {
  /** `name`, the path of a column, or what `nearnessOf` gives for the field of a meter. */
  readonly by: string;
  readonly descending: boolean;
}

export const nearnessOf = (field: string) => `nearest-${field}`;

/** In the address as `sort-characters=-level`, since a screen may have several tables. */
export function useOrder({ path }: CollectionDescription): [Order, (order: Order) => void] {
  const [sort = 'name', setSort] = useAddress(`sort-${path}`);
  const order = useMemo(() => ({ by: sort.replace(/^-/, ''), descending: sort.startsWith('-') }), [sort]);
  return [order, ({ by, descending }) => setSort(descending ? `-${by}` : by)];
}

function keyFor(
  { meters, columns }: CollectionDescription,
  by: string,
): (view: AnyView) => string | number | undefined {
  const meter = meters.find(({ field }) => nearnessOf(field) === by);
  if (meter) return (view) => readMeter(meter, view)?.left;
  if (!columns.includes(by)) return nameOf;
  return (view) => {
    const value = valueAt(view, by);
    return typeof value === 'number' || typeof value === 'string' ? value : undefined;
  };
}

/** Whatever has no value, such as another's private gauge, comes last either way. */
export function sorted(
  collection: CollectionDescription,
  views: readonly AnyView[],
  { by, descending }: Order,
): AnyView[] {
  const keyOf = keyFor(collection, by);
  const keyed = views.map((view) => ({ view, key: keyOf(view) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order =
      typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
    return descending ? -order : order;
  });
  return keyed.map(({ view }) => view);
}
