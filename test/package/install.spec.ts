import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { playFirstCampaign, serveIn, SHELL } from '../cli/leyline.fixture.js';
import { tempFolder } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

jest.setTimeout(15 * 60_000);

const run = (cwd: string, command: string, ...args: string[]) =>
  runProgram(command, args, { cwd, env: SHELL });

/** `npm test` has built the checkout, and other specs are running from that build. The git URL proves `prepare`. */
async function tarball(): Promise<string> {
  const { path } = tempFolder('tarball');
  await run(inRepository(), 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', path);
  return join(path, readdirSync(path)[0]);
}

/** A repository of the checkout's files as they are now, committed or not. */
async function gitUrl(): Promise<string> {
  const { path } = tempFolder('repository');
  const files = await run(
    inRepository(),
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of files.split('\0').filter((each) => each && existsSync(inRepository(each)))) {
    mkdirSync(dirname(join(path, file)), { recursive: true });
    copyFileSync(inRepository(file), join(path, file));
  }
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  const git = (...args: string[]) => run(path, 'git', ...settings.flatMap((each) => ['-c', each]), ...args);
  await git('init', '--quiet');
  await git('add', '--all');
  await git('commit', '--quiet', '--message', 'All');
  return `git+${pathToFileURL(path)}`;
}

async function projectWith(source: Promise<string>, ...flags: string[]): Promise<string> {
  const { path } = tempFolder('project');
  writeFileSync(join(path, 'package.json'), '{"private": true, "type": "module"}');
  await run(path, 'npm', 'install', await source, '--prefer-offline', '--no-audit', '--no-fund', ...flags);
  return path;
}

const TYPED = `
import { Leyline } from 'leyline/client';

export async function play(url: string, token: string): Promise<number> {
  const world = await new Leyline({ url, token }).createWorld({ id: 'typed', ruleset: 'eldritch' });
  await world.send('CreateCharacter', { name: 'Ann', kind: 'none', level: 3, alignment: 'lawful' });
  // @ts-expect-error: the ruleset has no such command
  void (() => world.send('Teleport', {}));
  // @ts-expect-error: points are a number
  void (() => world.send('AdjustCorruption', { character: 'ann', points: 'many', reason: 'None' }));
  return (await world.get('characters', 'ann')).level;
}`;

const projects: Record<string, string> = {};

beforeAll(async () => {
  [projects['a tarball'], projects['a git URL']] = await Promise.all([
    projectWith(tarball(), '--ignore-scripts'),
    projectWith(gitUrl()),
  ]);
});

describe.each(['a tarball', 'a git URL'])('installed from %s', (way) => {
  it('leyline serve runs the main job, the console, the reference and the typed client', async () => {
    const project = projects[way];
    writeFileSync(join(project, 'typed.ts'), TYPED);
    const compiler = [inRepository('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext'];
    const [{ server, url, cli }] = await Promise.all([
      serveIn(project, [join(project, 'node_modules/.bin/leyline')]),
      run(project, process.execPath, ...compiler, '--skipDefaultLibCheck', 'typed.ts'),
    ]);

    await cli.text('worlds create auran');
    await playFirstCampaign(cli);
    expect(await cli.json('show character baldur')).toMatchObject({
      alignment: 'neutral',
      stigma: 1,
      corruption: 13,
    });

    const page = await (await fetch(url)).text();
    const [, script] = /<script [^>]*src="([^"]+)"/.exec(page);
    for (const path of [script, 'docs/swagger-ui-bundle.js']) {
      const response = await fetch(new URL(path, url), { method: 'HEAD' });
      expect([path, response.status, response.headers.get('content-type')]).toEqual([
        path,
        200,
        expect.stringMatching(/javascript/),
      ]);
    }

    const key = readFileSync(join(project, '.leyline/operator.key'), 'utf8').trim();
    const program = `import { play } from './typed.js'; console.log(await play('${url}', '${key}'));`;
    expect(await run(project, process.execPath, '--input-type=module', '--eval', program)).toBe('3\n');
    expect(await server.stop()).toBe(0);
  });

  it('it holds the build and the manual, and brings no build tool', () => {
    const inside = (...path: string[]) => readdirSync(join(projects[way], 'node_modules', ...path));
    expect(inside('leyline').filter((name) => !/^(node_modules|LICEN[CS]E.*)$/.test(name))).toEqual([
      'CHANGELOG.md',
      'README.md',
      'deploy',
      'dist',
      'docs',
      'package.json',
      'template',
    ]);
    expect(inside('leyline/dist')).toEqual(['apps', 'client', 'console', 'libs', 'types']);
    expect(inside().filter((name) => ['jest', 'vite', 'react'].includes(name))).toEqual([]);
  });
});
