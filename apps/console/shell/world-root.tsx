import { isRefusal, type Caller, type Leyline } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Link } from 'wouter';
import { Failure, Loading } from '../parts/states.js';
import { useSession } from '../session/session.js';
import { Mirror } from '../world/mirror.js';
import { TableContext, useLive, type Table } from '../world/table.js';
import { Screens } from './screens.js';
import { Shell } from './shell.js';

async function sitDown(leyline: Leyline, caller: Caller, id: string, actAs?: string): Promise<Table> {
  const own = leyline.world(id);
  const world = actAs === undefined ? own : own.actingAs(actAs);
  const settings = await world.describe();
  const [ruleset, clock, tokens] = await Promise.all([
    leyline.ruleset(settings.ruleset),
    world.clock(),
    actAs === undefined ? [] : own.tokens.list({ limit: 1000 }).all(),
  ]);
  const token = tokens.find((each) => each.id === actAs);
  const seat = token ?? caller;
  const first = { connection: 'connecting', position: settings.position, clock, shelves: new Map() } as const;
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

function Seated() {
  const failure = useLive((live) => live.failure);
  if (failure !== undefined) return <Shut error={failure} />;
  return (
    <Shell>
      <Screens />
    </Shell>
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
  return (
    <TableContext value={table}>
      <Seated />
    </TableContext>
  );
}
