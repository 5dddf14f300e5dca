import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { syncFolder, syncTree } from '../../files.js';
import { PostgresInstance } from './instance.js';
import { MIB, NoRoomToStart, type Reserve } from '../reserve.js';

/** That of the pinned PGlite. No other major version reads its files. */
const POSTGRESQL_VERSION = '19';
const SIZE_WHEN_NEW = 40 * MIB;

function requireOwnVersion(path: string): void {
  const file = join(path, 'PG_VERSION');
  const version = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (version === POSTGRESQL_VERSION) return;
  // Without that file, PGlite would make a new database over the old one.
  if (version === '') throw new Error(`${file} is missing or empty. Restore the data folder from a backup.`);
  throw new Error(
    `${path} was written by PostgreSQL ${version}, and this Leyline embeds PostgreSQL ${POSTGRESQL_VERSION}. ` +
      'Nothing was changed. Export each world with the Leyline that wrote it, then start this one on an empty folder and import them.',
  );
}

/** Made aside and then moved, so that a first start which is cut short leaves no half-made database. */
async function create(path: string, reserve: Reserve): Promise<void> {
  const draft = `${path}.new`;
  const discard = () => rmSync(draft, { recursive: true, force: true });
  discard();
  if (!reserve.wouldHaveRoomAfter(SIZE_WHEN_NEW)) throw new NoRoomToStart(dirname(path));
  try {
    await (await PostgresInstance.start(draft, reserve)).close();
    syncTree(draft);
    renameSync(draft, path);
  } finally {
    discard();
  }
}

/** Finds or makes the database in a locked data folder, and sees that all of it is on disk. */
export async function prepareDatabase(
  folder: string,
  reserve: Reserve,
): Promise<{ path: string; isNew: boolean }> {
  const path = join(folder, 'database');
  const isNew = !existsSync(path) || readdirSync(path).length === 0;
  if (isNew) await create(path, reserve);
  else {
    requireOwnVersion(path);
    // PostgreSQL takes it that what it finds is on disk, which a backup that was just copied back is not.
    syncTree(path);
  }
  syncFolder(folder);
  return { path, isNew };
}
