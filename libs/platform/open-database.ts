import { setTimeout as sleep } from 'node:timers/promises';
import {
  DatabaseUnavailable,
  FolderInUse,
  NewerDatabase,
  openEmbedded,
  openPostgres,
  type Database,
} from '@leyline/store';
import { BadConfiguration, type Config } from './config/config.js';

/** Servers that are started together need a moment. Past this, the address is taken to be wrong. */
const PATIENCE_MS = 10_000;

async function openServer(url: string, poolSize: number): Promise<Database> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await openPostgres(url, poolSize);
    } catch (error) {
      if (!(error instanceof DatabaseUnavailable) || Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

/** Opens and migrates the database that the configuration names. */
export async function openDatabase({
  DATABASE_URL,
  LEYLINE_DATABASE_POOL,
  LEYLINE_DATA_DIR,
}: Config): Promise<Database> {
  try {
    return await (DATABASE_URL
      ? openServer(DATABASE_URL, LEYLINE_DATABASE_POOL)
      : openEmbedded(LEYLINE_DATA_DIR));
  } catch (error) {
    if (error instanceof FolderInUse || error instanceof NewerDatabase)
      throw new BadConfiguration(error.message);
    const why = error instanceof Error ? error.message : String(error);
    throw new BadConfiguration(
      `${DATABASE_URL ? 'DATABASE_URL' : 'LEYLINE_DATA_DIR'} cannot be used. ${why}`,
    );
  }
}
