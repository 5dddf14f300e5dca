import { Database } from '../database/database.js';
import { migrated, NewerDatabase } from '../database/migrate.js';
import { DiskFull } from '../database/sql.js';
import { LiveBackups } from './back-up.js';
import { DatabaseThread } from './database-thread.js';
import { lockFolder } from './folder-lock.js';
import { embeddedPool } from './pool.js';
import { NoRoomToStart, Reserve } from './reserve.js';
import { keepTidy } from './tidy.js';

async function open(folder: string, unlock: () => void): Promise<Database> {
  const thread = await DatabaseThread.start(folder);
  const isDiskFull = () => new Reserve(folder).isShort;
  const backups = new LiveBackups(folder);
  const database = await Database.connect({
    pool: embeddedPool(thread.listener({ isBackground: false })),
    forThread() {
      const listener = thread.listener({ isBackground: true });
      return { listener, folder, transfer: [listener] };
    },
    isDiskFull,
    backUp: (sql) => backups.take(sql),
    async onClose() {
      stopTidying();
      await thread.close();
      unlock();
    },
  });
  const stopTidying = keepTidy(database, backups);
  return migrated(database, folder).catch((error: unknown) => {
    const isForSpace = error instanceof DiskFull || (!(error instanceof NewerDatabase) && isDiskFull());
    throw isForSpace ? new NoRoomToStart(folder, error) : error;
  });
}

/** Opens and migrates PGlite in a data folder. */
export async function openEmbedded(folder: string): Promise<Database> {
  const unlock = lockFolder(folder);
  try {
    return await open(folder, unlock);
  } catch (error) {
    unlock();
    throw error;
  }
}
