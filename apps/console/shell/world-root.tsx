import type { Leyline } from '@leyline/client';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { Forgetting } from '../erasure/forgetting.js';
import { Loading } from '../parts/states.js';
import { useSession } from '../session/session.js';
import { Live } from '../world/live.js';
import { TableContext, type Table } from '../world/table.js';
import { Screens } from './screens.js';
import { Shell } from './shell.js';
import { Gone, Shut } from './shut.js';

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

function Seated({ seat }: { seat: Seat }) {
  const { subscribe, current } = seat.live;
  const failure = useSyncExternalStore(subscribe, () => current().failure);
  const rules = useSyncExternalStore(subscribe, () => current().rules);
  const table = useMemo(() => ({ ...seat, rules }), [seat, rules]);
  const [known, setKnown] = useState(seat.settings);
  // A tab that was asleep, or out of reach, wakes to a later world that has the same id.
  if (known.incarnation !== seat.settings.incarnation) return <Gone name={known.name} hasHeir />;
  if (known !== seat.settings) setKnown(seat.settings);
  if (failure !== undefined) return <Shut id={known.id} name={known.name} error={failure} />;
  return (
    <TableContext value={table}>
      <Shell>
        <Forgetting>
          <Screens />
        </Forgetting>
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

  if (error) return <Shut id={id} name={table?.settings.name} error={error} />;
  if (!table) return <Loading page what="Opening the world" />;
  return <Seated seat={table} />;
}
