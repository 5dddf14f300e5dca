import { marksOf, type AnyView, type CollectionDescription } from '@leyline/client';
import { useMemo } from 'react';
import { Link } from 'wouter';
import { Empty, Loading } from '../parts/states.js';
import { figure } from '../schema/words.js';
import { Badges, summaryOf } from '../sheets/badges.js';
import { Reference } from '../sheets/reference.js';
import { Residents, useResidents } from '../sheets/residents.js';
import { collectionOf, creatorOf, useMirror, useTable } from '../world/table.js';
import { filtered, type Filter } from './filter.js';

interface PlacesProps extends Filter {
  readonly most: number;
}

function Tiles({ collection, most, search, label }: PlacesProps & { collection: CollectionDescription }) {
  const create = creatorOf(useTable(), collection.kind);
  const { views, status } = useMirror(collection.kind);
  const residents = useResidents();
  const places = useMemo(() => {
    const count = ({ id }: AnyView) => residents.get(id)?.length ?? 0;
    return filtered(collection, [...views.values()], { search, label })
      .map((place) => ({ place, marks: marksOf(collection, place) }))
      .sort((a, b) => count(b.place) - count(a.place) || b.marks.length - a.marks.length);
  }, [collection, views, residents, search, label]);

  if (views.size === 0 && status === 'loading') return <Loading what="Reading the map" />;
  if (views.size === 0)
    return (
      <Empty>
        The map is blank. {create && <Link href={`/commands/${create.name}`}>{create.title}</Link>}
      </Empty>
    );
  return (
    <>
      <ul className="places">
        {places.slice(0, most).map(({ place, marks: [mark] }) => (
          <li key={place.id} className={mark && `marked ${mark.tone}`}>
            <div>
              <Reference kind={collection.kind} id={place.id} />{' '}
              <Badges collection={collection} view={place} />
            </div>
            <p className="summary">{summaryOf(collection, place)}</p>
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

/** The most peopled first, and of those the most marked. */
export function Places(props: PlacesProps) {
  const collection = collectionOf(useTable(), 'place');
  return collection && <Tiles collection={collection} {...props} />;
}
