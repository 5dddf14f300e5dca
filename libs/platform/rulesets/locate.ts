import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isRecord } from '@leyline/kernel';
import { moduleResolve } from 'import-meta-resolve';
import { FaultyRuleset } from './import-ruleset.js';

const manifestOf = (folder: string) => pathToFileURL(join(folder, 'package.json'));

/** What importing the package in this folder would load. */
function mainOf(folder: string): URL {
  const file = manifestOf(folder);
  const manifest: unknown = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  return isRecord(manifest) && manifest.exports && typeof manifest.name === 'string'
    ? moduleResolve(manifest.name, file)
    : pathToFileURL(createRequire(file).resolve('./'));
}

function find(name: string, from: string): URL {
  const path = name.startsWith('file:') ? fileURLToPath(name) : resolve(from, name);
  const isPath = /^(\.|file:)/.test(name) || isAbsolute(name);
  if (!isPath) {
    try {
      return moduleResolve(name, manifestOf(from));
    } catch (error) {
      if (!existsSync(path)) throw error;
    }
  }
  if (!existsSync(path)) throw new Error(`There is no ${path}`);
  return statSync(path).isDirectory() ? mainOf(path) : pathToFileURL(path);
}

/** The URL of the module that a package, a file or a package's folder stands for, as seen from a folder. */
export function locate(name: string, from: string): string {
  let url: URL;
  try {
    url = find(name, from);
  } catch (error) {
    const [reason] = (error instanceof Error ? error.message : String(error)).split(/ imported from |\n/);
    throw new FaultyRuleset(`cannot be found from ${from}. ${reason}. Is it installed, and built?`);
  }
  if (url.protocol !== 'file:') throw new FaultyRuleset('is neither a package nor a file.');
  if (/\.[cm]?ts$/.test(url.pathname))
    throw new FaultyRuleset('is TypeScript. Build it, and name its folder or the JavaScript.');
  return url.href;
}
