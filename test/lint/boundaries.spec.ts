import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { inRepository } from '../services/repository.js';
import { tempFolder } from '../services/temp-folder.js';

const IMPORTS = [
  './own.js',
  '../up/own.js',
  '../../store/index.js',
  '@leyline/client',
  '@leyline/kernel',
  '@leyline/kernel/public',
  '@leyline/store',
  '@sinclair/typebox/value',
  'kafkajs',
  'node:fs',
];

/** Those of `IMPORTS` that the linter lets a file at this path have. */
function allowedIn(file: string): string[] {
  const { path } = tempFolder('boundaries');
  for (const each of ['package.json', 'oxlint.config.js', '.ci/boundaries.js'])
    cpSync(inRepository(each), join(path, each));
  mkdirSync(dirname(join(path, file)), { recursive: true });
  writeFileSync(join(path, file), IMPORTS.map((name) => `import '${name}';\n`).join(''));
  const flags = ['--config', 'oxlint.config.js', '--format', 'unix'];
  const { stdout } = spawnSync(inRepository('node_modules/.bin/oxlint'), [...flags, file], {
    cwd: path,
    encoding: 'utf8',
  });
  return IMPORTS.filter((name) => !stdout.includes(`'${name}' import is restricted`));
}

it.each([
  ['libs/mechanics/gate/gate.ts', ['@leyline/kernel/public', '@sinclair/typebox/value']],
  [
    'libs/engine/writer/writer.ts',
    ['@leyline/kernel', '@leyline/store', '@sinclair/typebox/value', 'node:fs'],
  ],
  [
    'libs/delivery/kafka/relay.ts',
    ['@leyline/kernel', '@leyline/store', '@sinclair/typebox/value', 'kafkajs', 'node:fs'],
  ],
])('the linter holds %s to its layer', (file, allowed) => {
  expect(allowedIn(file)).toEqual(['./own.js', '../up/own.js', ...allowed]);
});

it('the linter lets the console have only the client, of our libraries', () => {
  const ours = allowedIn('apps/console/app.tsx').filter((name) => name.startsWith('@leyline/'));
  expect(ours).toEqual(['@leyline/client']);
});
