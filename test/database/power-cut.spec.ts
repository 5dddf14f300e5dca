import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Api, type World } from '../api/api.fixture.js';
import { barrowWorld, corrupt } from '../api/barrow.fixture.js';
import { startApp, type App } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';
import { Disk } from './disk.fixture.js';

const TIMEOUT_MS = 240_000;

describe('the embedded database, after power cuts in its creation and in play', () => {
  const disk = new Disk();
  const acknowledged: string[] = [];
  const exported = join(disk.files, 'export.ndjson');
  let app: App;
  let world: World;
  let judge: World;

  beforeAll(async () => {
    disk.set({ cutsOnceCreated: true });
    await expect(startApp('standalone', disk.env)).rejects.toThrow('exited with SIGKILL');
    disk.losePower();

    app = await startApp('standalone', disk.env);
    const key = readFileSync(join(disk.dataFolder, 'operator.key'), 'utf8').trim();
    world = await barrowWorld(new Api(app.url, key));
    judge = await world.as('judge');
    for (let sent = 0; sent < 30; sent++)
      acknowledged.push((await judge.send('AdjustCorruption', corrupt('peasant'))).commandId);
    const exporting = ['--world', world.id, 'export', exported];
    await runProgram(process.execPath, [inRepository('dist/apps/cli/main.js'), ...exporting], {
      env: { ...disk.env, LEYLINE_URL: app.url, LEYLINE_TOKEN: key },
    });
    await app.crash();
    disk.losePower();
    writeFileSync(join(disk.dataFolder, 'database/postmaster.pid'), '');
    await app.restart();
  }, TIMEOUT_MS);
  afterAll(() => app.stop());

  it('has every acknowledged command, and the token that sent them', async () => {
    const recorded = new Set((await judge.events()).map(({ commandId }) => commandId));
    expect([...recorded].slice(-30)).toEqual(acknowledged);
    expect(await judge.read('/characters/peasant')).toMatchObject({ corruption: 30 });
  });

  it('has its operator key, and verifies', async () => {
    expect(await world.get('/history/verify')).toMatchObject({ ok: true, problems: [] });
  });

  it('has the export that the CLI said it had saved', () => {
    expect(readFileSync(exported, 'utf8')).toContain(acknowledged[29]);
  });

  it(
    'keeps what a checkpoint has moved out of the write-ahead log',
    async () => {
      await judge.send('AdjustCorruption', corrupt('peasant'));
      expect(await app.stop()).toBe(0);
      disk.losePower();
      app = await startApp('standalone', disk.env);
      const again = new Api(app.url, judge.api.secret).world(world.id);
      expect(await again.read('/characters/peasant')).toMatchObject({ corruption: 31 });
      expect(await again.get('/history/verify')).toMatchObject({ ok: true, problems: [] });
    },
    TIMEOUT_MS,
  );
});
