import { afterAll, afterEach, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { range } from '@leyline/kernel';
import { Tasks, Worlds, type Rulesets } from '@leyline/platform';
import { Database, openPostgres } from '@leyline/store';
import { PEASANT } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { eventually, startQuickPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { finished, problem } from './answers.fixture.js';
import type { Answer, World } from './api.fixture.js';
import { barrowWorld, corrupt } from './barrow.fixture.js';
import { serve, withRulesets, type Served } from './serve.fixture.js';

describeWith(['postgres'], 'an operator’s Leyline', () => {
  let postgres: Postgres;
  const running = new Set<Served>();

  beforeAll(async () => void (postgres = await startQuickPostgres()));
  afterEach(async () => {
    await Promise.all([...running].map(stop));
  });
  afterAll(() => postgres.stop());

  /** On a new database, unless `env` names one. */
  async function start(env: Record<string, string> = {}, rulesets?: Rulesets) {
    const DATABASE_URL = env.DATABASE_URL ?? (await postgres.createDatabase());
    const served = await serve({ LEYLINE_LOG_LEVEL: 'silent', ...env, DATABASE_URL }, rulesets);
    running.add(served);
    const { api, app } = served;
    return {
      api,
      served,
      DATABASE_URL,
      database: app.nest.get(Database),
      logOf: async ({ id }: World) => (await app.nest.get(Worlds).get(id)).log,
      metrics: async () => (await api.request('GET', '/metrics')).text.split('\n'),
    };
  }

  function stop(served: Served): Promise<void> {
    running.delete(served);
    return served.stop();
  }

  /** Sends a command, and holds up its commit and so the world's writer while `meanwhile` runs. */
  async function whileHeldUp<T>(
    { database, logOf }: Awaited<ReturnType<typeof start>>,
    world: World,
    meanwhile: () => Promise<T>,
  ): Promise<T> {
    const log = await logOf(world);
    const { first, result } = await database.transaction(async (sql) => {
      await log.within(sql).lock();
      const first = world.send('AdjustCorruption', corrupt('peasant'));
      await eventually(
        async () => (await database.rows('SELECT FROM pg_locks WHERE NOT granted')).length > 0,
      );
      return { first, result: await meanwhile() };
    });
    await first;
    return result;
  }

  describe('limits', () => {
    it('hold each token to its own rate, and the operator to none', async () => {
      const { api } = await start({ LEYLINE_RATE_LIMIT: '3' });
      const world = await api.createWorld();
      const [flooder, other] = [await world.as('spectator'), await world.as('spectator')];
      const burst = (who: World) => Promise.all(range(1, 20).map(() => who.request('GET', '')));

      const [flood, operators, quiet] = await Promise.all([
        burst(flooder),
        burst(world),
        other.request('GET', ''),
      ]);
      const refused = flood.filter(({ status }) => status !== 200);
      expect(refused.length).toBeLessThanOrEqual(17);
      expect(await problem(refused[0])).toBe('429 too-many-requests');
      expect([...operators, quiet].filter(({ status }) => status !== 200)).toEqual([]);
      await eventually(() => flooder.get());
    });

    it('turn a flood away at a full queue, and give another player the next turn', async () => {
      const leyline = await start({ LEYLINE_QUEUE_DEPTH: '10' });
      const world = await barrowWorld(leyline.api);
      const [flooder, other] = [await world.as('player', 'ra-ramses'), await world.as('player', 'peasant')];
      const elsewhere = await leyline.api.createWorld();

      /** The one that finds the queue full is answered at once, which shows that the others are waiting. */
      async function overfill(who: World, character: string): Promise<Promise<Answer>[]> {
        const sent = range(0, 10).map(() => who.attempt('Reside', { character, place: 'barrow' }));
        expect(await problem(Promise.race(sent))).toBe('429 too-many-requests');
        return sent;
      }
      const sent = await whileHeldUp(leyline, world, async () => {
        await elsewhere.send('AdvanceTime', { by: 1 });
        return [...(await overfill(flooder, 'ra-ramses')), ...(await overfill(other, 'peasant'))];
      });

      const accepted = (await Promise.all(sent))
        .filter(({ status }) => status === 200)
        .map(({ body }) => body);
      const turns = accepted.sort((a, b) => a.position - b.position).map(({ events }) => events[0].actor);
      expect(turns).toEqual(range(1, 10).flatMap(() => [flooder.tokenId, other.tokenId]));
      expect(await leyline.metrics()).toContain(
        'leyline_commands_total{command="Reside",outcome="too-many-requests"} 2',
      );
    });
  });

  describe('health', () => {
    it('is not ready while a writer has work and makes no progress', async () => {
      const leyline = await start({ LEYLINE_STALL_SECONDS: '1' });
      const { api } = leyline;
      await whileHeldUp(leyline, await barrowWorld(api), async () => {
        await eventually(async () => {
          const answer = await api.request('GET', '/health/ready');
          expect(await problem(answer)).toBe('503 unavailable');
          expect(answer.body.detail).toContain('writer has work, and no progress');
        });
        expect((await api.request('GET', '/health/live')).status).toBe(200);
      });
      await eventually(async () => (await api.request('GET', '/health/ready')).status === 200);
    });

    async function admit(url: string, allowed: boolean): Promise<void> {
      const name = new URL(url).pathname.slice(1);
      const admin = await openPostgres(postgres.url);
      await admin.rows(`ALTER DATABASE ${name} ALLOW_CONNECTIONS ${allowed}`);
      const cut = 'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1';
      if (!allowed) await admin.rows(cut, [name]);
      await admin.close();
    }

    const OUTAGES = [
      { what: 'is down', begin: () => postgres.crash(), end: () => postgres.restart() },
      {
        what: 'lets no one in',
        begin: (url: string) => admit(url, false),
        end: (url: string) => admit(url, true),
      },
    ];

    it.each(OUTAGES)('answers 503 while the database $what, and then goes on', async ({ begin, end }) => {
      const { api, metrics, DATABASE_URL } = await start();
      const world = await barrowWorld(api);
      const judge = await world.as('judge');
      const KEY = { 'idempotency-key': 'through the outage' };

      await begin(DATABASE_URL);
      const answers = await Promise.all([
        api.request('GET', '/health/ready'),
        api.request('GET', '/v1/worlds'),
        api.request('POST', '/v1/worlds', { body: { id: 'new', ruleset: 'eldritch' } }),
        ...['', '/characters', '/tokens', '/history/events'].map((path) => world.request('GET', path)),
        judge.request('GET', ''),
        world.attempt('AdjustCorruption', corrupt('peasant'), KEY),
      ]);
      const measured = await metrics();
      await end(DATABASE_URL);

      expect(await Promise.all(answers.map(problem))).toEqual(answers.map(() => '503 unavailable'));
      expect(measured).toContain('leyline_commands_total{command="CreatePlace",outcome="accepted"} 1');
      await world.send('AdjustCorruption', corrupt('peasant'), KEY);
      expect(await world.read('/characters/peasant')).toMatchObject({ corruption: 1 });
    });

    it('lets a command that hits a fault fail alone, and keeps the cause to itself', async () => {
      const leyline = await start();
      const world = await barrowWorld(leyline.api);
      await leyline.database.rows(
        `ALTER TABLE events ADD CONSTRAINT jinx CHECK (data::text NOT LIKE '%Jinx%')`,
      );
      const reasons = ['One', 'Jinx', 'Three'];
      const answers = await Promise.all(
        reasons.map((reason) => world.attempt('AdjustCorruption', { ...corrupt('peasant'), reason })),
      );
      expect(answers.map(({ status }) => status)).toEqual([200, 500, 200]);
      expect(answers[1].text).not.toMatch(/jinx/i);
      expect(await leyline.metrics()).toContain(
        'leyline_commands_total{command="AdjustCorruption",outcome="error"} 1',
      );
      expect(await world.read('/characters/peasant')).toMatchObject({ corruption: 2 });
    });

    it('is measured for Prometheus, with no label that a caller chose', async () => {
      const { api, metrics } = await start();
      const world = await api.createWorld();
      await world.send('CreateCharacter', PEASANT);
      await world.attempt('PurifyStigma', { character: 'peasant' });
      await world.attempt('MadeUp');
      await world.read('/characters');
      expect((await api.request('GET', '/metrics')).headers.get('content-type')).toMatch(/^text\/plain/);
      expect(await metrics()).toEqual(
        expect.arrayContaining([
          'leyline_commands_total{command="CreateCharacter",outcome="accepted"} 1',
          'leyline_commands_total{command="PurifyStigma",outcome="not-a-ceremonialist"} 1',
          'leyline_commands_total{command="unknown",outcome="not-found"} 1',
          'leyline_command_duration_seconds_count 3',
          'leyline_batch_size_sum 1',
          'leyline_projection_lag_events 0',
          'leyline_parked_worlds 0',
        ]),
      );
    });
  });

  describe('read models', () => {
    it('are rebuilt while commands go on, and never read partial or older', async () => {
      const { api, database } = await start();
      const world = await barrowWorld(api);
      await finished(world, 'AdvanceTime', { by: { years: 400 } });
      let { position } = await world.get();
      await world.read('/characters');
      await database.rows(`DELETE FROM views WHERE id = 'barrow'`);

      expect((await world.request('POST', '/read-model/rebuild')).status).toBe(202);
      let added = 0;
      do {
        await world.send('AdjustCorruption', corrupt('peasant'));
        added++;
        const { headers, body } = await world.request('GET', '/characters');
        expect(body.items).toMatchObject([{ id: 'peasant' }, { id: 'ra-ramses', corruption: 4800 }]);
        expect(Number(headers.get('leyline-position'))).toBeGreaterThanOrEqual(position);
        position = Number(headers.get('leyline-position'));
      } while ((await world.get('/read-model')).rebuild !== null);

      expect(await world.read('/characters/peasant')).toMatchObject({ corruption: added });
      expect(await world.read('/places/barrow')).toMatchObject({ name: 'Barrow' });
      await eventually(async () => (await database.rows('SELECT DISTINCT model FROM views')).length === 1);
    });

    it('park a world that cannot be projected, alone and in plain view, until it is retried', async () => {
      const { api, database, metrics } = await start();
      const [world, other] = [await barrowWorld(api), await barrowWorld(api)];
      await world.read('/characters');
      const before = await world.get();
      await database.rows(`ALTER TABLE views ADD CONSTRAINT jinx CHECK (id <> 'jinx')`);
      const { position: head } = await world.send('CreateCharacter', { ...PEASANT, id: 'jinx' });

      const list = async (query: string) => (await api.request('GET', `/v1/read-models?${query}`)).body.items;
      const parked = {
        world: world.id,
        head,
        position: before.position,
        parked: expect.stringContaining('jinx'),
      };
      await eventually(async () => expect(await list('parked=true')).toMatchObject([parked]));
      await other.send('AdjustCorruption', corrupt('peasant'));
      expect(await other.read('/characters/peasant')).toMatchObject({ corruption: 1 });
      expect(await list('parked=false')).toMatchObject([{ world: other.id, parked: null }]);
      expect((await world.get('/characters')).items).toHaveLength(2);
      expect((await api.request('GET', '/health/ready')).status).toBe(200);
      expect(await metrics()).toEqual(
        expect.arrayContaining([
          'leyline_parked_worlds 1',
          `leyline_projection_lag_events ${head - before.position}`,
        ]),
      );

      await database.rows('ALTER TABLE views DROP CONSTRAINT jinx');
      expect((await world.request('POST', '/read-model/retry')).status).toBe(202);
      expect(await world.read('/characters/jinx')).toMatchObject({ id: 'jinx' });
      expect(await list('parked=true')).toEqual([]);
    });

    it('catch up as long work when they are far behind, and are parked at a fault there too', async () => {
      const { api, served, database } = await start();
      const world = await barrowWorld(api);
      const run = jest.spyOn(served.app.nest.get(Tasks), 'run');
      const rows = range(1, 5100).map((number) => `Hand ${number},none,0,neutral`);
      const { position } = await world.post('/roster', ['name,kind,level,alignment', ...rows].join('\n'));
      await eventually(async () => (await world.get('/read-model')).position === position);
      expect(run.mock.calls.map(([{ name }]) => name)).toContain('projection');
      expect(await world.get('/history/verify')).toMatchObject({ ok: true });

      await database.rows(`UPDATE events SET type = 'Unknown' WHERE position = 3`);
      await world.post('/read-model/rebuild');
      await eventually(async () => (await world.get('/read-model')).rebuild.parked !== null);
    }, 240_000);

    it('are made again, with timers and snapshots, by a version whose state has another shape', async () => {
      const old = await start();
      const world = await barrowWorld(old.api);
      await finished(world, 'AdvanceTime', { by: { years: 10 } });
      const before = await world.read('/characters');
      const [{ snapshotVersion }] = await (await old.logOf(world)).load(['character/ra-ramses']);
      expect(snapshotVersion).toBeGreaterThan(0);
      await old.database.rows(`UPDATE stream_snapshots SET state = '{}'`);
      await old.database.rows(`UPDATE views SET state = '{}'`);
      await old.database.rows('UPDATE timers SET due = NULL');
      await stop(old.served);

      const { api } = await start({ DATABASE_URL: old.DATABASE_URL }, await withRulesets('newer-eldritch'));
      const upgraded = api.world(world.id);
      expect(await upgraded.read('/characters')).toEqual(before);
      await upgraded.send('AdvanceTime', { by: { years: 1 } });
      expect(await upgraded.read('/characters/ra-ramses')).toMatchObject({ corruption: 132 });
    });
  });

  describe('a start', () => {
    it('on a port in use names PORT', async () => {
      const { api, DATABASE_URL } = await start();
      await expect(start({ DATABASE_URL, PORT: new URL(api.url).port })).rejects.toThrow(
        /^PORT \d+ is in use/,
      );
    });

    it('on a database that does not exist names DATABASE_URL', async () => {
      await expect(start({ DATABASE_URL: `${postgres.url}_missing` })).rejects.toThrow(
        /^DATABASE_URL.*not exist/,
      );
    });

    it('on a database that a newer Leyline has migrated says so', async () => {
      const { database, DATABASE_URL } = await start();
      await database.rows(
        `INSERT INTO leyline_migrations (timestamp, name) VALUES (9999999999999, 'Future')`,
      );
      await expect(start({ DATABASE_URL })).rejects.toThrow(/^A newer Leyline has migrated/);
    });
  });
});
