import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { Rulesets } from '@leyline/platform';
import { Database, noteUptime } from '@leyline/store';
import { routeTable } from '../../apps/gateway/route-table.js';
import { RESERVED_FILTERS, RESERVED_PATHS } from '../../libs/kernel/checks/aggregate-faults.js';
import { eventually, startQuickPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { RealTime } from '../services/real-time.js';
import { finished, idsOf, problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { serve, withRulesets, type Served } from './serve.fixture.js';

const FAILED = '500 rule-failed';
const JOB = '00000000-0000-4000-8000-000000000001';

it('keeps each word of a world’s own routes from being a collection’s path', () => {
  const words = routeTable().flatMap(
    ({ route }) => /:world\/(?:history\/)?([a-z-]+)/.exec(route.path)?.[1] ?? [],
  );
  expect(words.length).toBeGreaterThan(20);
  expect(RESERVED_PATHS).toEqual(expect.arrayContaining(words));
});

describeWith(['postgres'], 'a studio’s ruleset', () => {
  let postgres: Postgres;
  let served: Served;

  async function restart(rulesets: Rulesets) {
    await served?.stop();
    served = await serve({ DATABASE_URL: postgres.url, LEYLINE_LOG_LEVEL: 'silent' }, rulesets);
  }
  beforeAll(async () => {
    postgres = await startQuickPostgres();
    await restart(await withRulesets('unruly'));
  });
  afterEach(async () => expect((await served.api.request('GET', '/health/ready')).status).toBe(200));
  afterAll(async () => {
    await served.stop();
    await postgres.stop();
  });

  async function impsWorld(): Promise<World> {
    const world = await served.api.createWorld({ ruleset: 'unruly' });
    for (const id of ['imp', 'other']) await world.send('Summon', { id });
    return world;
  }
  const prank = (prank: string, more?: object) => ({ character: 'imp', prank, ...more });
  const byOther = { character: 'other', prank: 'harmless' };

  it.each([
    'decide',
    'throw-text',
    'async',
    'no-result',
    'bad-event',
    'bad-id',
    'decide-in-place',
    'lose-a-die',
    'evolve',
    'evolve-in-place',
    'keep-a-set',
    'facet',
    'due',
  ])('fails a command alone, and keeps nothing of it: %s', async (name) => {
    const world = await impsWorld();
    const [before, failed, after] = await Promise.all(
      [byOther, prank(name, name === 'due' ? { wakesAt: 1.5 } : {}), byOther].map((body) =>
        world.attempt('Prank', body),
      ),
    );
    expect([before.status, await problem(failed), after.status]).toEqual([200, FAILED, 200]);
    expect(failed.body.detail).toContain('the unruly ruleset');
    expect(failed.text).not.toContain('secret');

    await world.send('Prank', prank('harmless'));
    expect((await world.read('/characters')).items).toMatchObject([
      { pranks: ['harmless'] },
      { pranks: ['harmless', 'harmless'] },
    ]);
    expect((await world.get('/history/verify')).problems).toEqual([]);
  });

  it('gives a rule that catches everything the same world as any other', async () => {
    const world = await impsWorld();
    const { id } = await world.post('/forks', { id: `${world.id}-cold` });
    expect((await served.api.world(id).send('Prank', prank('catch-all'))).result).toEqual({ id: 'other' });
  });

  it('fails the advance that reaches a timer which throws, and its preview and forecast', async () => {
    const world = await impsWorld();
    const { position } = await world.send('Prank', prank('timer', { wakesAt: 100 }));
    const forecast = { by: 200, runs: 1, watch: ['characters/imp/id'] };
    expect([
      await problem(finished(world, 'AdvanceTime', { by: 200 })),
      await problem(world.request('POST', '/previews/AdvanceTime', { body: { by: 200 } })),
      await problem(world.request('POST', '/forecasts', { body: forecast })),
    ]).toEqual([FAILED, FAILED, FAILED]);
    expect(await world.get()).toMatchObject({ position, time: 0 });

    await world.send('Prank', prank('harmless', { wakesAt: 100 }));
    expect((await finished(world, 'AdvanceTime', { by: 200 })).body.events[0].type).toBe('Woke');
  });

  it('holds a running clock just before a timer that throws, and takes commands there', async () => {
    const world = await impsWorld();
    await world.send('Prank', prank('timer', { wakesAt: 100 }));
    await world.send('SetClock', { rate: 10_000 });
    await eventually(async () => expect((await world.send('Prank', byOther)).time).toBe(99));

    await world.send('Prank', prank('harmless', { wakesAt: 100 }));
    await world.send('SetClock', { paused: true });
    expect((await world.events()).filter(({ type }) => type === 'Woke')).toMatchObject([{ time: 100 }]);
  });

  it('fails only the reads of a view that throws', async () => {
    const world = await impsWorld();
    const { commandId, position } = await world.send('Prank', prank('view'));
    expect(await world.read('/characters/other')).toMatchObject({ pranks: [] });
    for (const path of ['/characters/imp', `/history/characters/imp?atPosition=${position}`])
      expect(await problem(world.request('GET', path))).toBe(FAILED);

    const player = await world.as('player', 'imp');
    await world.send('UndoCommand', { commandId, reason: 'It broke the sheet' });
    expect((await player.events()).at(-1)).toMatchObject({ type: 'StateRestored' });
    expect(idsOf((await world.read('/characters')).items)).toEqual(['imp', 'other']);
  });

  it('tells the rest of a chronicle around a sentence that throws', async () => {
    const world = await impsWorld();
    for (const body of [prank('sentence'), byOther]) await world.send('Prank', body);
    expect(await world.get('/history/chronicle')).toMatch(
      /imp: Pranked, which the ruleset failed to put into words.*other played a prank/s,
    );
  });

  it('has no roster without a CreateCharacter, and says so', async () => {
    const world = await impsWorld();
    const upload = { body: 'name\nAda', headers: { 'content-type': 'text/csv' } };
    expect(await problem(world.request('GET', '/roster'))).toBe('404 not-found');
    expect(await problem(world.request('POST', '/roster', upload))).toBe('404 not-found');
  });

  it('may not call a filter what every list takes', async () => {
    const { errors } = (await (await impsWorld()).request('GET', '/characters?nonsense=1')).body;
    expect(/takes (.*)/.exec(errors[0].message)![1].split(', ').sort()).toEqual(RESERVED_FILTERS);
  });

  describe('that is missing', () => {
    let id: string;
    let stored: unknown;
    const world = () => served.api.world(id);
    const rows = (statement: string) => served.app.nest.get(Database).rows<any>(statement, [id]);

    /** Every row that is the world's, of every table, but for when the timekeeper will look at it again. */
    async function storedRows() {
      const tables = await rows(
        `SELECT table_name AS name FROM information_schema.columns
         WHERE table_schema = current_schema() AND column_name = 'world' AND data_type = 'integer' AND $1 <> '' ORDER BY 1`,
      );
      const ofWorld = ({ name }: { name: string }) =>
        rows(
          `SELECT (to_jsonb(each) - '{alarm, alarm_at, alarm_revision}'::text[])::text FROM ${name} AS each WHERE world = (SELECT key FROM worlds WHERE id = $1) ORDER BY 1`,
        );
      return Promise.all(tables.map(ofWorld));
    }

    beforeAll(async () => {
      const playing = await impsWorld();
      ({ id } = playing);
      await playing.send('AmendRules', { options: { judgeOnly: ['Prank'] }, reason: 'Enough' });
      await playing.send('Prank', prank('harmless', { wakesAt: 2 }));
      await playing.send('SetClock', { rate: 0.5, catchUp: 5 });
      await noteUptime(served.app.nest.get(Database), ['unruly']);
      await restart(new Rulesets());
      // As a crash would leave it: a job to take up.
      await rows(
        `INSERT INTO background_jobs (id, world, due_at, kind, caller, body)
         SELECT '${JOB}', key, now(), 'forecast', '{"id": "operator", "role": "operator", "characters": []}',
           '{"by": 1, "runs": 1, "watch": ["characters/imp/id"]}' FROM worlds WHERE id = $1`,
      );
      stored = await storedRows();
    });

    it('has each route of its worlds say so', async () => {
      const routes = routeTable().filter(({ route }) => route.path.includes(':world'));
      const playing = routes.filter(
        ({ route }) => route.method !== 'DELETE' || !route.path.endsWith(':world'),
      );
      for (const { route } of playing) {
        const path = route.path.replace(':world', id).replace(/:\w+/g, 'imp');
        const answer = await served.api.request(route.method, path);
        expect([path, await problem(answer)]).toEqual([path, '503 ruleset-missing']);
        expect(answer.body.detail).toMatch(/"unruly".*LEYLINE_RULESETS/);
      }
    });

    it('leaves them listed and counted, and their ids taken', async () => {
      const { api } = served;
      const { items } = (await api.request('GET', '/v1/worlds')).body;
      expect(items.find((each: any) => each.id === id)).toMatchObject({
        rulesetMissing: true,
        options: { judgeOnly: ['Prank'] },
      });
      expect((await api.request('GET', '/metrics')).text).toContain(
        `leyline_unavailable_worlds ${items.length}`,
      );
      expect((await api.request('GET', '/v1/read-models')).status).toBe(200);
      const namesake = { body: { id, ruleset: 'eldritch' } };
      expect(await problem(api.request('POST', '/v1/worlds', namesake))).toBe('409 already-exists');
      const fork = (await api.createWorld()).request('POST', '/forks', { body: { id } });
      expect(await problem(fork)).toBe('409 already-exists');
    });

    it('lets the operator delete one', async () => {
      const { api } = served;
      const { items } = (await api.request('GET', '/v1/worlds')).body;
      const doomed = items.find((each: any) => each.rulesetMissing && each.id !== id).id;
      expect((await api.request('DELETE', `/v1/worlds/${doomed}?confirm=${doomed}`)).status).toBe(204);
    });

    it('holds up no other world, and nothing touches its own', async () => {
      const other = await served.api.createWorld({ ruleset: 'battle-magic' });
      await other.send('CreateCharacter', { name: 'Ann', level: 3 });
      await other.send('SetClock', { rate: 1, tick: 1 });
      // By then each loop has been round more than once.
      await eventually(async () =>
        expect((await other.events()).filter(({ type }) => type === 'TimeAdvanced').length).toBeGreaterThan(
          1,
        ),
      );
      expect(await other.read('/characters/ann')).toMatchObject({ level: 3 });
      expect(await storedRows()).toEqual(stored);
    });

    it('plays on when it is back, with its clock’s catchUp for the time between', async () => {
      // A day passes, in which the server is up.
      await new RealTime(served.app.nest.get(Database)).pass(86_400);
      await restart(await withRulesets('unruly'));
      await eventually(async () =>
        expect((await world().events()).map(({ type }) => type)).toContain('Woke'),
      );
      await eventually(async () =>
        expect(await world().get(`/jobs/${JOB}`)).toMatchObject({ state: 'done' }),
      );
      expect((await world().send('Prank', prank('again'))).time).toBeLessThan(30);
      expect(await world().read('/characters/imp')).toMatchObject({ pranks: ['harmless', 'again'] });
    });
  });
});
