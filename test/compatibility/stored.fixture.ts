import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Postgres } from '../services/index.js';
import { inRepository } from '../services/repository.js';

export const ROOT = inRepository('test/compatibility');

export const storedBy = (version: string, name: string) =>
  gunzipSync(readFileSync(join(ROOT, version, `${name}.gz`)));

export function runSql(postgres: Postgres, url: string, input: string | Buffer): void {
  execFileSync(postgres.bin('psql'), ['--quiet', '--no-psqlrc', '--set=ON_ERROR_STOP=1', url], { input });
}
