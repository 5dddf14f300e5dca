import type { Entity } from '../kind.js';
import type { Facet, FacetValue, Filter } from './aggregate.js';

// Each reads the state's field of the same name. A facet that is worked out is written in full.

type Having<Name extends string, Value> = Entity & Readonly<Record<Name, Value>>;

export function sortable<Name extends string>(name: Name): Facet<Having<Name, string | number>> {
  return { name, of: (state) => state[name], sortable: true };
}

export function filterable<Name extends string>(
  name: Name,
  takes: Filter['takes'],
): Facet<Having<Name, FacetValue>> {
  return { name, of: (state) => state[name], filters: [{ name, takes }] };
}

/** Sorted by, and filtered by its exact value. */
export function integer<Name extends string>(name: Name): Facet<Having<Name, number>> {
  return { ...sortable(name), filters: [{ name, takes: 'integer' }] };
}

/** Sorted by, and filtered by a least value. */
export function atLeast<Name extends string>(name: Name, parameter: string): Facet<Having<Name, number>> {
  return { ...sortable(name), filters: [{ name: parameter, match: 'at-least', takes: 'integer' }] };
}
