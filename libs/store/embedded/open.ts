import { Database } from '../database/database.js';
import { migrated, NewerDatabase } from '../database/migrate.js';
import { lockFolder } from './folder-lock.js';
import { embeddedPool } from './pool.js';
import { isOutOfSpace, NoRoomToStart, Reserve } from './reserve.js';
import { Supervisor } from './supervisor.js';

const TIDY_EVERY_MS = 60_000;

/** PGlite has no autovacuum and no checkpointer. These are the tables whose rows are replaced. */
async function tidy(database: Database): Promise<void> {
  try {
    if (!database.isDiskFull())
      await database.rows(
        'VACUUM heads, timers, tags, snapshots, jobs, background_jobs, read_models, views, facets',
      );
    await database.rows('CHECKPOINT');
  } catch (error) {
    process.emitWarning(`The embedded database was not tidied: ${String(error)}`);
  }
}

async function open(folder: string, reserve: Reserve, unlock: () => void): Promise<Database> {
  // Apps on a server never load PGlite.
  const { prepareDatabase } = await import('./data-folder.js');
  const { Instance } = await import('./instance.js');
  const path = await prepareDatabase(folder, reserve);
  const start = () => Instance.start(path, reserve);
  const supervisor = new Supervisor(await start(), start);
  const database = await Database.connect({
    pool: embeddedPool(supervisor),
    isDiskFull: () => !reserve.hasRoom(),
    onClose: async () => {
      clearInterval(tidying);
      await supervisor.close();
      unlock();
    },
  });
  const tidying = setInterval(() => void tidy(database), TIDY_EVERY_MS).unref();
  return migrated(database, folder);
}

/** Opens and migrates PGlite in a data folder. */
export async function openEmbedded(folder: string): Promise<Database> {
  const unlock = lockFolder(folder);
  const reserve = new Reserve(folder);
  try {
    return await open(folder, reserve, unlock);
  } catch (error) {
    unlock();
    if (error instanceof NewerDatabase || !(reserve.wasShort || isOutOfSpace(error))) throw error;
    throw new NoRoomToStart(folder, error);
  }
}
