import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** How Windows and some network file systems say that they do not sync folders. */
const FOLDERS_NOT_SYNCED = ['EPERM', 'EISDIR', 'EACCES', 'EBADF', 'EINVAL'];

function sync(path: string, flags: 'r' | 'r+'): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A file that was made, moved or linked keeps its name through a power cut only once its folder is synced. */
export function syncFolder(folder: string): void {
  try {
    sync(folder, 'r');
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && FOLDERS_NOT_SYNCED.includes(String(error.code))))
      throw error;
  }
}

/** Syncs a folder and all that is in it. */
export function syncTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) syncTree(join(folder, entry.name));
    else if (entry.isFile()) sync(join(folder, entry.name), 'r+');
  }
  syncFolder(folder);
}

/** Makes a folder that only its owner may enter, with its parents, so that a power cut leaves them. */
export function makeFolder(folder: string): void {
  const first = mkdirSync(resolve(folder), { recursive: true, mode: 0o700 });
  if (first === undefined) return;
  for (let made = resolve(folder); made.startsWith(first); made = dirname(made)) syncFolder(dirname(made));
}
