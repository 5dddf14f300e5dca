import { isRefusal, type Leyline } from '@leyline/client';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { Failure, Loading } from '../parts/states.js';
import { useSession } from '../session/session.js';
import { Live } from '../world/live.js';
import { TableContext, type Table } from '../world/table.js';
import { Screens } from './screens.js';
import { Shell } from './shell.js';

/** All of a table but its rules, which `live` keeps up to date. */
type Seat = Omit<Table, 'rules'>;

async function sitDown(leyline: Leyline, id: string, actAs?: string): Promise<Seat> {
  const own = leyline.world(id);
  const world = actAs === undefined ? own : own.actingAs(actAs);
  const settings = await world.describe();
  const [caller, ruleset, clock, rules, tokens] = await Promise.all([
    leyline.caller(),
    leyline.ruleset(settings.ruleset),
    world.clock(),
    world.rules(),
    actAs === undefined ? [] : own.tokens.list({ limit: 1000 }).all(),
  ]);
  const token = tokens.find((each) => each.id === actAs);
  const seat = token ?? caller;
  const first = {
    connection: 'connecting',
    position: settings.position,
    clock,
    toldTime: clock.time,
    rules,
    mirrors: new Map(),
  } as const;
  const live = new Live(world, ruleset.collections, first);
  return { world, settings, ruleset, seat, viewingAs: token?.name, live };
}

function Shut({ error }: { error: unknown }) {
  const { onRefused } = useSession();
  useEffect(() => {
    if (isRefusal(error, 'unauthenticated')) onRefused(error.detail);
  }, [error, onRefused]);
  return (
    <Failure page error={error} retry={() => location.reload()}>
      <Link href="~/">Go back</Link>
    </Failure>
  );
}

function Seated({ seat }: { seat: Seat }) {
  const { subscribe, current } = seat.live;
  const failure = useSyncExternalStore(subscribe, () => current().failure);
  const rules = useSyncExternalStore(subscribe, () => current().rules);
  const table = useMemo(() => ({ ...seat, rules }), [seat, rules]);
  if (failure !== undefined) return <Shut error={failure} />;
  return (
    <TableContext value={table}>
      <Shell>
        <Screens />
      </Shell>
    </TableContext>
  );
}

export function WorldRoot({ id, actAs }: { id: string; actAs?: string }) {
  const { leyline } = useSession();
  const cache = useQueryClient();
  const { data: table, error } = useQuery({
    queryKey: ['table', id, actAs],
    queryFn: () => sitDown(leyline, id, actAs),
    staleTime: Infinity,
    gcTime: 0,
    structuralSharing: false,
  });
  useEffect(() => {
    const leaving = new AbortController();
    table?.live.run(leaving.signal, () => void cache.invalidateQueries());
    return () => leaving.abort();
  }, [table, cache]);

  if (error) return <Shut error={error} />;
  if (!table) return <Loading page what="Opening the world" />;
  return <Seated seat={table} />;
}
