import type { KnownWorld } from '@leyline/platform';
import { reindex, type Database } from '@leyline/store';
import { NO_CACHE } from './aggregate-cache.js';
import { Batch } from './batch.js';

export const REHEARSAL = { commandId: 'rehearsal', actor: 'rehearsal' };

/** Decides on the world as it is at one moment, apart from its writer, and keeps nothing. */
export async function rehearse<T>(
  database: Database,
  world: KnownWorld,
  decide: (batch: Batch) => Promise<T>,
): Promise<T> {
  if ((await world.log.head()).indexVersion !== world.setup.ruleset.stateVersion) {
    await database.transaction((sql) => reindex(world.log.within(sql)));
  }
  return database.transaction(async (sql) => {
    await sql.rows('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
    const log = world.log.within(sql);
    return decide(new Batch(world.setup, log, await log.writerState(), NO_CACHE));
  });
}
