import type { KnownWorld } from '@leyline/platform';
import { ensureIndexed, type Database } from '@leyline/store';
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
  return database.transaction(async (sql) => {
    await sql.rows('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
    const log = world.log.within(sql);
    return decide(new Batch(world.setup, log, await log.writerState(), NO_CACHE));
  });
}

/** The same, for what reads only the past of the batch's head, and so need hold no transaction open. */
export async function rehearseOnPast<T>(
  database: Database,
  world: KnownWorld,
  decide: (batch: Batch) => Promise<T>,
): Promise<T> {
  await ensureIndexed(database, world.log);
  return decide(new Batch(world.setup, world.log, await world.log.writerState(), NO_CACHE));
}
