import { isRefusal, type Caller, type Leyline } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { Failure, Loading } from '../parts/states.js';
import { useSession } from '../session/session.js';
import { Mirror } from '../world/mirror.js';
import { TableContext, type Table } from '../world/table.js';
import { Screens } from './screens.js';
import { Shell } from './shell.js';

/** All of a table but its rules, which the mirror keeps up to date. */
type Seat = Omit<Table, 'rules'>;

async function sitDown(leyline: Leyline, caller: Caller, id: string, actAs?: string): Promise<Seat> {
  const own = leyline.world(id);
  const world = actAs === undefined ? own : own.actingAs(actAs);
  const settings = await world.describe();
  const [ruleset, clock, rules, tokens] = await Promise.all([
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
    rules,
    shelves: new Map(),
  } as const;
  const mirror = new Mirror(world, ruleset.collections, first);
  return { world, settings, ruleset, seat, viewingAs: token?.name, mirror };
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
  const { subscribe, current } = seat.mirror;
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
  const { leyline, caller } = useSession();
  const { data: table, error } = useQuery({
    queryKey: ['table', id, actAs],
    queryFn: () => sitDown(leyline, caller, id, actAs),
    staleTime: Infinity,
    gcTime: 0,
    structuralSharing: false,
  });
  useEffect(() => {
    const leaving = new AbortController();
    table?.mirror.run(leaving.signal);
    return () => leaving.abort();
  }, [table]);

  if (error) return <Shut error={error} />;
  if (!table) return <Loading page what="Opening the world" />;
  return <Seated seat={table} />;
}
