import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { VERSION } from '@leyline/platform';
import { openPostgres } from '@leyline/store';
import { Api, type World } from '../api/api.fixture.js';
import { copyOf, dropping, expectSound, retcon } from '../api/history.fixture.js';
import { serve, type Served } from '../api/serve.fixture.js';
import { startPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { record } from './record.fixture.js';
import { ROOT, runSql, storedBy } from './stored.fixture.js';

// Each folder holds what one version stored, made from synthetic play, and never changes.
// `RECORD=1 npm test -- test/compatibility` adds the folder of this version.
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
    const stored = (name: string) => storedBy(version, name);
    const worlds: any[] = JSON.parse(stored('worlds.json').toString());
    let postgres: Postgres;
    let served: Served;

    const psql = (url: string, input: string | Buffer) => runSql(postgres, url, input);

    beforeAll(async () => {
      postgres = await startPostgres();
      psql(postgres.url, stored('database.sql'));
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
      expect(await judge.get('/history/events?type=SeedReplaced')).toMatchObject({
        items: [{ position: world.position + 1, data: { cause: 'restore' } }],
      });
    });

    it.each(worlds)(
      'the journal of $id travels with an export, and its past can be corrected',
      async ({ id }) => {
        const world = await copyOf(served.api.world(id));
        const { items } = await world.get('/history/commands?limit=1000');
        expect(items).toEqual((await served.api.world(id).get('/history/commands?limit=1000')).items);
        const advance = items.find(({ command, status }) => command === 'AdvanceTime' && status === 'stands');
        const { result } = await retcon(world, dropping(advance));
        expect(result.to).toBeLessThan(result.from);
        await expectSound(world);
      },
    );

    if (version === '0.1.0')
      it('a database that is upgraded where it lies keeps its seeds, but for one that an import shares', async () => {
        const url = await postgres.createDatabase();
        psql(url, stored('database.sql'));
        // One transaction writes worlds and seeds, as when they were made, and one world becomes an import.
        const [kept, imported] = worlds;
        psql(
          url,
          `BEGIN; UPDATE seeds SET seed = seed;
           UPDATE worlds SET inherited = CASE id WHEN '${imported.id}' THEN ${imported.position} ELSE 0 END; COMMIT`,
        );
        const { api, stop } = await serve({ DATABASE_URL: url });
        try {
          const replacements = async ({ id }: { id: string }) => {
            await api.world(id).send('AdvanceTime', { by: 1 });
            return (await api.world(id).get('/history/events?type=SeedReplaced')).items;
          };
          expect(await replacements(kept)).toEqual([]);
          expect(await replacements(imported)).toMatchObject([{ data: { cause: 'import' } }]);
          const { seeds } = JSON.parse((await api.world(imported.id).get('/history/export')).split('\n')[0]);
          expect(seeds.map(({ firstPosition }) => firstPosition)).toEqual([1, imported.position + 1]);
        } finally {
          await stop();
        }
      });

    if (version === '0.1.0')
      it('the journal gets a player’s rights, a fork’s inherited commands, and no seed', async () => {
        const url = await postgres.createDatabase();
        const [parent] = worlds;
        const inherited = parent.position;
        psql(url, stored('database.sql'));
        psql(
          url,
          `UPDATE receipts SET body = '{"nextSeed": "a secret"}' WHERE name = 'RevealSeed';
           UPDATE tokens SET role = 'player', characters = '{ada}' WHERE world = '${parent.id}';
           WITH fork AS (
             INSERT INTO worlds (id, settings, inherited)
             SELECT 'fork', settings, ${inherited} FROM worlds WHERE id = '${parent.id}' RETURNING key)
           INSERT INTO events SELECT ${inherited + 1}, 0, 1, now(), gen_random_uuid(), key, 0, 1, true, 'world',
             'WorldForked', 'operator', '{"parent": "${parent.id}"}' FROM fork`,
        );
        const database = await openPostgres(url);
        const entriesOf = (id: string) =>
          database.rows<any>(
            `SELECT command_id, receipts.key, receipts.name, body, plays FROM receipts JOIN worlds ON worlds.key = world
             WHERE id = $1 ORDER BY command_id`,
            [id],
          );
        const [own, forks] = [await entriesOf(parent.id), await entriesOf('fork')];
        await database.close();
        expect(forks).toEqual(own);
        expect(own.find(({ key }) => key === 'opening').plays).toEqual(['ada']);
        expect(own.find(({ name }) => name === 'RevealSeed').body).toEqual({});
      });

    it.each(worlds)('the characters of $id can be erased', async ({ id }) => {
      const world = await copyOf(served.api.world(id));
      const { items } = await world.read('/characters?limit=3');
      for (const { id: character } of items)
        await world.send('EraseCharacter', { character, reason: 'Left' });
      const file = await world.get('/history/export');
      expect(items.map(({ name }) => name).filter((name) => file.includes(name))).toEqual([]);
      await expectSound(world);
    });

    it.each(worlds)('the export of $id imports whole', async (world) => {
      const body = new Uint8Array(stored(`${world.id}.ndjson`));
      const moving = `/v1/imports?id=${world.id}-copy&keepSeed=true`;
      expect((await served.api.request('POST', moving, { body })).status).toBe(201);
      await expectWhole(served.api.world(`${world.id}-copy`), world);
    });
  });
});
