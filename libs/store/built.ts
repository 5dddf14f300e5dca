import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of something that the build makes. */
export function built(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('leyline/package.json')), 'dist', path);
}
