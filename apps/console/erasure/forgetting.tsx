import { isPassing } from '@leyline/client';
import { keepPreviousData, useQuery, useQueryClient, type QueryClient } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { slotsIn } from '../parts/slots.js';
import { Loading } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { useLive, useTable, type Table } from '../world/table.js';

const wordsIn = (text: string) => ` ${text.toLowerCase().replace(/[^a-z\d]+/g, ' ')} `;

function forget(characters: readonly string[], world: string, cache: QueryClient): void {
  const namesOne = (slot: string) => characters.some((id) => wordsIn(slot).includes(wordsIn(id)));
  // The slot of a request spells it out. Another's stays, or a retry could be recorded twice.
  const requests = slotsIn('unanswered').filter(namesOne);
  // Drafts, results and reports hold text that does not say whom it is about.
  for (const slot of [...requests, ...slotsIn('kept'), ...slotsIn('state')]) sessionStorage.removeItem(slot);
  cache.getMutationCache().clear();
  void cache.resetQueries({ queryKey: [world] });
}

/** Catches up with the erasures since this tab last looked, and gives a position that only a further one changes. */
async function heedErasures(
  { world, settings }: Table,
  upTo: number,
  cache: QueryClient,
  signal: AbortSignal,
): Promise<number> {
  const slot = `leyline.erasures.${JSON.stringify([settings.id, settings.incarnation])}`;
  const known = Number(sessionStorage.getItem(slot) ?? settings.position);
  const news =
    known < upTo ? await world.history.events({ type: 'TextErased', after: known, signal }).all() : [];
  const latest = news.at(-1)?.position ?? known;
  if (news.length > 0)
    forget(
      news.flatMap(({ data }) => textAt(data, 'character') ?? []),
      world.id,
      cache,
    );
  sessionStorage.setItem(slot, String(latest));
  return latest;
}

/** After an erasure, even one that this tab slept through, its screens begin afresh with nothing that was read before. */
export function Forgetting({ children }: { children: ReactNode }) {
  const table = useTable();
  const cache = useQueryClient();
  const upTo = useLive(({ correctedAt }) => correctedAt) ?? table.settings.position;
  const { data, isLoading } = useQuery({
    queryKey: ['erasures of', table.world.id, upTo],
    queryFn: ({ signal }) => heedErasures(table, upTo, cache, signal),
    placeholderData: keepPreviousData,
    retry: (_, error) => isPassing(error),
  });
  return isLoading ? <Loading what="Opening the world" /> : <Fragment key={data}>{children}</Fragment>;
}
