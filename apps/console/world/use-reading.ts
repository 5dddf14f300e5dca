import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTable } from './table.js';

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
