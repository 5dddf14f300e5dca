import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entrustToWarden } from './leftovers.js';

export interface TempFolder {
  readonly path: string;
  remove(): Promise<void>;
}

/** An empty folder that lasts until `remove()`, or at most as long as the spec or script that made it. */
export function tempFolder(purpose = 'data'): TempFolder {
  const path = mkdtempSync(join(tmpdir(), `leyline-${purpose}-`));
  const forget = entrustToWarden({ folder: path });
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 5 });
      forget();
    },
  };
}
