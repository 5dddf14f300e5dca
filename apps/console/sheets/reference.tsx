import { Link } from 'wouter';
import { inWords } from '../schema/words.js';
import { collectionOf, nameOf, useLive, useTable } from '../world/table.js';

/** A character, place or spell by its name, with the way to its sheet. Until the name is known, its id is put into words. */
export function Reference({ kind, id }: { kind: string; id: string }) {
  const collection = collectionOf(useTable(), kind);
  const view = useLive(({ mirrors }) => mirrors.get(kind)?.views.get(id));
  if (!collection) return <span>{inWords(id)}</span>;
  return (
    <Link href={`/${collection.path}/${id}`} dir="auto">
      {view ? nameOf(view) : inWords(id)}
    </Link>
  );
}
