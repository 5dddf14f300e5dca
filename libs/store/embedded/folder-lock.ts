import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { makeFolder } from '../files.js';

export class FolderInUse extends Error {
  constructor(folder: string) {
    super(
      `Another Leyline is using the data folder ${folder}. Stop it, or set LEYLINE_DATA_DIR to another folder.`,
    );
  }
}

// The package has no types at 1.5.0, and its 1.6.0 crashes Node 20.
const load: (name: string) => { tryLock(descriptor: number): boolean } = createRequire(import.meta.url);

/**
 * Two processes on one PGlite folder corrupt it in silence. The operating system holds this lock, and
 * so frees it when the process dies, however it dies. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  makeFolder(folder);
  const descriptor = openSync(join(folder, 'lock'), 'a+');
  let isOpen = true;
  const unlock = () => {
    if (isOpen) closeSync(descriptor);
    isOpen = false;
  };
  if (load('fs-native-extensions').tryLock(descriptor)) return unlock;
  unlock();
  throw new FolderInUse(folder);
}
