import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { problem } from '../api/answers.fixture.js';
import { Api, OPERATOR_KEY, type World } from '../api/api.fixture.js';
import { barrowWorld, corrupt } from '../api/barrow.fixture.js';
import { eventually, startApp, type App } from '../services/index.js';
import { inRepository } from '../services/repository.js';
import { Disk, MIB } from './disk.fixture.js';

const TIMEOUT_MS = 240_000;
const PLENTY = { free: 2 ** 40, isQuota: false };

describe('the embedded database on a disk that fails it', () => {
  const disk = new Disk();
  const env = { ...disk.env, LEYLINE_OPERATOR_KEY: OPERATOR_KEY };
  let app: App;
  let api: Api;
  let world: World;
  let points = 0;

  const readiness = () => api.request('GET', '/health/ready');
  const attempt = (key: string) =>
    world.attempt('AdjustCorruption', corrupt('peasant'), { 'idempotency-key': key });

  async function expectRefusedButReadable(key: string): Promise<void> {
    const answers = await Promise.all([
      attempt(key),
      api.request('POST', '/v1/worlds', { body: { id: 'another', ruleset: 'eldritch' } }),
      world.request('POST', '/tokens', { body: { role: 'judge', name: 'Ann' } }),
      world.request('POST', '/forks', { body: { id: 'fork' } }),
      readiness(),
    ]);
    for (const answer of answers) {
      expect(await problem(answer)).toBe('503 unavailable');
      expect(answer.body.detail).toContain('disk is full');
    }
    expect(await world.read('/characters/peasant')).toMatchObject({ corruption: points });
    expect(await world.get('/history/verify')).toMatchObject({ ok: true });
    expect((await world.request('GET', '/history/export')).status).toBe(200);
  }

  async function expectRecovery(key: string): Promise<void> {
    disk.set(PLENTY);
    await eventually(async () => (await readiness()).status === 200);
    expect((await attempt(key)).status).toBe(200);
    expect(await world.read('/characters/peasant')).toMatchObject({ corruption: ++points });
    expect(await world.get('/history/verify')).toMatchObject({ ok: true });
  }

  beforeAll(async () => {
    app = await startApp('standalone', env);
    api = new Api(app.url);
    world = await barrowWorld(api);
    await world.read('/characters');
  }, TIMEOUT_MS);
  afterAll(() => app.stop());

  it('refuses writes with under 16 MiB free, reads on, logs why, and recovers', async () => {
    disk.set({ free: 15 * MIB });
    await expectRefusedButReadable('nearly full');
    expect(app.output()).toContain('Writes are refused until space is freed');
    await expectRecovery('nearly full');
  });

  it('makes readable what it acknowledged just before the disk filled', async () => {
    disk.set({ freeAfterSync: 0 });
    expect((await attempt('the last')).status).toBe(200);
    points++;
    await expectRefusedButReadable('one too many');
    await expectRecovery('one too many');
  });

  it('finds out from its writes that a quota is used up', async () => {
    const other = await barrowWorld(api);
    disk.set({ free: 0, isQuota: true });
    const reason = () => randomBytes(900).toString('hex');
    const fill = () => other.attempt('AdjustCorruption', { ...corrupt('peasant'), reason: reason() });
    await eventually(async () => (await fill()).status === 503, { intervalMs: 0 });
    expect((await readiness()).body.detail).toContain('disk is full');
    expect(await world.read('/characters/peasant')).toMatchObject({ corruption: points });
    await expectRecovery('quota');
  });

  it('starts again by itself when a sync fails, and counts the command once', async () => {
    disk.set({ failingSyncs: 1 });
    await eventually(async () => (await attempt('failed sync')).status === 200);
    expect(app.output()).toMatch(/The embedded database stopped: could not fsync/);
    await expectRecovery('failed sync');
  });

  it(
    'starts after a kill with no byte free, and stops when it is told',
    async () => {
      await app.crash();
      disk.set({ free: 0 });
      const restarted = app.restart().catch(() => undefined);
      await eventually(async () => (await api.request('GET', '/health/live')).status === 200, {
        timeoutMs: 120_000,
      });
      await expectRefusedButReadable('at the start');
      await expectRecovery('at the start');
      await restarted;

      disk.set({ free: 0 });
      expect((await readiness()).status).toBe(503);
      expect(await app.stop()).toBe(0);
    },
    TIMEOUT_MS,
  );
});

it(
  'says that a disk is too full for a first start, and leaves no half-made database',
  async () => {
    const disk = new Disk();
    disk.set({ free: 60 * MIB });
    await expect(startApp('standalone', disk.env)).rejects.toThrow(/cannot start.*is full\. Free 100 MB/);
    expect(readdirSync(disk.dataFolder).filter((name) => name.startsWith('database'))).toEqual([]);
  },
  TIMEOUT_MS,
);

(existsSync('/dev/full') ? it : it.skip)('goes on when its log is a file on a full disk', () => {
  const script = `
    import { createLog } from '${pathToFileURL(inRepository('dist/libs/platform/logging.js'))}';
    const log = createLog('test', { LEYLINE_LOG_LEVEL: 'info' });
    log.info('One');
    setTimeout(() => log.info('Two'), 10);
    setTimeout(() => process.exit(7), 20);`;
  const full = openSync('/dev/full', 'w');
  const { status } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    stdio: ['ignore', full, 'ignore'],
    timeout: 30_000,
    killSignal: 'SIGKILL',
  });
  closeSync(full);
  expect(status).toBe(7);
});
