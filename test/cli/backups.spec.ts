import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import { Api, OPERATOR_KEY, type World } from '../api/api.fixture.js';
import { barrowWorld, corrupt } from '../api/barrow.fixture.js';
import { serve, type Served } from '../api/serve.fixture.js';
import { tempFolder } from '../services/index.js';
import { Cli } from './leyline.fixture.js';

const TIMEOUT_MS = 240_000;

describe('backups of the embedded database', () => {
  const { path: folder } = tempFolder('backups');
  const env = { LEYLINE_DATA_DIR: join(folder, '.leyline') };
  const local = new Cli(folder, {});
  let served: Served | undefined;
  let judge: World;
  let acknowledged: { before: number; after: number };

  const filesIn = (name: string) => readdirSync(join(folder, name)).sort();
  const stop = async () => {
    await served?.stop();
    served = undefined;
  };

  beforeAll(async () => {
    served = await serve(env);
    judge = await (await barrowWorld(served.api, { id: 'auran' })).as('judge');
    const play = async () => (await judge.send('AdjustCorruption', corrupt('peasant'))).position;
    const before = await play();
    let after = before;
    const cli = local.with({ PORT: new URL(served.app.url).port, LEYLINE_TOKEN: OPERATOR_KEY });
    const backingUp = cli.start('backup live.tar.gz');
    while (backingUp.child.exitCode === null) after = await play();
    expect(await backingUp.ended).toMatchObject({ code: 0, out: 'Backed up to live.tar.gz.\n' });
    acknowledged = { before, after };
  }, TIMEOUT_MS);
  afterAll(stop);

  it('are the operator’s alone', async () => {
    expect(statSync(join(folder, 'live.tar.gz')).mode & 0o777).toBe(0o600);
    expect((await judge.api.request('GET', '/v1/backup')).status).toBe(403);
  });

  it('fail if a checkpoint takes away the log that they need', async () => {
    const database = served!.app.nest.get(Database);
    const chunks = database.backUp()![Symbol.asyncIterator]();
    await chunks.next();
    await database.rows('CHECKPOINT');
    await expect(buffer({ [Symbol.asyncIterator]: () => chunks })).rejects.toThrow('made a checkpoint');
  });

  it('are not restored under a running server, nor over a database unasked', async () => {
    expect(await local.run('restore live.tar.gz --force')).toMatchObject({
      code: 3,
      err: expect.stringContaining('Another Leyline is using'),
    });
    await stop();
    expect(await local.run('restore live.tar.gz')).toMatchObject({
      code: 2,
      err: expect.stringContaining('Add --force'),
    });
  });

  it('change nothing if they are cut short, damaged or something else', async () => {
    const whole = readFileSync(join(folder, 'live.tar.gz'));
    const before = filesIn('.leyline');
    const damaged = whole.map((byte, index) => (index === whole.length >> 1 ? ~byte : byte));
    for (const bytes of [whole.subarray(0, whole.length - 4), damaged, 'name,level\n']) {
      writeFileSync(join(folder, 'bad.tar.gz'), bytes);
      expect(await local.run('restore bad.tar.gz --force')).toMatchObject({
        code: 2,
        err: expect.stringContaining('is not a whole backup'),
      });
    }
    expect(filesIn('.leyline')).toEqual(before);
  });

  it('are taken from the files when the server is stopped', async () => {
    await local.text('backup stopped.tar.gz');
    expect(gunzipSync(readFileSync(join(folder, 'stopped.tar.gz'))).includes('Dark deeds')).toBe(true);
  });

  it(
    'restore a whole moment of play that went on, with its tokens and a new seed, and keep what was there',
    async () => {
      const { worlds, replaced } = await local.json('restore live.tar.gz --force');
      expect([worlds, existsSync(join(replaced, 'PG_VERSION'))]).toEqual([1, true]);
      served = await serve(env);
      const restored = new Api(served.app.url, judge.api.secret).world('auran');
      const { position } = await restored.get('');
      expect(position).toBeGreaterThan(acknowledged.before);
      expect(position).toBeLessThanOrEqual(acknowledged.after);
      await restored.send('AdjustCorruption', corrupt('peasant'));
      await restored.read('/characters');
      expect(await restored.get('/history/verify')).toMatchObject({ ok: true, problems: [] });
      const { items } = await restored.get('/history/events?type=SeedReplaced');
      expect(items).toMatchObject([{ data: { cause: 'restore' } }]);
    },
    TIMEOUT_MS,
  );
});
