import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { Api } from '../api/api.fixture.js';
import { Cli, playFirstCampaign, serveIn, SHELL } from '../cli/leyline.fixture.js';
import { tempFolder } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';
import type { Service } from '../services/service.js';
import { follow } from './manual.fixture.js';

jest.setTimeout(15 * 60_000);

/** A dependency of the reference's page reports each install, unless it is told not to. */
const QUIET_NPM = {
  ...SHELL,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  SCARF_ANALYTICS: 'false',
};

const run = (cwd: string, command: string, ...args: string[]) =>
  runProgram(command, args, { cwd, env: QUIET_NPM });

/** `npm test` has built the checkout, and other specs are running from that build. The git URL proves `prepare`. */
async function tarballs(): Promise<string> {
  const { path } = tempFolder('studio');
  const flags = ['--ignore-scripts', '--silent', '--pack-destination', path];
  await run(inRepository(), 'npm', 'pack', '.', './dist/client', ...flags);
  return path;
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

async function projectWith(source: string): Promise<string> {
  const { path } = tempFolder('project');
  writeFileSync(join(path, 'package.json'), '{"private": true}');
  await run(path, 'npm', 'install', source);
  return path;
}

const TYPED = `
import { Leyline } from 'leyline/client';
export type * as kernel from 'leyline/kernel';
export type * as mechanics from 'leyline/mechanics';
export type * as rulesets from 'leyline/rulesets';
export type * as testing from 'leyline/testing';

export async function play(url: string, token: string): Promise<number> {
  const world = await new Leyline({ url, token }).createWorld({ id: 'typed', ruleset: 'eldritch' });
  await world.send('CreateCharacter', { name: 'Ann', kind: 'none', level: 3, alignment: 'lawful' });
  // @ts-expect-error: the ruleset has no such command
  void (() => world.send('Teleport', {}));
  // @ts-expect-error: points are a number
  void (() => world.send('AdjustCorruption', { character: 'ann', points: 'many', reason: 'None' }));
  const vigil = await new Leyline({ url, token }).createWorld({ id: 'lit', ruleset: 'candles' });
  await vigil.send('CreateCharacter', { name: 'Ada' });
  // @ts-expect-error: a candle takes wax
  void (() => vigil.send('LightCandle', { character: 'ada' }));
  return (await world.get('characters', 'ann')).level;
}`;

interface Installation {
  readonly project: string;
  readonly server: Service;
  readonly api: Api;
  readonly cli: Cli;
}

const programIn = (project: string) => [join(project, 'node_modules/.bin/leyline')];
const apiOf = (url: string, folder: string) =>
  new Api(url, readFileSync(join(folder, '.leyline/operator.key'), 'utf8').trim());

const installed: Record<string, Installation> = {};
let manual: Awaited<ReturnType<typeof follow>>;

beforeAll(async () => {
  const studio = await tarballs();
  const [followed, fromGit] = await Promise.all([
    follow('writing-a-ruleset.md', studio, QUIET_NPM),
    gitUrl().then(projectWith),
  ]);
  const { folder, url, server } = (manual = followed);
  const cli = new Cli(folder, { LEYLINE_URL: url }, programIn(studio));
  installed['a tarball'] = { project: studio, server, cli, api: apiOf(url, folder) };
  // To this Leyline, the one that the ruleset was built with is a second copy.
  const second = await serveIn(fromGit, programIn(fromGit), '--rulesets', folder);
  installed['a git URL'] = { ...second, project: fromGit, api: apiOf(second.url, fromGit) };
});
afterAll(() => Promise.all(Object.values(installed).map(({ server }) => server.stop())));

describe('the ruleset of docs/writing-a-ruleset.md', () => {
  it('is scaffolded, tested, served and played, and its retcon is told by a signed webhook', () => {
    const passed = manual.outputs.flatMap((output) => /^\S+ pass (\d+)$/m.exec(output)?.[1] ?? []);
    expect(passed).toEqual(['3', '4']);
    expect(manual.outputs.at(-1)).toContain('The webhook says: Ada’s candle went out.');
  });

  it('is in the API’s descriptions', async () => {
    const { api } = installed['a tarball'];
    const read = async (path: string) => (await api.request('GET', path)).body;
    for (const query of ['', '?ruleset=candles'])
      expect(Object.keys((await read(`/openapi.json${query}`)).paths)).toContain(
        '/v1/worlds/{world}/commands/GatherWax',
      );
    expect(Object.keys((await read('/asyncapi.json')).channels)).toContain('candles.commands');
  });

  it('has history, forecasts, a roster, undo and forks', async () => {
    const { api, cli } = installed['a tarball'];
    const world = api.world('vigil');
    expect(await world.get('/history/characters/ada?atTime=3600')).toMatchObject({ litUntil: 5 * 3600 });
    expect(await cli.text('-w vigil chronicle')).toContain('Ada lit a candle of 2 oz.');

    const { series } = await cli.json(
      '-w vigil forecast 1 hour --runs 50 --watch characters/ada/litUntil --send LightCandle character=ada wax=1',
    );
    expect(Object.keys(series[0].points.at(-1).shares).length).toBeGreaterThan(1);

    const csv = { 'content-type': 'text/csv' };
    const { commandId } = await world.post('/roster', 'name,level\nAda,2\nBea,5', csv);
    expect(await world.get('/roster')).toMatch(/ada,Ada,2,9.*bea,Bea,5,10/s);
    await world.send('UndoCommand', { commandId, reason: 'The wrong file' });
    expect((await world.read('/characters?minWax=1')).items).toMatchObject([{ id: 'ada', level: 1 }]);

    const fork = api.world((await world.post('/forks', { id: 'wake' })).id);
    expect((await fork.get('/history/verify')).problems).toEqual([]);
  });
});

describe.each(['a tarball', 'a git URL'])('installed from %s', (way) => {
  it('leyline serve runs the main job, the console and the reference', async () => {
    const { api, cli } = installed[way];
    await cli.text('worlds create auran');
    const inAuran = cli.with({ LEYLINE_WORLD: 'auran' });
    await playFirstCampaign(inAuran);
    expect(await inAuran.json('show character baldur')).toMatchObject({
      alignment: 'neutral',
      stigma: 1,
      corruption: 13,
    });

    const page = await (await fetch(api.url)).text();
    const [, script] = /<script [^>]*src="([^"]+)"/.exec(page);
    for (const path of [script, 'docs/swagger-ui-bundle.js']) {
      const response = await fetch(new URL(path, api.url), { method: 'HEAD' });
      expect([path, response.status, response.headers.get('content-type')]).toEqual([
        path,
        200,
        expect.stringMatching(/javascript/),
      ]);
    }
  });

  it('knows the fields and the refusals of the studio’s ruleset', async () => {
    const world = await installed[way].api.createWorld({ ruleset: 'candles' });
    await world.send('CreateCharacter', { name: 'Ada' });
    expect((await world.attempt('LightCandle', { character: 'ada', wax: 0 })).body.errors).toMatchObject([
      { path: 'wax' },
    ]);
    expect((await world.attempt('GatherWax', { character: 'ada' })).body.code).toBe('too-dark');
  });

  it('has types that a strict compiler accepts, and the typed client', async () => {
    const { project, api, cli } = installed[way];
    writeFileSync(join(project, 'typed.mts'), TYPED);
    await cli.text('types candles', [join(project, 'candles.d.mts')]);
    const compiler = [inRepository('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext'];
    await run(project, process.execPath, ...compiler, '--skipDefaultLibCheck', 'typed.mts', 'candles.d.mts');
    const program = `import { play } from './typed.mjs'; console.log(await play('${api.url}', '${api.secret}'));`;
    expect(await run(project, process.execPath, '--input-type=module', '--eval', program)).toBe('3\n');
  });

  it('holds the build and the manual, and brings no build tool', () => {
    const inside = (...path: string[]) => readdirSync(join(installed[way].project, 'node_modules', ...path));
    expect(inside('leyline').filter((name) => !/^(node_modules|LICEN[CS]E.*)$/.test(name))).toEqual([
      'CHANGELOG.md',
      'README.md',
      'deploy',
      'dist',
      'docs',
      'package.json',
    ]);
    expect(inside('leyline/dist')).toEqual(['apps', 'client', 'console', 'libs', 'types']);
    expect(inside().filter((name) => ['jest', 'vite', 'react', 'fast-check'].includes(name))).toEqual([]);
  });
});

it('stops cleanly', async () => {
  expect(await installed['a git URL'].server.stop()).toBe(0);
});
