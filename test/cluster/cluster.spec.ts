import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { Api, type World } from '../api/api.fixture.js';
import { claimPort, eventually, tempFolder } from '../services/index.js';
import { entrustToWarden } from '../services/leftovers.js';
import { describeWith } from '../services/needs.fixture.js';
import { environmentWithout } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

jest.setTimeout(300_000);

const PATIENCE = { timeoutMs: 240_000, intervalMs: 200 };
const NAMES = 'postgres kafka command relay projector timekeeper query chronicle gateway'.split(' ');

/** Without its script that installs and builds, which `npm test` has run. */
function runCluster(env: Record<string, string>) {
  const args = ['run', 'cluster', '--ignore-scripts'];
  const inherited = environmentWithout(/^(DATABASE_URL|HOST|NODE_ENV)$|^(KAFKA_|LEYLINE_)/);
  const child = spawn('npm', args, { cwd: inRepository(), env: { ...inherited, ...env } });
  child.once('exit', entrustToWarden({ pid: child.pid!, signal: 'SIGTERM' }));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return {
    child,
    exitCode: once(child, 'close').then(([code]) => code),
    output: () => output,
    pids: (name = '\\w+') =>
      [...output.matchAll(new RegExp(`^started ${name} pid (\\d+)$`, 'gm'))].map(([, pid]) => Number(pid)),
  };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describeWith(['postgres', 'kafka'], 'npm run cluster', () => {
  let cluster: ReturnType<typeof runCluster>;
  let env: Record<string, string>;
  let world: World;

  beforeAll(async () => {
    env = { PORT: String((await claimPort()).port), LEYLINE_DATA_DIR: tempFolder().path };
    cluster = runCluster(env);
    await eventually(() => /serving at/.test(cluster.output()) || cluster.child.exitCode !== null, PATIENCE);
  });

  afterAll(async () => {
    cluster.child.kill('SIGTERM');
    await cluster.exitCode;
  });

  it('announces each process, the address, and where the operator key is', async () => {
    const url = `http://127.0.0.1:${env.PORT}`;
    const keyFile = join(env.LEYLINE_DATA_DIR, 'operator.key');
    const key = readFileSync(keyFile, 'utf8').trim();
    expect(cluster.output()).toContain(`Leyline is serving at ${url}`);
    expect(cluster.output()).toContain(keyFile);
    expect(cluster.output()).not.toContain(key);
    expect(NAMES.map((name) => cluster.pids(name).length)).toEqual(NAMES.map(() => 1));
    world = await new Api(url, key).createWorld();
  });

  it('plays through the gateway', async () => {
    await world.send('CreateCharacter', RA_RAMSES);
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ level: 9 });
    expect((await world.events()).map(({ type }) => type)).toContain('CharacterCreated');

    const { text } = await world.api.request('GET', '/metrics');
    expect(text).toMatch(/^leyline_commands_total\{command="CreateCharacter",outcome="accepted"\} 1$/m);
    expect(text).toMatch(/^leyline_relay_lag_events \d+$/m);
    expect((await new Api(world.api.url, null).request('GET', '/metrics')).status).toBe(401);
  });

  it('imports through the gateway what it exported', async () => {
    const body = await world.get('/history/export');
    const headers = { 'content-type': 'application/x-ndjson' };
    expect((await world.api.request('POST', '/v1/imports?id=copy', { body, headers })).status).toBe(201);
    expect(await eventually(() => world.api.world('copy').read('/characters/ra-ramses'))).toMatchObject({
      level: 9,
    });
  });

  it('starts again an app and a server that die, and play goes on', async () => {
    for (const name of ['command', 'postgres']) process.kill(cluster.pids(name)[0], 'SIGKILL');
    await eventually(
      () => cluster.pids('command').length > 1 && cluster.pids('postgres').length > 1,
      PATIENCE,
    );

    const corruption = { character: 'ra-ramses', points: 3, reason: 'A test' };
    await eventually(() => world.send('AdjustCorruption', corruption, { 'idempotency-key': 'k' }), PATIENCE);
    expect(await eventually(() => world.read('/characters/ra-ramses'))).toMatchObject({ corruption: 3 });
  });

  it('refuses a port that is taken, before it starts anything', async () => {
    const second = runCluster(env);
    expect(await second.exitCode).toBe(1);
    expect(second.output()).toContain('PORT cannot be listened on');
    expect(second.pids()).toEqual([]);
  });

  it('stops everything that it started when npm gets SIGTERM', async () => {
    cluster.child.kill('SIGTERM');
    await cluster.exitCode;
    expect(cluster.pids().filter(isAlive)).toEqual([]);
  });
});
