import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PLANNER_SETTINGS } from './connection.js';
import { Database } from './database.js';
import { embeddedPool } from './embedded.js';
import { lockFolder } from './folder-lock.js';
import { migrated } from './migrate.js';

const TIDY_EVERY_MS = 60_000;

/** Opens PGlite in a data folder, or without one in memory. */
export async function openEmbedded(folder?: string): Promise<Database> {
  const unlock = folder === undefined ? undefined : lockFolder(folder);
  const { PGlite } = await import('@electric-sql/pglite');
  const path = folder === undefined ? undefined : join(folder, 'database');
  if (path !== undefined && !existsSync(path)) {
    // Made aside and then moved, so that a first start which is killed leaves no half-made database.
    const draft = `${path}.new`;
    rmSync(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    renameSync(draft, path);
  }
  const pglite = await PGlite.create(path);
  await pglite.exec(PLANNER_SETTINGS);
  const database = await Database.connect({
    pool: embeddedPool(pglite),
    onClose: async () => {
      clearInterval(tidying);
      await pglite.close();
      unlock?.();
    },
  });
  // PGlite has no autovacuum and no checkpointer. These are the tables whose rows are replaced.
  const tidying = setInterval(() => {
    database
      .rows('VACUUM heads, timers, tags, snapshots, jobs, read_models, views, facets')
      .then(() => database.rows('CHECKPOINT'))
      .catch((error: unknown) =>
        process.emitWarning(`The embedded database was not tidied: ${String(error)}`),
      );
  }, TIDY_EVERY_MS).unref();
  return migrated(database, folder);
}
