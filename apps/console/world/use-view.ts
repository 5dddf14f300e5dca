import type { AnyView } from '@leyline/client';
import { collectionOf, useLive, useMirror, useTable } from './table.js';
import { useReading } from './use-reading.js';

/** One that the mirror lacks is asked for by itself, so a sheet never waits for a long roster. */
export function useView(kind: string, id = ''): { view?: AnyView; error: unknown } {
  const table = useTable();
  const path = collectionOf(table, kind)?.path ?? '';
  const held = useMirror(kind).views.get(id);
  const isWanted = !held && path !== '' && id !== '';
  const position = useLive((live) => (isWanted ? live.position : 0));
  const { data, error } = useReading(
    [path, id, position],
    (signal) => table.world.get(path, id, { signal }),
    isWanted,
  );
  return { view: held ?? (data?.id === id ? data : undefined), error };
}
