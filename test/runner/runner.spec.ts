import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import config from '../jest.config.js';
import { inRepository } from '../services/repository.js';
import { tempFolder } from '../services/temp-folder.js';

const SPEC = `import { afterAll, expect, it, jest } from '@jest/globals';
import { uses } from './counter.fixture.js';
interface Erased {
  field: number;
}
it('is clean', () => {
  expect([++uses.count, Math.abs(-1), 'clock' in setTimeout]).toEqual([1, 1, false]);
});
it('is wrong', () => [1].forEach((one) => expect(one).toBe(2)));
it('never ends', () => new Promise(() => {}), 20);
it('drops a rejection', async () => {
  void Promise.reject(new Error('Dropped'));
  await new Promise((resolve) => setTimeout(resolve, 20));
});
afterAll(() => {
  jest.spyOn(Math, 'abs').mockReturnValue(0);
  jest.useFakeTimers();
});`;

let specs: { name: string; assertionResults: { status: string; failureMessages: string[] }[] }[];

beforeAll(() => {
  const { path } = tempFolder('runner');
  for (const name of ['one', 'other']) writeFileSync(join(path, `${name}.spec.ts`), SPEC);
  writeFileSync(join(path, 'counter.fixture.ts'), 'export const uses = { count: 0 };');
  const own = JSON.stringify({ ...config, rootDir: inRepository(), roots: [path], reporters: [] });
  const outputFile = join(path, 'results.json');
  const flags = ['--config', own, '--runInBand', '--no-cache', '--json', '--outputFile', outputFile];
  spawnSync(process.execPath, [inRepository('node_modules/jest/bin/jest.js'), ...flags]);
  specs = JSON.parse(readFileSync(outputFile, 'utf8')).testResults;
});

it('leaves no spy, fake timer or state of a fixture to the next spec', () => {
  expect(specs.map(({ assertionResults: [clean] }) => clean.status)).toEqual(['passed', 'passed']);
});

it('fails a test that is wrong, at its line, one that never ends, and one that drops a rejection', () => {
  for (const { name, assertionResults } of specs)
    expect(assertionResults.slice(1).map(({ failureMessages }) => failureMessages.join())).toEqual([
      expect.stringContaining(`at ${name}:9:`),
      expect.stringContaining('Exceeded timeout of 20 ms'),
      expect.stringContaining('Dropped'),
    ]);
});
