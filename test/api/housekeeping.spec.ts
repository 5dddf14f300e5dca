import { randomUUID } from 'node:crypto';
import { describe, expect, it, jest } from '@jest/globals';
import { Leyline } from '@leyline/client';
import { AccessControl, Tasks, Worlds } from '@leyline/platform';
import { Database, deleteWorld, leaseRemains, StagedWorld } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { emptyWorld, ROWS_A_DELETE } from '../../libs/store/world-tables.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { idsOf, problem } from './answers.fixture.js';
import { Api, OPERATOR_KEY, type World } from './api.fixture.js';
import {
  campaign,
  copyOf,
  corrupt,
  dropping,
  expectSound,
  forkOf,
  Listener,
  retcon,
  undo,
} from './history.fixture.js';
import { servedTwice } from './serve.fixture.js';

const keyed = (key: string = randomUUID()) => ({ 'idempotency-key': key });

/** They hold nothing of any one world, or only the fact that it was deleted. Any other table must let go of its rows. */
const OF_NO_WORLD = [
  'answered_records',
  'command_partitions',
  'crash_canary',
  'data_files',
  'deleted_worlds',
  'epoch',
  'leyline_migrations',
  'outages',
  'relay_offsets',
  'ruleset_outages',
  'ruleset_uptime',
  'uptime',
];

describeWith(['postgres'], 'housekeeping', () => {
  const pair = servedTwice();
  const database = () => pair.one.app.nest.get(Database);
  const rows = (text: string, ...values: unknown[]) => database().rows<any>(text, values);
  const keyOf = async ({ id }: World) => (await rows('SELECT key FROM worlds WHERE id = $1', id))[0].key;
  const there = (world: World) => world.at(pair.other.api);

  describe('renaming a world', () => {
    it('shows at once on every instance, in lists, chronicles, forks and exports', async () => {
      const world = await campaign(pair.one.api, { name: 'Auran' });
      const [judge, { position }] = [await world.as('judge'), await there(world).get()];
      expect(await judge.patch('', { name: 'Zahar' })).toMatchObject({
        name: 'Zahar',
        position: position + 1,
      });

      expect((await there(world).get()).name).toBe('Zahar');
      expect((await there(judge).api.request('GET', '/v1/worlds')).body.items).toMatchObject([
        { name: 'Zahar' },
      ]);
      expect(await there(world).get('/history/chronicle')).toMatch(/^# .*Zahar/);
      for (const copy of [await forkOf(there(world)), await copyOf(there(world))]) {
        expect((await copy.get()).name).toBe('Zahar');
        await expectSound(copy);
      }
      expect((await (await forkOf(world, { name: 'Its own' })).get()).name).toBe('Its own');
    });

    it('is heard by listeners, whose sentences then use the name', async () => {
      const world = await campaign(pair.one.api, { name: 'Auran' });
      const listener = await Listener.open(there(await world.as('spectator')), '?sentences=true');
      await world.patch('', { name: 'Zahar' });
      await eventually(() =>
        expect(listener.events).toMatchObject([{ type: 'WorldRenamed', data: { name: 'Zahar' } }]),
      );
      expect(listener.events[0].sentence).toBe('The world was renamed Zahar.');
      await listener.close();
    });

    it('is final, is no obstacle to an undo or a retcon, and records no repeat', async () => {
      const world = await campaign(pair.one.api);
      const [first, second] = [await corrupt(world, 1), await corrupt(world, 2, 'balbus')];
      const headers = keyed();
      const renamed = await world.patch('', { name: 'One' }, headers);
      expect(await world.patch('', { name: 'One' })).toEqual(renamed);
      expect(await problem(undo(world, (await world.events()).at(-1)))).toBe('422 cannot-undo');
      expect((await undo(world, second)).status).toBe(200);
      await world.patch('', { name: 'Two' });
      await retcon(world, dropping(first));
      expect(await there(world).patch('', { name: 'One' }, headers)).toEqual(renamed);
      expect((await world.get()).name).toBe('Two');
      await expectSound(world);
    });

    it('takes place at the present time of a running clock', async () => {
      const world = await pair.one.api.createWorld();
      await world.send('SetClock', { rate: 1000 });
      await eventually(async () => (await world.get()).time > 0);
      const { time } = await world.get();
      await world.patch('', { name: 'Later' });
      const renamed = (await world.events()).at(-1);
      expect([renamed.type, renamed.time >= time]).toEqual(['WorldRenamed', true]);
      await expectSound(world);
    });

    it.each([{}, { name: '' }, { name: 'Fine', id: 'other' }])('is refused with %j', async (body) => {
      const world = await pair.one.api.createWorld();
      expect(await problem(world.request('PATCH', '', { body }))).toBe('400 invalid-request');
    });
  });

  describe('deleting a world', () => {
    /** For each table of the catalogue, how many rows it has of a world. */
    async function footprintOf(world: World): Promise<() => Promise<Record<string, number>>> {
      const key = await keyOf(world);
      const models = (await rows('SELECT id FROM read_models WHERE world = $1', key)).map(({ id }) => id);
      const owners: Record<string, string> = {
        'key integer': `key = ${key}`,
        'world integer': `world = ${key}`,
        'world text': `world = '${world.id}'`,
        'model integer': `model IN (${models.join()})`,
      };
      const tables = await rows(
        `SELECT table_name::text AS name, array_agg(column_name || ' ' || data_type) AS columns
         FROM information_schema.columns WHERE table_schema = current_schema() GROUP BY table_name`,
      );
      const counts = tables
        .filter(({ name }) => !OF_NO_WORLD.includes(name))
        .map(({ name, columns }) => {
          const owner = columns.map((column: string) => owners[column]).find(Boolean);
          if (!owner)
            throw new Error(`Whose rows does ${name} hold? Give it a world, or list it as of none.`);
          return `'${name}', (SELECT count(*) FROM ${name} WHERE ${owner})`;
        });
      return async () => (await rows(`SELECT json_build_object(${counts.join()}) AS counts`))[0].counts;
    }

    /** Gives a table a row of a world, whatever its columns are. */
    async function plant(table: string, key: number) {
      const blanks: Record<string, string> = {
        uuid: 'gen_random_uuid()',
        'timestamp with time zone': `'infinity'`,
        ARRAY: `'{}'`,
      };
      const columns = await rows(
        `SELECT column_name::text AS name, data_type::text AS type FROM information_schema.columns
         WHERE table_schema = current_schema() AND table_name = $1
           AND (column_name = 'world' OR is_nullable = 'NO' AND column_default IS NULL AND is_identity = 'NO')`,
        table,
      );
      const values = columns.map(({ name, type }) => (name === 'world' ? key : (blanks[type] ?? `'0'`)));
      await rows(
        `INSERT INTO ${table} (${columns.map(({ name }) => `"${name}"`).join()}) VALUES (${values.join()})`,
      );
    }

    const held = (counts: Record<string, number>) => Object.keys(counts).filter((table) => counts[table] > 0);

    it('leaves no row in any table of the catalogue, and takes none of another world', async () => {
      const world = await campaign(pair.one.api);
      await world.post('/tokens', { role: 'player', name: 'Ann' }, keyed());
      await world.send('AdvanceTime', { by: { months: 2 } });
      await retcon(world, dropping(await corrupt(world, 1)));
      const fork = await forkOf(world);
      await Promise.all([expectSound(world), expectSound(fork)]);
      const [footprint, forksFootprint] = [await footprintOf(world), await footprintOf(fork)];
      for (const [table, count] of Object.entries(await footprint()))
        if (count === 0) await plant(table, await keyOf(world));
      const [before, forks] = [await footprint(), await forksFootprint()];
      expect(held(before)).toEqual(Object.keys(before));
      const events = await fork.events();

      await world.delete();
      await eventually(async () => expect(held(await footprint())).toEqual([]), { timeoutMs: 10_000 });
      expect(held(await forksFootprint())).toEqual(expect.arrayContaining(held(forks)));
      expect(await fork.events()).toEqual(events);
      await retcon(fork, dropping((await fork.get('/history/commands?command=Reside')).items[0]));
      await expectSound(fork);
    });

    it('takes the operator and a confirmation', async () => {
      const world = await pair.one.api.createWorld();
      const asked = (by: World, query: string) => problem(by.request('DELETE', query));
      expect(await asked(world, '')).toBe('400 invalid-request');
      expect(await asked(world, '?confirm=another')).toBe('400 invalid-request');
      expect(await asked(await world.as('judge'), `?confirm=${world.id}`)).toBe('403 forbidden');
      await world.delete();
      expect(await asked(world, `?confirm=${world.id}`)).toBe('404 not-found');
      expect(idsOf((await pair.one.api.request('GET', '/v1/worlds?limit=1000')).body.items)).not.toContain(
        world.id,
      );
    });

    it('goes a few thousand rows at a time, and any instance finishes what a crash left', async () => {
      const [world, neighbour] = [await campaign(pair.one.api), await campaign(pair.one.api)];
      await Promise.all([expectSound(world), expectSound(neighbour)]);
      const [key, footprint, neighbours] = [
        await keyOf(world),
        await footprintOf(world),
        await footprintOf(neighbour),
      ];
      const many = `generate_series(100, ${100 + ROWS_A_DELETE * 2.5}) AS n`;
      await rows(
        `INSERT INTO events (world, position, time, version, recorded_at, command_id, checksum, schema_version, last, stream, type, actor, data)
         SELECT world, n, time, n, recorded_at, command_id, 0, 1, true, stream, type, actor, '{}' FROM events, ${many}
         WHERE world = $1 AND position = 2`,
        key,
      );
      for (const each of [key, await keyOf(neighbour)])
        await rows(`INSERT INTO timers (world, stream) SELECT $1, n FROM ${many}`, each);
      const [before, { timers }] = [await footprint(), await neighbours()];

      await database().transaction(async (sql) => {
        await deleteWorld(sql, world.id);
        expect(await leaseRemains(sql)).toBe(key);
      });
      const steps = emptyWorld(database(), key);
      let left = before.events;
      while (left === before.events && !(await steps.next()).done) left = (await footprint()).events;
      expect(left).toBe(before.events - ROWS_A_DELETE);
      await expectSound(await campaign(pair.other.api, { id: world.id }));

      await rows(`UPDATE worlds SET staged_at = now() - interval '1 minute' WHERE key = $1`, key);
      await eventually(async () => expect(held(await footprint())).toEqual([]));
      expect((await neighbours()).timers).toBe(timers);
    });

    it('ends its feeds, advance, clock, tokens and tickets on another instance, with no fault', async () => {
      const faults = [jest.spyOn(Logger.prototype, 'error'), jest.spyOn(Logger.prototype, 'warn')];
      const world = await campaign(pair.other.api);
      const player = await world.as('player');
      const feeds = [await Listener.open(world), await Listener.open(player)];
      const { ticket } = await world.post('/history/feed/tickets');
      await world.send('SetClock', { rate: 1 });
      const footprint = await footprintOf(world);
      // A point of corruption a month, for ever, is work enough.
      const advance = world.attempt('AdvanceTime', { by: { years: 9000 } });
      await eventually(async () => (await world.get('/clock')).advancing !== null);

      await world.at(pair.one.api).delete();
      await Promise.all(feeds.map(({ ended }) => ended));
      expect(await problem(advance)).toBe('404 not-found');
      expect(await problem(world.attempt('AdvanceTime', { by: { days: 1 } }))).toBe('404 not-found');
      expect(await problem(player.request('GET', ''))).toBe('401 unauthenticated');
      const stranger = new Api(world.api.url, null).world(world.id);
      expect(await problem(stranger.request('GET', `/history/feed?ticket=${ticket}`))).toBe(
        '401 unauthenticated',
      );
      await eventually(async () => expect(held(await footprint())).toEqual([]));
      for (const fault of faults) expect(fault.mock.calls).toEqual([]);
      jest.restoreAllMocks();
    });

    it('lets no read answer from what is left of it', async () => {
      const world = await campaign(pair.one.api);
      const { tokenId } = await world.as('player');
      const accessControl = pair.one.app.nest.get(AccessControl);
      const admit = accessControl.admit.bind(accessControl);
      jest
        .spyOn(accessControl, 'admit')
        .mockImplementationOnce((...asked) => admit(...asked).finally(() => world.delete()));
      // This route never looks at the head.
      const { body } = await world.request('GET', `/tokens/${tokenId}`);
      expect(body).toMatchObject({ status: 404, detail: 'The world has been deleted.' });
      jest.restoreAllMocks();
    });

    it('breaks off a download, which would otherwise look whole', async () => {
      const world = await campaign(pair.one.api);
      const tasks = pair.one.app.nest.get(Tasks);
      jest.spyOn(tasks, 'run').mockImplementationOnce(async (_task, _requester, _request, { write }) => {
        const part = { position: 5, bytes: Buffer.from('Some of it') };
        await write(part);
        await world.delete();
        return part as never;
      });
      await expect(world.request('GET', '/history/chronicle')).rejects.toThrow();
      jest.restoreAllMocks();
    });

    it('lets no fork be made of what is left of it', async () => {
      const world = await campaign(pair.one.api);
      const { publish } = StagedWorld.prototype;
      jest.spyOn(StagedWorld.prototype, 'publish').mockImplementationOnce(async function (
        this: StagedWorld,
        ...asked
      ) {
        await world.delete();
        return publish.apply(this, asked);
      });
      expect(await problem(world.request('POST', '/forks', { body: { id: 'orphan' } }))).toBe(
        '404 not-found',
      );
      expect(await pair.one.app.nest.get(Worlds).find('orphan')).toBeUndefined();
      jest.restoreAllMocks();
    });
  });

  describe('a later world of the same id', () => {
    it('is never taken for the old one', async () => {
      const id = 'phoenix';
      const [creating, issuing, sending, deleting] = [keyed(), keyed(), keyed(), keyed()];
      const create = (ruleset: string) =>
        pair.one.api.request('POST', '/v1/worlds', { body: { id, ruleset }, headers: creating });
      await create('eldritch');
      const world = pair.other.api.world(id);
      const judge = await world.as('judge');
      const token = await world.post('/tokens', { role: 'player', name: 'Ann' }, issuing);
      const advanced = await world.send('AdvanceTime', { by: { days: 1 } }, sending);
      await world.read('/characters');
      const { ticket } = await world.post('/history/feed/tickets');
      const fork = await forkOf(world);
      await world.at(pair.one.api).delete(deleting);

      const { status, body: later } = await create('empress');
      expect([status, later.incarnation > 0]).toEqual([201, true]);
      await world.delete(deleting);
      expect(await world.get()).toEqual(later);
      expect(await problem(judge.request('GET', ''))).toBe('401 unauthenticated');
      expect((await world.post('/tokens', { role: 'player', name: 'Ann' }, issuing)).id).not.toBe(token.id);
      const again = await world.send('AdvanceTime', { by: { days: 1 } }, sending);
      expect([again.position, again.commandId === advanced.commandId]).toEqual([advanced.position, false]);
      await expectSound(world);

      const feed = (query: string, headers = {}) =>
        problem(world.request('GET', `/history/feed${query}`, { headers }));
      expect(await feed(`?ticket=${ticket}`)).toBe('401 unauthenticated');
      expect(await feed(`?bookmark=${advanced.position}/${advanced.commandId}`)).toBe('409 history-lost');
      expect(await feed('', { 'last-event-id': '1' })).toBe('409 history-lost');
      const listener = await Listener.open(world, '', { 'last-event-id': `1/${later.incarnation}` });
      await eventually(() => expect(listener.text).toContain(`id: 2/${later.incarnation}\ndata:`));
      await listener.close();

      const parentOf = async (child: World) => (await child.events()).at(-1).data;
      expect(await parentOf(fork)).not.toHaveProperty('parentIncarnation');
      expect(await parentOf(await forkOf(world))).toMatchObject({
        parent: id,
        parentIncarnation: later.incarnation,
      });
    });

    it('can be read by a client that saw further into the old one', async () => {
      const old = await campaign(pair.one.api);
      const world = new Leyline({ url: old.api.url, token: OPERATOR_KEY }).world(old.id);
      await world.rename('Doomed');
      await old.delete();
      await pair.one.api.createWorld({ id: old.id });
      await world.describe();
      expect(await world.list('characters').all()).toEqual([]);
    });

    it('has epochs past all of the old one’s, however it is made', async () => {
      const [source, world] = [await campaign(pair.one.api), await pair.one.api.createWorld()];
      const body = await source.get('/history/export');
      const makers = [
        () => pair.one.api.request('POST', `/v1/imports?id=${world.id}&keepSeed=true`, { body }),
        () => source.post('/forks', { id: world.id }),
        () => pair.one.api.createWorld({ id: world.id }),
      ];
      for (const make of makers) {
        await world.delete();
        await make();
        const [{ least, former }] = await rows(
          `SELECT min(epoch) AS least, (SELECT max(epoch) FROM deleted_worlds WHERE id = $2) AS former FROM seeds WHERE world = $1`,
          await keyOf(world),
          world.id,
        );
        const { incarnation } = await world.get();
        expect([least >= incarnation, incarnation > former]).toEqual([true, true]);
      }
    });
  });
});
