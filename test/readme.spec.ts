import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { startApp, tempFolder } from './services/index.js';
import { inRepository } from './services/repository.js';

const readme = readFileSync(inRepository('README.md'), 'utf8');

/** What a script's comments say of the sheets that it reads. */
const promisedIn = (script: string) =>
  [...script.matchAll(/# (".*)/g)].map(([, fields]) => JSON.parse(`{${fields}}`));

it('the README’s walk-through gives what it says, also after a restart', async () => {
  const steps = [...readme.matchAll(/```bash\n(.*?)```/gs)].map(([, script]) => script);
  const folder = tempFolder('readme');
  const app = await startApp('standalone', { LEYLINE_DATA_DIR: join(folder.path, '.leyline') });
  const run = async (script: string) => {
    const here = script.replace('http://127.0.0.1:3000', app.url);
    return (await promisify(execFile)('bash', ['-ec', here], { cwd: folder.path })).stdout;
  };
  try {
    const [definitions] = steps[0].split('\n\n');
    const [reading, retcon] = steps.slice(-2).map((step) => `${definitions}\n${step}`);
    const lines = (await run(steps.slice(0, -1).join('\n'))).split('\n');
    const [advance, sheet] = lines.slice(5, 7).map((line) => JSON.parse(line));
    expect(advance.position).toBe(Number(/minPosition=(\d+)/.exec(reading)![1]));
    expect([sheet]).toMatchObject(promisedIn(reading));
    expect(lines[7]).toBe('# The chronicle of Baldur');

    await app.restart();
    expect(await run(reading)).toBe(lines.slice(6).join('\n'));
    const [, ...sheets] = (await run(retcon)).trimEnd().split('\n');
    expect(sheets.map((line) => JSON.parse(line))).toMatchObject(promisedIn(retcon));
  } finally {
    await app.stop();
    await folder.remove();
  }
}, 180_000);

it('every link in the manual leads to a file', () => {
  const pages = readdirSync(inRepository('docs'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  const broken = ['README.md', ...pages.map((name) => join('docs', name))].flatMap((page) =>
    [...readFileSync(inRepository(page), 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(inRepository(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
