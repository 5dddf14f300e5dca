import type { AnyView } from '@leyline/client';
import { useMemo } from 'react';
import { Link } from 'wouter';
import { Empty, Loading } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { capitalized, figure } from '../schema/words.js';
import { Badges } from '../sheets/badges.js';
import { Reference } from '../sheets/reference.js';
import { Residents, useResidents } from '../sheets/residents.js';
import { collectionOf, commandsAt, nameOf, useMirror, useTable } from '../world/table.js';

const RANKS = ['minor', 'major', 'supreme'];

const rankOf = (place: AnyView) => RANKS.indexOf(textAt(place, 'power', 'rank') ?? '') + 1;

function Power({ place }: { place: AnyView }) {
  const [source, rank] = [textAt(place, 'power', 'source'), textAt(place, 'power', 'rank')];
  const kind = textAt(place, 'kind') ?? ('power' in place ? 'no power' : '');
  if (source === undefined) return <p className="power muted">{capitalized(kind)}</p>;
  return (
    <p className="power">
      <span className="pips" aria-hidden>
        {RANKS.map((each, index) => (
          <span key={each} data-lit={index < rankOf(place)} />
        ))}
      </span>
      {capitalized(kind)}
      <span className="muted">
        {rank} {source}
      </span>
    </p>
  );
}

/** The most peopled first, and of those the most powerful. */
export function Places({ most, search = '' }: { most: number; search?: string }) {
  const table = useTable();
  const collection = collectionOf(table, 'place');
  const mayCreate = commandsAt(table).some(({ name }) => name === 'CreatePlace');
  const { views, status } = useMirror('place');
  const residents = useResidents();
  const places = useMemo(() => {
    const count = ({ id }: AnyView) => residents.get(id)?.length ?? 0;
    return [...views.values()]
      .filter((view) => nameOf(view).toLowerCase().includes(search.trim().toLowerCase()))
      .sort((a, b) => count(b) - count(a) || rankOf(b) - rankOf(a));
  }, [views, residents, search]);

  if (views.size === 0 && status === 'loading') return <Loading what="Reading the map" />;
  if (views.size === 0)
    return (
      <Empty>The map is blank. {mayCreate && <Link href="/commands/CreatePlace">Create a place</Link>}</Empty>
    );
  return (
    <>
      <ul className="places">
        {places.slice(0, most).map((place) => (
          <li key={place.id} data-source={textAt(place, 'power', 'source')}>
            <div>
              <Reference kind="place" id={place.id} />{' '}
              {collection && <Badges collection={collection} view={place} />}
            </div>
            <Power place={place} />
            <Residents ids={residents.get(place.id) ?? []} most={4} />
          </li>
        ))}
      </ul>
      {places.length === 0 && <Empty>Nothing matches.</Empty>}
      {places.length > most && (
        <p className="hint">
          And {figure(places.length - most)} more, which a search of all places will find.
        </p>
      )}
    </>
  );
}
