import { idleTick, tickEntry } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { ensureIndexed, newId, PinnedLog, type Database } from '@leyline/store';
import { NO_CACHE } from './aggregate-cache.js';
import { Batch } from './batch.js';

export const REHEARSAL = { commandId: 'rehearsal', actor: 'rehearsal' };

/** Decides on the world as it is at the present time, apart from its writer, and keeps nothing. */
export async function rehearse<T>(
  database: Database,
  { setup, log }: KnownWorld,
  decide: (batch: Batch) => Promise<T>,
): Promise<T> {
  await ensureIndexed(database, log);
  const clock = await log.storedClock();
  const state = await log.writerState();
  // A commit between the two reads has brought the world to the present itself.
  const tick = clock.revision === state.revision ? idleTick(clock) : undefined;
  const present = { ...state, time: tick?.to ?? state.time };
  const batch = new Batch(setup, new PinnedLog(log, state.position), present, NO_CACHE);
  batch.clock = clock;
  batch.unwrittenTick = tick && tickEntry(newId(), tick, state.position, present);
  return decide(batch);
}
