import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useLive, useTable } from './table.js';

/** A read of this world. What one seat has read is never shown to another, and the last answer stays until the next. */
export function useReading<Answer>(
  key: readonly unknown[],
  read: (signal: AbortSignal) => Promise<Answer>,
  enabled = true,
): UseQueryResult<Answer> {
  const { world, seat } = useTable();
  return useQuery({
    queryKey: [world.id, seat, ...key],
    queryFn: ({ signal }) => read(signal),
    placeholderData: keepPreviousData,
    enabled,
  });
}

/** As `useReading`, and read again whenever the world moves. A read under way is let finish, or a busy world would see none. */
export function useCurrentReading<Answer>(
  key: readonly unknown[],
  read: (signal: AbortSignal) => Promise<Answer>,
  enabled = true,
): UseQueryResult<Answer> {
  const moment = useLive(({ position, toldTime }) => `${position} ${toldTime}`);
  const readAt = useRef(moment);
  const reading = useReading(key, read, enabled);
  const { isFetching, refetch } = reading;
  useEffect(() => {
    if (!enabled || isFetching || readAt.current === moment) return;
    readAt.current = moment;
    void refetch();
  }, [enabled, isFetching, moment, refetch]);
  return reading;
}
