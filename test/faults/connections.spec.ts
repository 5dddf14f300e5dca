import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from '@jest/globals';
import { DatabaseUnavailable, openPostgres, Signals, TokenRow, type Database } from '@leyline/store';
import { startPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { DatabaseProxy } from './database-proxy.fixture.js';
import { Hold, query } from './hold.fixture.js';
import { until } from './patience.fixture.js';

const TIMEOUT_MS = 1000;

describeWith(['postgres'], 'a connection to PostgreSQL', () => {
  let postgres: Postgres;
  let direct: string;
  let proxy: DatabaseProxy;
  let url: string;
  let database: Database;

  const readTokens = () => database.entities((manager) => manager.find(TokenRow));

  beforeAll(async () => {
    postgres = await startPostgres();
    direct = await postgres.createDatabase();
    proxy = new DatabaseProxy(postgres.port);
    url = await proxy.open(direct);
  });
  beforeEach(async () => void (database = await until(() => openPostgres(url, 2, TIMEOUT_MS))));
  afterEach(() => database.close());
  afterAll(() => Promise.all([proxy.close(), postgres.stop()]));

  it.each([
    ['a statement', () => database.rows('SELECT')],
    ['a transaction', () => database.transaction((sql) => sql.rows('SELECT'))],
    ['a read of entities', readTokens],
  ])('that goes silent fails %s as an outage, and is replaced', async (_, ask) => {
    proxy.silenceAll();
    await expect(ask()).rejects.toThrow(DatabaseUnavailable);
    await until(() => database.rows('SELECT'));
  });

  it('leaves no statement waiting on the server once it has given up', async () => {
    const hold = await Hold.table(direct, 'tags');
    await expect(database.rows('DELETE FROM tags')).rejects.toThrow(DatabaseUnavailable);
    await until(async () =>
      expect(await query(direct, 'SELECT FROM pg_locks WHERE NOT granted')).toEqual([]),
    );
    await hold.release();
  });

  it('takes it for an outage when a database that was open turns connections away', async () => {
    const allow = (flag: boolean) =>
      query(postgres.url, `ALTER DATABASE ${new URL(direct).pathname.slice(1)} ALLOW_CONNECTIONS ${flag}`);
    await allow(false);
    try {
      proxy.cutAll();
      for (const ask of [() => database.rows('SELECT'), readTokens]) {
        await until(() => expect(ask()).rejects.toThrow('not currently accepting connections'));
        await expect(ask()).rejects.toThrow(DatabaseUnavailable);
      }
    } finally {
      await allow(true);
    }
  });

  it.each(['deadlock_detected', 'serialization_failure', 'lock_not_available'])(
    'takes %s for something that passes, so that it parks no world',
    async (condition) => {
      await expect(database.rows(`DO 'BEGIN RAISE ${condition}; END'`)).rejects.toThrow(DatabaseUnavailable);
    },
  );

  it('takes a wrong statement for no outage', async () => {
    await until(() => expect(database.rows('SELECT 1 / 0')).rejects.toMatchObject({ code: '22012' }));
  });

  it('that carries signals is replaced when it goes silent', async () => {
    const [here, there] = [new Signals(url, TIMEOUT_MS), new Signals(url, TIMEOUT_MS)];
    const heard = new Set<string>();
    there.listen('appended', (world) => heard.add(world));
    const carried = (world: string) =>
      until(() => {
        here.send('appended', world);
        return heard.has(world);
      });
    await carried('before');
    proxy.silenceAll();
    await carried('after');
    expect([...heard]).toEqual(['before', 'after']);
    await Promise.all([here.close(), there.close()]);
  });
});
