import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import {
  connectionSettings,
  PLANNER_SETTINGS,
  QuietClient,
  STATEMENT_TIMEOUT_MS,
  timeLimits,
} from './connection.js';
import { Database } from './database.js';
import { embeddedPool } from './embedded.js';
import { lockFolder } from './folder-lock.js';
import { migrate } from './migrate.js';

const TIDY_EVERY_MS = 60_000;

async function migrated(database: Database): Promise<Database> {
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

export async function openPostgres(
  url: string,
  poolSize = 10,
  timeoutMs = STATEMENT_TIMEOUT_MS,
): Promise<Database> {
  const types = new pg.TypeOverrides();
  // Positions and times pass 2^31 but never 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // These are pg's defaults, which any other library in the process may replace.
  types.setTypeParser(pg.types.builtins.JSON, JSON.parse);
  types.setTypeParser(pg.types.builtins.JSONB, JSON.parse);
  const pool = { ...connectionSettings('leyline'), Client: QuietClient, types, max: poolSize };
  // A migration may take any time, so it has a connection of its own.
  await (await migrated(await Database.connect({ url, pool }))).close();
  const onConnect = (client: pg.ClientBase) => client.query(PLANNER_SETTINGS);
  return Database.connect({ url, pool: { ...pool, ...timeLimits(timeoutMs), onConnect } });
}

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
  return migrated(database);
}
