import type { KnownWorld } from '@leyline/platform';
import { ensureIndexed, PinnedLog, type Database } from '@leyline/store';
import { NO_CACHE } from './aggregate-cache.js';
import { Batch } from './batch.js';

export const REHEARSAL = { commandId: 'rehearsal', actor: 'rehearsal' };

/** Decides on the world as it is at one moment, apart from its writer, and keeps nothing. */
export async function rehearse<T>(
  database: Database,
  world: KnownWorld,
  decide: (batch: Batch) => Promise<T>,
): Promise<T> {
  await ensureIndexed(database, world.log);
  const state = await world.log.writerState();
  return decide(new Batch(world.setup, new PinnedLog(world.log, state.position), state, NO_CACHE));
}
