import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, jest } from '@jest/globals';
import { SHELL } from '../cli/leyline.fixture.js';
import { tempFolder } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

jest.setTimeout(180_000);

const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** A fresh clone in miniature: the real hooks, set-up and Wireit, around builds that only note that they ran. */
function miniature(changes: object = {}) {
  const { path } = tempFolder('miniature');
  function write(file: string, json: object = {}): void {
    mkdirSync(dirname(join(path, file)), { recursive: true });
    writeFileSync(join(path, file), JSON.stringify(json));
  }
  for (const file of ['deploy/set-up.js', 'deploy/install.js']) cpSync(inRepository(file), join(path, file));

  const { engines, scripts, wireit } = JSON.parse(read(inRepository('package.json')));
  wireit['build:server'].command = 'mkdir -p dist/libs && cp libs/* dist/libs && echo server >> done';
  wireit['build:console'].command = 'mkdir -p dist/console && echo console >> done';
  write('libs/rule.ts');

  /** Each tool is a link to a folder that passes on to the checkout's own, so that nothing is downloaded. */
  function dependOn(version: string): void {
    const manifest = {
      name: 'miniature',
      version: '1.0.0',
      devDependencies: { semver: 'file:tools/semver', wireit: 'file:tools/wireit' },
    };
    const packages = { '': manifest };
    for (const [name, main] of Object.entries({ semver: 'index.js', wireit: 'bin/wireit.js' })) {
      const tool = { version, bin: { [name]: 'index.mjs' } };
      write(`tools/${name}/package.json`, { name, main: 'index.mjs', ...tool });
      const source = JSON.stringify(inRepository('node_modules', name, main));
      const code = `#!/usr/bin/env node\nexport default (await import(${source})).default;`;
      writeFileSync(join(path, 'tools', name, 'index.mjs'), code);
      packages[`node_modules/${name}`] = { resolved: `tools/${name}`, link: true };
      packages[`tools/${name}`] = { ...tool, dev: true };
    }
    write('package-lock.json', { lockfileVersion: 3, packages });
    const ours = { ...scripts, start: 'true', postinstall: 'echo install >> done' };
    write('package.json', { ...manifest, type: 'module', engines, scripts: ours, wireit, ...changes });
  }
  dependOn('1.0.0');

  const npm = (...args: string[]) =>
    runProgram('npm', [...args, '--offline', '--no-audit'], { cwd: path, env: SHELL });

  /** What was installed and built in the meantime. */
  async function doneBy(work: Promise<unknown>): Promise<string[]> {
    await work;
    const done = read(join(path, 'done')).split('\n').filter(Boolean);
    rmSync(join(path, 'done'), { force: true });
    return done.toSorted();
  }
  return { path, write, dependOn, npm, doneBy };
}

it('npm start installs and builds once, even twice at a time, and later only what has changed', async () => {
  const { path, write, dependOn, npm, doneBy } = miniature();
  expect(await doneBy(Promise.all([npm('start'), npm('start')]))).toEqual(['console', 'install', 'server']);

  write('libs/rule.spec.ts');
  write('apps/console/page.tsx');
  expect(await doneBy(npm('start'))).toEqual(['console']);

  rmSync(join(path, 'libs/rule.ts'));
  dependOn('1.0.1');
  expect(await doneBy(npm('start'))).toEqual(['console', 'install', 'server']);
  expect(existsSync(join(path, 'dist/libs/rule.ts'))).toBe(false);
});

it('npm ci builds nothing, and npm pack installs and builds even as a dry run', async () => {
  const { npm, doneBy } = miniature();
  expect(await doneBy(npm('ci', '--omit=dev'))).toEqual(['install']);
  expect(await doneBy(npm('pack', '--dry-run'))).toEqual(['console', 'install', 'server']);
});

it('npm start names the versions of Node.js that it needs', async () => {
  await expect(miniature({ engines: { node: '^4.1.0' } }).npm('start')).rejects.toThrow(
    `Leyline needs Node.js ^4.1.0, and this is ${process.versions.node}.`,
  );
});
