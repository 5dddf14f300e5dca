import { valueAt } from '@leyline/client';
import { useMemo } from 'react';
import { fieldAt } from '../schema/paths.js';
import { narrowed, REFERS_TO } from '../schema/shapes.js';
import { figure } from '../schema/words.js';
import { collectionOf, useMirror, useTable, type Table } from '../world/table.js';
import { Reference } from './reference.js';

/** Whether characters reside in things of a kind. */
export function isResidedIn(table: Table, kind: string): boolean {
  const { schema = {}, residence } = collectionOf(table, 'character') ?? {};
  return residence !== undefined && narrowed(fieldAt(schema, residence).schema, '')[REFERS_TO] === kind;
}

/** The ids of the characters in each place, as far as the caller may know. */
export function useResidents(): ReadonlyMap<string, readonly string[]> {
  const { views } = useMirror('character');
  const residence = collectionOf(useTable(), 'character')?.residence ?? '';
  return useMemo(() => {
    const byPlace = new Map<string, string[]>();
    for (const view of views.values()) {
      const place = valueAt(view, residence);
      if (typeof place !== 'string') continue;
      const residents = byPlace.get(place) ?? [];
      byPlace.set(place, residents);
      residents.push(view.id);
    }
    return byPlace;
  }, [views, residence]);
}

export function Residents({ ids, most }: { ids: readonly string[]; most: number }) {
  return (
    <p className="names">
      {ids.slice(0, most).map((id) => (
        <Reference key={id} kind="character" id={id} />
      ))}
      {ids.length > most && <span>{figure(ids.length - most)} more</span>}
    </p>
  );
}
