import { Database, type ThreadAccess } from './database/database.js';
import { connectToServer } from './database/server.js';
import { embeddedPool } from './embedded/pool.js';
import { Reserve } from './embedded/reserve.js';

const POOL_SIZE = 2;

/**
 * Opens, in a worker thread, the database that gave the access. On the embedded one a statement waits for those
 * of the main thread and then holds them up, so each should be short, and no transaction be left open.
 */
export function openInThread(access: ThreadAccess): Promise<Database> {
  if ('url' in access) return connectToServer(access, POOL_SIZE, access.times);
  const { listener, folder, times } = access;
  return Database.connect({
    pool: embeddedPool(listener),
    times,
    sharesSession: true,
    isDiskFull: () => new Reserve(folder).isShort,
    onClose() {
      listener.close();
      return Promise.resolve();
    },
  });
}
