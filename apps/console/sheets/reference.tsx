import { Link } from 'wouter';
import { inWords } from '../schema/words.js';
import { collectionOf, nameOf, useLive, useTable } from '../world/table.js';

/** A character, place or spell by its name, with the way to its sheet. */
export function Reference({ kind, id }: { kind: string; id: string }) {
  const collection = collectionOf(useTable(), kind);
  const name = useLive(({ mirrors }) => {
    const { views, status = 'loading' } = mirrors.get(kind) ?? {};
    const view = views?.get(id);
    // An id may spell a name that has been changed or erased, so it stands in only for what has no view.
    return !view && status === 'loading' ? '…' : nameOf(view ?? { id });
  });
  if (!collection) return <span>{inWords(id)}</span>;
  return (
    <Link href={`/${collection.path}/${id}`} dir="auto">
      {name}
    </Link>
  );
}
