import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { readConfig, startApp, type RunningApp } from '@leyline/platform';
import { ProjectorModule } from '@leyline/read-models';
import { RULESETS } from '@leyline/rulesets';
import { Database, openPostgres } from '@leyline/store';
import pg from 'pg';
import { startGateway } from '../../apps/gateway/gateway.js';
import { QUERY } from '../../apps/query/app.js';
import { Api, OPERATOR_KEY, type World } from '../api/api.fixture.js';
import { campaign, expectSound } from '../api/history.fixture.js';
import { serve, withRulesets } from '../api/serve.fixture.js';
import { query } from '../faults/hold.fixture.js';
import { claimPort, eventually, startPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { runSql, storedBy } from './stored.fixture.js';

const QUIET = { PORT: '0', LEYLINE_LOG_LEVEL: 'error', LEYLINE_OPERATOR_KEY: OPERATOR_KEY };
const TIMEOUT_MS = 240_000;

const worlds: any[] = JSON.parse(storedBy('0.1.0', 'worlds.json').toString());

/** Each sort of a collection, and each filter with values that some meet. */
function searchesOf({ facets }: { facets: readonly any[] }, ids: readonly string[]): string[] {
  const valuesFor = (takes: any): unknown[] =>
    takes === 'integer'
      ? [1, 3]
      : takes === 'boolean'
        ? [true, false]
        : Array.isArray(takes)
          ? [takes[0], takes.slice(1, 4)]
          : ids;
  return [
    '',
    'sort=-id',
    `id=${ids.join()}`,
    ...facets.flatMap(({ name, sortable, filters = [] }) => [
      ...(sortable ? [`sort=${name}`, `sort=-${name}`] : []),
      ...filters.flatMap((filter: any) => valuesFor(filter.takes).map((value) => `${filter.name}=${value}`)),
    ]),
  ].filter((search) => !search.endsWith('='));
}

/** The first two pages. */
async function pagesOf(world: World, path: string): Promise<unknown[]> {
  const { status, body } = await world.request('GET', path);
  if (!body.next) return [status, body];
  return [body, await world.get(`${path}&after=${body.next}`)];
}

/** Writes and reads back, until it is told to stop. Any answer but the right one fails it. */
function play(world: World, character: string): () => Promise<number> {
  let [turns, isOver] = [0, false];
  const playing = (async () => {
    for (; !isOver; turns++) {
      const name = `Turn ${turns} of ${character}`;
      const key = { 'idempotency-key': randomUUID() };
      const { position } = await world.send('UpdateCharacter', { character, name, reason: 'Load' }, key);
      expect(await world.get(`/characters/${character}?minPosition=${position}`)).toMatchObject({ name });
      const { items } = await world.get(`/characters?sort=-name&minPosition=${position}`);
      expect(items.map((each: any) => each.name)).toContain(name);
    }
  })();
  playing.catch(() => undefined);
  return async () => {
    const seen = turns;
    await Promise.race([playing, eventually(() => turns > seen + 1)]);
    isOver = true;
    return playing.then(() => turns);
  };
}

const playOldWorlds = (api: Api) =>
  worlds.map(({ id, characters }) => play(api.world(id), characters.find((each: any) => !each.retired).id));

describeWith(['postgres'], 'an upgrade', () => {
  let postgres: Postgres;
  const running = new Set<Pick<RunningApp, 'stop'>>();

  async function kept<App extends Pick<RunningApp, 'stop'>>(starting: Promise<App>): Promise<App> {
    running.add(await starting);
    return starting;
  }

  async function stop(app: Pick<RunningApp, 'stop'>): Promise<void> {
    running.delete(app);
    await app.stop();
  }

  async function ofFirstRelease(): Promise<string> {
    const url = await postgres.createDatabase();
    runSql(postgres, url, storedBy('0.1.0', 'database.sql'));
    return url;
  }

  const rebuilt = (database: Database) =>
    eventually(async () => {
      const live = await database.rows<any>(
        `SELECT state_version, settings ->> 'ruleset' AS ruleset FROM read_models JOIN worlds ON key = world WHERE stage = 'live'`,
      );
      return live.every((each) => each.state_version >= RULESETS.get(each.ruleset)!.stateVersion);
    });

  beforeAll(async () => void (postgres = await startPostgres({ settings: { fsync: 'off' } })));
  afterEach(() => Promise.all([...running].map(stop)));
  afterAll(() => postgres.stop());

  it(
    'from 0.1.0 gives each reader the same answers before its read models are rebuilt as after',
    async () => {
      const config = readConfig({ ...QUIET, DATABASE_URL: await ofFirstRelease() });
      const reader = await kept(startApp(QUERY, config));
      const database = reader.nest.get(Database);
      const answers = async (role: string) => {
        const all: Record<string, unknown> = {};
        for (const { id, token, characters } of worlds) {
          await database.rows('UPDATE tokens SET role = $2, characters = $3 WHERE world = $1', [
            id,
            role,
            [characters[0].id],
          ]);
          const world = new Api(reader.url, token).world(id);
          for (const { collection } of RULESETS.get(id)!.readables) {
            const { items } = await new Api(reader.url).world(id).get(`/${collection.path}?limit=2`);
            const names = items.flatMap((each: any) => [each.id, encodeURIComponent(each.name ?? 'nobody')]);
            const searches = searchesOf(
              collection,
              items.map((each: any) => each.id),
            );
            for (const path of [
              ...names.map((name: string) => `/${name}`),
              ...searches.map((search) => `?limit=3&${search}`),
            ])
              all[`${id}/${collection.path}${path}`] = await pagesOf(world, `/${collection.path}${path}`);
          }
        }
        return all;
      };

      const before = [await answers('judge'), await answers('player')];
      expect(Object.keys(before[0]).length).toBeGreaterThan(100);
      expect(JSON.stringify(before)).not.toMatch(/"status":(400|5\d\d)/);
      await kept(startApp({ name: 'projector', modules: [ProjectorModule] }, config));
      await rebuilt(database);
      expect([await answers('judge'), await answers('player')]).toEqual(before);
    },
    TIMEOUT_MS,
  );

  it(
    'from 0.1.0 on one process answers rightly under load, however long the rebuild takes',
    async () => {
      const DATABASE_URL = await ofFirstRelease();
      const hold = `CREATE FUNCTION held() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER held BEFORE UPDATE ON read_models FOR EACH ROW EXECUTE FUNCTION held()`;
      runSql(postgres, DATABASE_URL, hold);
      const { api, app } = await kept(serve({ DATABASE_URL }));
      await Promise.all(playOldWorlds(api).map((end) => end()));
      expect(await api.world('eldritch').get('/read-model')).toMatchObject({ rebuild: { position: 0 } });

      const ends = playOldWorlds(api);
      await app.nest.get(Database).rows('DROP TRIGGER held ON read_models');
      await rebuilt(app.nest.get(Database));
      await Promise.all(ends.map((end) => end()));
      for (const { id } of worlds) await expectSound(api.world(id));
    },
    TIMEOUT_MS,
  );

  it('holds up no write while it builds an index of a large log, and mends one that was cut short', async () => {
    const url = await ofFirstRelease();
    const append = (first: number, count: number) =>
      `INSERT INTO events SELECT n, 0, n, now(), gen_random_uuid(), 999, 0, 1, true, 'world', 'Noted', 'operator', '{}'
       FROM generate_series(${first}, ${first + count - 1}) AS n`;
    runSql(postgres, url, append(1, 20_000));
    const slowWriter = new pg.Client(url);
    await slowWriter.connect();
    await slowWriter.query(`BEGIN; ${append(30_000, 1)}`);
    const cutShort = openPostgres(url).catch((error) => error);
    const building = `SELECT pid FROM pg_stat_progress_create_index WHERE phase LIKE 'waiting for writers%'`;
    const [{ pid }] = await eventually(
      async () => (await query(url, building)).length > 0 && query(url, building),
    );

    await query(url, `SET lock_timeout = '5s'; ${append(40_000, 1)}; UPDATE heads SET revision = revision`);
    await query(url, `SELECT pg_cancel_backend(${pid})`);
    expect(String(await cutShort)).toContain('canceling statement');
    const invalid = 'SELECT FROM pg_index WHERE NOT indisvalid';
    expect(await query(url, invalid)).toHaveLength(1);
    await slowWriter.end();
    for (const database of await Promise.all([openPostgres(url), openPostgres(url)])) await database.close();
    expect(await query(url, invalid)).toEqual([]);
  });

  it(
    'from 0.1.0 that rolls through the instances behind a gateway interrupts nothing, and a forecast shuts out no older writer',
    async () => {
      const DATABASE_URL = await ofFirstRelease();
      const ports = [(await claimPort()).port, (await claimPort()).port];
      const urls = ports.map((port) => `http://127.0.0.1:${port}`).join();
      const old = await kept(serve({ DATABASE_URL, PORT: String(ports[0]) }));
      const addresses = {
        LEYLINE_COMMAND_URLS: urls,
        LEYLINE_QUERY_URLS: urls,
        LEYLINE_CHRONICLE_URLS: urls,
      };
      const api = new Api((await kept(startGateway(readConfig({ ...QUIET, ...addresses })))).url);
      const played = await Promise.all([1, 2, 3, 4].map(() => campaign(api)));
      const idle = await campaign(api);
      const ends = [...played.map((world) => play(world, 'balbus')), ...playOldWorlds(api)];

      const newer = await kept(
        serve({ DATABASE_URL, PORT: String(ports[1]) }, await withRulesets('newer-eldritch')),
      );
      const question = { by: { years: 1 }, runs: 1, steps: 1, watch: ['characters/ra-ramses/corruption'] };
      const { series } = await newer.api.world(idle.id).post('/forecasts', question);
      expect(series[0].points[0].mean).toBeGreaterThanOrEqual(12);
      await old.api.world(idle.id).send('AdvanceTime', { by: 1 });

      // The older instance now reads from the log, as the read model is of a later version.
      const unwritten = `SELECT FROM heads JOIN worlds ON key = world
        WHERE settings ->> 'ruleset' = 'eldritch' AND index_version = ${RULESETS.get('eldritch')!.stateVersion}`;
      await eventually(async () => (await newer.app.nest.get(Database).rows(unwritten)).length === 1);
      const late = await old.api.world(played[0].id).attempt('AdvanceTime', { by: 1 });
      expect([late.status, late.body.detail]).toEqual([503, expect.stringContaining('A newer Leyline')]);
      await stop(old);
      await Promise.all(ends.map((end) => end()));
      for (const world of [...played, ...worlds.map(({ id }) => api.world(id))]) await expectSound(world);
    },
    TIMEOUT_MS,
  );
});
