// Runs `npm ci` unless node_modules is what the lockfile asks for. No package may be there yet: built-ins only.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lockfile) => JSON.parse(readFileSync(lockfile, 'utf8')).packages;

function isInstalled() {
  try {
    const wanted = packagesIn('package-lock.json');
    // npm writes this copy of the lockfile once the packages are in place.
    const present = packagesIn('node_modules/.package-lock.json');
    const matches = ([path, { version, integrity, optional }]) =>
      path in present
        ? present[path].version === version && present[path].integrity === integrity && existsSync(path)
        : optional || path === '';
    return Object.entries(wanted).every(matches) && Object.keys(present).every((path) => path in wanted);
  } catch {
    return false;
  }
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  const flags = ['--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  const options = { stdio: 'inherit', shell: process.platform === 'win32' };
  process.exitCode = spawnSync('npm', ['ci', ...flags], options).status ?? 1;
}
