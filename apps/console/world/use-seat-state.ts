import { useCallback, useMemo, useState } from 'react';
import { slotIn } from '../parts/slots.js';
import { useTable } from './table.js';

/**
 * State that a reload keeps, as with `useKept`, but that all screens of a seat share, however they are reached.
 * `read` must not change between renders.
 */
export function useSeatState<Kept>(
  name: string,
  read: (stored: unknown) => Kept,
): [Kept, (next: Kept) => void] {
  const { settings, seat } = useTable();
  const slot = slotIn('state', JSON.stringify([settings.id, settings.incarnation, seat.id, name]));
  const [text, setText] = useState(() => sessionStorage.getItem(slot));
  const keep = useCallback(
    (next: Kept) => {
      const written = JSON.stringify(next ?? null);
      sessionStorage.setItem(slot, written);
      setText(written);
    },
    [slot],
  );
  return [useMemo(() => read(JSON.parse(text ?? 'null')), [read, text]), keep];
}
