import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, jest } from '@jest/globals';
import { SHELL } from '../cli/leyline.fixture.js';
import { tempFolder } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

jest.setTimeout(180_000);

/** A fresh clone in miniature: the real hooks and set-up, around one dependency and a build that counts itself. */
function miniature() {
  const { path } = tempFolder('miniature');
  const write = (file: string, json: object) => writeFileSync(join(path, file), JSON.stringify(json));
  for (const folder of ['deploy', 'tool']) mkdirSync(join(path, folder));
  copyFileSync(inRepository('deploy/set-up.js'), join(path, 'deploy/set-up.js'));
  const { engines, scripts } = JSON.parse(readFileSync(inRepository('package.json'), 'utf8'));
  const build =
    'test -e node_modules/tool && mkdir -p dist/client && touch dist/client/rulesets.d.ts && echo >> builds';
  const manifest = { name: 'miniature', version: '1.0.0', devDependencies: { tool: 'file:tool' } };
  write('package.json', {
    ...manifest,
    type: 'module',
    engines,
    scripts: { ...scripts, start: 'true', 'build:server': build, 'build:console': 'true' },
  });
  write('package-lock.json', {
    lockfileVersion: 3,
    packages: {
      '': manifest,
      'node_modules/tool': { resolved: 'tool', link: true },
      tool: { version: '1.0.0', dev: true },
    },
  });
  write('tool/package.json', { name: 'tool', version: '1.0.0' });
  for (const file of ['tsconfig.json', 'nest-cli.json']) write(file, {});

  return async (...args: string[]): Promise<number> => {
    await runProgram('npm', [...args, '--offline', '--no-audit'], { cwd: path, env: SHELL });
    return existsSync(join(path, 'builds')) ? readFileSync(join(path, 'builds')).length : 0;
  };
}

it('npm start installs without waiting for its own lock, and builds once', async () => {
  const buildsAfter = miniature();
  expect([await buildsAfter('start'), await buildsAfter('pack')]).toEqual([1, 1]);
});

it('npm ci builds nothing, and npm pack installs and builds even as a dry run', async () => {
  const buildsAfter = miniature();
  expect([await buildsAfter('ci', '--omit=dev'), await buildsAfter('pack', '--dry-run')]).toEqual([0, 1]);
});
