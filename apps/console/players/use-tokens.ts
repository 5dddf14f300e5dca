import type { Token } from '@leyline/client';
import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { UNANNOUNCED } from '../parts/unannounced.js';
import { useTable } from '../world/table.js';

/** The newest first. */
export function useTokens(revoked = false): UseQueryResult<Token[]> {
  const { world } = useTable();
  return useQuery({
    queryKey: [world.id, 'tokens', revoked],
    queryFn: async ({ signal }) =>
      (await world.tokens.list({ revoked, limit: 1000, signal }).all()).reverse(),
    ...UNANNOUNCED,
  });
}

export function useRereadTokens(): () => Promise<void> {
  const { world } = useTable();
  const cache = useQueryClient();
  return () => cache.invalidateQueries({ queryKey: [world.id, 'tokens'] });
}

export function hasExpired({ expiresAt }: Token): boolean {
  return expiresAt !== null && Date.parse(expiresAt) <= Date.now();
}
