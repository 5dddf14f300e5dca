import { OPERATOR, type Caller } from '@leyline/kernel';
import type { Grants } from '@leyline/platform';
import type { Leased } from './webhook.js';

const ROLES = ['spectator', 'judge'] as const;

/** The rights with which a webhook is sent today, or why it has none. */
export async function sendingRights(
  { id, as, owner, worldKey }: Pick<Leased, 'id' | 'as' | 'owner' | 'worldKey'>,
  grants: Grants,
): Promise<Caller | { readonly lacks: string }> {
  const role = ROLES.find((name) => name === as);
  const tokens = [...(owner === OPERATOR.id ? [] : [owner]), ...(role ? [] : [as])];
  const inForce = await grants.withIds(worldKey, tokens);
  const lacks = tokens.find((token) => !inForce.has(token));
  if (lacks !== undefined) return { lacks };
  // Its own id gives it its own turns among long work.
  return { role: role ?? 'spectator', characters: [], ...(role ? {} : inForce.get(as)?.caller), id };
}
