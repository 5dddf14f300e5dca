import { Link } from 'wouter';
import { inWords } from '../schema/words.js';
import { collectionOf, nameOf, useLive, useTable, viewMeant } from '../world/table.js';

/** A character, place or spell by its name, with the way to its sheet. */
export function Reference({ kind, id }: { kind: string; id: string }) {
  const collection = collectionOf(useTable(), kind);
  const view = useLive(({ mirrors }) => viewMeant(mirrors.get(kind)?.views, id));
  const isLoading = useLive(({ mirrors }) => (mirrors.get(kind)?.status ?? 'loading') === 'loading');
  // An id may spell a name that has been changed or erased, so it stands in only for what has no view.
  const name = !view && isLoading ? '…' : nameOf(view ?? { id });
  if (!collection) return <span>{inWords(id)}</span>;
  return (
    <Link href={`/${collection.path}/${view?.id ?? id}`} dir="auto">
      {name}
    </Link>
  );
}
