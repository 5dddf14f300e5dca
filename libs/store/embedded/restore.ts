import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from 'tar';
import { syncFolder } from '../files.js';
import { lockFolder } from './folder-lock.js';
import { openEmbedded } from './open.js';
import { BACKUP_FORMAT, MANIFEST } from './archive.js';

export class NotRestored extends Error {}

export interface RestoredBackup {
  readonly madeAt: string;
  readonly worlds: number;
  /** Where the database that was there before now lies. */
  readonly replaced?: string;
}

async function unpack(file: string, draft: string): Promise<string> {
  const refusal = (why: string) => new NotRestored(`${file} is not a whole backup of Leyline (${why}).`);
  await extract({
    file,
    cwd: draft,
    strict: true,
    preserveOwner: false,
    // An unused part of the write-ahead log is all zeros.
    maxDecompressionRatio: Infinity,
    filter: (path, entry) =>
      'type' in entry &&
      ['File', 'Directory'].includes(entry.type) &&
      (path === MANIFEST || path.startsWith('database/')),
  }).catch((error: unknown) => {
    throw error instanceof Error && !('syscall' in error) ? refusal(error.message) : error;
  });
  if (!existsSync(join(draft, MANIFEST))) throw refusal(`it has no ${MANIFEST}`);
  const manifest: unknown = JSON.parse(readFileSync(join(draft, MANIFEST), 'utf8'));
  if (Reflect.get(Object(manifest), 'format') !== BACKUP_FORMAT)
    throw new NotRestored(`${file} was made by a newer Leyline. Restore it with that version.`);
  return String(Reflect.get(Object(manifest), 'madeAt'));
}

/** To open it is to recover it, to migrate it and to sync it. */
async function countWorlds(draft: string): Promise<number> {
  const database = await openEmbedded(draft);
  try {
    return (await database.rows('SELECT FROM heads')).length;
  } finally {
    await database.close();
  }
}

/** Puts a backup into a data folder that no server is using, once it has been opened. A database that is there is kept aside. */
export async function restoreEmbedded(
  file: string,
  folder: string,
  { replace = false },
): Promise<RestoredBackup> {
  const unlock = lockFolder(folder);
  const [path, draft] = [join(folder, 'database'), join(folder, 'restoring')];
  const discardDraft = () => rmSync(draft, { recursive: true, force: true });
  try {
    const replaced = existsSync(path)
      ? `${path}-until-${new Date().toISOString().replaceAll(':', '')}`
      : undefined;
    if (replaced !== undefined && !replace)
      throw new NotRestored(`${folder} holds a database. Add --force to put the backup in its place.`);
    discardDraft();
    mkdirSync(draft, { mode: 0o700 });
    const madeAt = await unpack(file, draft);
    const worlds = await countWorlds(draft);
    if (replaced !== undefined) renameSync(path, replaced);
    renameSync(join(draft, 'database'), path);
    syncFolder(folder);
    return { madeAt, worlds, replaced };
  } finally {
    discardDraft();
    unlock();
  }
}
