import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { VERSION } from '@leyline/platform';
import { Api, type World } from '../api/api.fixture.js';
import { serve, type Served } from '../api/serve.fixture.js';
import { startPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { inRepository } from '../services/repository.js';
import { record } from './record.fixture.js';

// Each folder holds what one version stored, made from synthetic play, and never changes.
// `RECORD=1 npm test -- test/compatibility` adds the folder of this version.
const ROOT = inRepository('test/compatibility');

const versions = readdirSync(ROOT).filter((name) => /^\d/.test(name));

async function expectWhole(world: World, { position, time, characters }: any) {
  expect(await world.get()).toMatchObject({ position, time });
  expect((await world.read('/characters')).items).toMatchObject(characters);
  await world.send('AdvanceTime', { by: { months: 1 } });
  await world.read('/characters');
  expect(await world.get('/history/verify')).toMatchObject({ ok: true, problems: [] });
}

describeWith(['postgres'], 'what an earlier version stored', () => {
  if (process.env.RECORD) return void it('is recorded', () => record(join(ROOT, VERSION)), 600_000);

  describe.each(versions)('%s', (version) => {
    const stored = (name: string) => gunzipSync(readFileSync(join(ROOT, version, `${name}.gz`)));
    const worlds: any[] = JSON.parse(stored('worlds.json').toString());
    let postgres: Postgres;
    let served: Served;

    beforeAll(async () => {
      postgres = await startPostgres();
      const restoring = ['--quiet', '--no-psqlrc', '--set=ON_ERROR_STOP=1', postgres.url];
      execFileSync(postgres.bin('psql'), restoring, { input: stored('database.sql') });
      served = await serve({ DATABASE_URL: postgres.url });
    });
    afterAll(async () => {
      await served.stop();
      await postgres.stop();
    });

    it.each(worlds)('the database opens with $id whole, its token and its receipts', async (world) => {
      const judge = new Api(served.api.url, world.token).world(world.id);
      const { name, body, commandId } = world.opening;
      expect(await judge.send(name, body, { 'idempotency-key': 'opening' })).toMatchObject({ commandId });
      await expectWhole(judge, world);
    });

    it.each(worlds)('the export of $id imports whole', async (world) => {
      const body = new Uint8Array(stored(`${world.id}.ndjson`));
      expect((await served.api.request('POST', `/v1/imports?id=${world.id}-copy`, { body })).status).toBe(
        201,
      );
      await expectWhole(served.api.world(`${world.id}-copy`), world);
    });
  });
});
