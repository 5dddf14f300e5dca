import { idleTick, tickEntry } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { ensureIndexed, newId, PinnedLog, type Database } from '@leyline/store';
import { NO_CACHE } from './aggregate-cache.js';
import { PendingCommit } from './pending-commit.js';

export const REHEARSAL = { commandId: 'rehearsal', actor: 'rehearsal' };

/** Decides on the world as it is at the present time, apart from its writer, and keeps nothing. */
export async function rehearse<T>(
  database: Database,
  { setup, log }: KnownWorld,
  decide: (pending: PendingCommit) => Promise<T>,
): Promise<T> {
  await ensureIndexed(database, log);
  const clock = await log.storedClock();
  const state = await log.writerState();
  // A commit between the two reads has brought the world to the present itself.
  const tick = clock.revision === state.revision ? idleTick(clock) : undefined;
  const present = { ...state, time: tick?.to ?? state.time };
  const pending = new PendingCommit(setup, new PinnedLog(log, state.position), present, NO_CACHE);
  pending.clock = clock;
  pending.unwrittenTick = tick && tickEntry(newId(), tick, state.position, present);
  return decide(pending);
}
