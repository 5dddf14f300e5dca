import { useMemo } from 'react';
import { textAt } from '../schema/json.js';
import { figure } from '../schema/words.js';
import { useMirror } from '../world/table.js';
import { Reference } from './reference.js';

/** The ids of the characters in each place, as far as the caller may know. */
export function useResidents(): ReadonlyMap<string, readonly string[]> {
  const { views } = useMirror('character');
  return useMemo(() => {
    const byPlace = new Map<string, string[]>();
    for (const view of views.values()) {
      const place = textAt(view, 'residence', 'place');
      if (place === undefined) continue;
      const residents = byPlace.get(place) ?? [];
      byPlace.set(place, residents);
      residents.push(view.id);
    }
    return byPlace;
  }, [views]);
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
