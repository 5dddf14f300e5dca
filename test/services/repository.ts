import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function packageAbove(path: string): string {
  const folder = dirname(path);
  if (folder === path) throw new Error('The launchers must run from inside a checkout of Leyline.');
  return existsSync(join(folder, 'package.json')) ? folder : packageAbove(folder);
}

// Searched for, because this file runs both from test/ and from dist/test/.
const ROOT = packageAbove(fileURLToPath(import.meta.url));

export function inRepository(...path: string[]): string {
  return join(ROOT, ...path);
}
