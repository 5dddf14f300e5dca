import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Cli, SHELL } from '../cli/leyline.fixture.js';
import { tempFolder } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

const made = (id: string, more = '') => `import { Ruleset } from 'leyline/kernel';
const ruleset = new Ruleset({ id: '${id}', name: 'First', stateVersion: 1, aggregates: [], commands: [], tables: [], ${more} });`;
const exported = (id: string, more?: string) => `${made(id, more)} export default ruleset;`;
const manifest = (name: string, more: object) => JSON.stringify({ name, type: 'module', ...more });

const FILES = {
  'package.json': manifest('game', {}),
  'file.js': exported('file'),
  'with space/é#.js': exported('odd'),
  'by-main/package.json': manifest('by-main', { main: 'out/rules.js' }),
  'by-main/out/rules.js': exported('by-main'),
  'by-exports/package.json': manifest('@studio/by-exports', { exports: { import: './rules.js' } }),
  'by-exports/rules.js': exported('by-exports'),
  'node_modules/@studio/magic/package.json': manifest('@studio/magic', {
    exports: { '.': { import: './one.js' }, './two': './two.js' },
  }),
  'node_modules/@studio/magic/one.js': exported('one'),
  'node_modules/@studio/magic/two.js': exported('two'),
  'node_modules/leyline/package.json': manifest('leyline', { exports: { './kernel': './kernel.js' } }),
  'node_modules/leyline/kernel.js': `throw new Error('The second copy was loaded');`,
  'unbuilt/package.json': manifest('unbuilt', { exports: './dist/index.js' }),
  'source.ts': '',
  'syntax.js': 'export default {',
  'throws.js': `\nthrow new Error('No wax');`,
  'imports.js': `import 'left-out';`,
  'newer.js': `import { teleport } from 'leyline/kernel';`,
  'named.js': `${made('named')} export const candles = ruleset;`,
  'plain.js': `export default { id: 'plain' };`,
  'bundled.js': `export default { id: 'bundled', models: new Map() };`,
  'ours.js': exported('eldritch'),
  'twin.js': exported('file'),
  'incomplete.js': exported('incomplete', 'tables: undefined, commands: [undefined]'),
  'inconsistent.js': exported('Bad', 'stateVersion: 0'),
  'rebuilt.js': `export { default } from './rebuilt-part.js';`,
  'rebuilt-part.js': exported('rebuilt'),
};

const LOADED = {
  './file.js': ['file'],
  'file.js,./file.js': ['file'],
  'with space/é#.js': ['odd'],
  './by-main,by-exports': ['by-main', 'by-exports'],
  '@studio/magic,@studio/magic/two': ['one', 'two'],
};

const REFUSED = {
  absent: /cannot be found from .*Cannot find package 'absent'/,
  './absent.js': /cannot be found from .*There is no .*absent\.js/,
  './unbuilt': /cannot be found from .*dist.index\.js.*built\?/,
  'node:fs': /is neither a package nor a file/,
  'source.ts': /is TypeScript\. Build it/,
  'syntax.js': /cannot be loaded: SyntaxError/,
  'throws.js': /cannot be loaded: Error: No wax\n.*throws\.js:2/,
  'imports.js': /cannot be loaded: .*Cannot find package 'left-out'/,
  'newer.js': /cannot be loaded: .*'teleport'/,
  'named.js': /has no default export\. Add "export default candles"/,
  'plain.js': /has a default export that is not a ruleset/,
  'bundled.js': /was made with another copy of Leyline/,
  'ours.js': /has the id "eldritch", which is taken by one that comes with Leyline/,
  'file.js,twin.js': /has the id "file", which is taken by file\.js/,
  'incomplete.js': /commands\[0\] is undefined; tables must be a list.*\n.*incomplete\.js:2/,
  'inconsistent.js': /is inconsistent:\n {2}The id "Bad" must be .*\n {2}Its stateVersion/,
};

const built = (file: string) =>
  JSON.stringify(pathToFileURL(inRepository('dist/libs/platform/rulesets', file)));

/** Jest allows no hooks of the loader, so this runs in a process of its own. */
const PROGRAM = `
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { loadRulesets } from ${built('load-rulesets.js')};

const { modules } = await loadRulesets({ LEYLINE_RULESETS: ['rebuilt.js'] });
writeFileSync('rebuilt-part.js', ${JSON.stringify(exported('rebuilt', `name: 'Second'`))});
const [inWorker] = await once(new Worker('./worker.js', { workerData: modules }), 'message');

const outcomes = { inWorker };
for (const list of ${JSON.stringify(Object.keys({ ...LOADED, ...REFUSED }))}) {
  const loading = loadRulesets({ LEYLINE_RULESETS: list.split(',') });
  outcomes[list] = await loading.then(({ ids }) => ids.slice(5), ({ message }) => message);
}
console.log(JSON.stringify(outcomes));`;

const WORKER = `
import { parentPort, workerData } from 'node:worker_threads';
import { Rulesets } from ${built('rulesets.js')};
parentPort.postMessage((await Rulesets.from(workerData)).get('rebuilt').name);`;

const folder = tempFolder('rulesets');
let outcomes: Record<string, unknown>;

beforeAll(async () => {
  for (const [file, text] of Object.entries({ ...FILES, 'program.js': PROGRAM, 'worker.js': WORKER })) {
    mkdirSync(dirname(join(folder.path, file)), { recursive: true });
    writeFileSync(join(folder.path, file), text);
  }
  outcomes = JSON.parse(await runProgram(process.execPath, ['program.js'], { cwd: folder.path, env: SHELL }));
}, 180_000);
afterAll(() => folder.remove());

it.each(Object.entries(LOADED))('loads %s, with the Leyline that is running', (list, ids) => {
  expect(outcomes[list]).toEqual(ids);
});

it.each(Object.entries(REFUSED))('refuses %s, by name and cause', (list, cause) => {
  expect(outcomes[list]).toContain(`The ruleset ${list.split(',').at(-1)}, in LEYLINE_RULESETS, `);
  expect(outcomes[list]).toMatch(cause);
});

it('gives a worker thread the rules that were loaded, although they have been built again since', () => {
  expect(outcomes.inWorker).toBe('First');
});

it('stops the start before anything is stored', async () => {
  const cli = new Cli(folder.path, { LEYLINE_RULESETS: 'ours.js' });
  const { code, err } = await cli.run('serve --port 0');
  expect([code, err]).toEqual([
    1,
    expect.stringMatching(/^Leyline cannot start\. The ruleset ours\.js, .*\.\n$/),
  ]);
  expect(existsSync(join(folder.path, '.leyline'))).toBe(false);
});

it.each([
  ['by-main', /not an empty folder/],
  ['file.js --id fine', /not an empty folder/],
  ['eldritch', /comes with Leyline.*--id/],
  ['3rd-age', /starting with a letter.*--id/],
])('new-ruleset refuses %s, and writes nothing', async (args, cause) => {
  const files = () => readdirSync(folder.path, { recursive: true });
  const before = files();
  const { code, err } = await new Cli(folder.path, {}).run('new-ruleset', args);
  expect([code, err, files()]).toEqual([2, expect.stringMatching(cause), before]);
});
