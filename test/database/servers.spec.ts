import { chown } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { openPostgres, Signals, type Database } from '@leyline/store';
import { MIGRATIONS } from '../../libs/store/migrations/index.js';
import { Api, OPERATOR_KEY } from '../api/api.fixture.js';
import { barrowWorld, corrupt } from '../api/barrow.fixture.js';
import { serve } from '../api/serve.fixture.js';
import { query } from '../faults/hold.fixture.js';
import { selfSigned } from '../kafka/certificates.fixture.js';
import {
  eventually,
  startApp,
  startPgBouncer,
  startPostgres,
  tempFolder,
  type Postgres,
} from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { unprivilegedUser } from '../services/postgres.js';

const NAME = 'Ra’s Bjørn 魔 🎲';

describeWith(['postgres'], 'PostgreSQL as others set it up', () => {
  let postgres: Postgres;
  let authority: string;
  const closing: (() => Promise<unknown>)[] = [];

  beforeAll(async () => {
    const { path } = tempFolder('tls');
    const { certFile, keyFile } = await selfSigned(path, 'postgres');
    const owner = await unprivilegedUser();
    if (owner) for (const file of [path, keyFile]) await chown(file, owner.uid, owner.gid);
    authority = certFile;
    postgres = await startPostgres({
      settings: { fsync: 'off', ssl: 'on', ssl_cert_file: certFile, ssl_key_file: keyFile },
    });
  });
  afterEach(async () => {
    for (const close of closing.splice(0).reverse()) await close();
  });
  afterAll(() => postgres.stop());

  async function open(url: string): Promise<Database> {
    const database = await openPostgres(url);
    closing.push(() => database.close());
    return database;
  }

  async function databaseWith(setUp: (name: string) => string): Promise<string> {
    const url = await postgres.createDatabase();
    await query(url, setUp(new URL(url).pathname.slice(1)));
    return url;
  }

  const setting = async (database: Database, name: string) =>
    (await database.rows<any>('SELECT current_setting($1) AS value', [name]))[0].value;

  const namesIn = async (url: string, table: string) =>
    (await query(url, `SELECT name FROM ${table} ORDER BY id`)).map(({ name }) => name);

  async function expectPlay(DATABASE_URL: string): Promise<void> {
    const { api, stop } = await serve({ DATABASE_URL });
    closing.push(stop);
    const world = await barrowWorld(api);
    await world.send('CreatePlace', { id: 'far', name: NAME, area: 100 });
    await world.send('AdvanceTime', { by: { years: 1 } });
    expect(await world.read('/places/far')).toMatchObject({ name: NAME });
    expect(await (await world.as('judge')).read('/characters/ra-ramses')).toMatchObject({ corruption: 12 });
    expect(await world.get('/history/verify')).toMatchObject({ ok: true });
  }

  describe('settings of the database', () => {
    it.each([
      ['synchronous_commit', 'off', 'on'],
      ['synchronous_commit', 'remote_apply', 'remote_apply'],
      ['default_transaction_isolation', 'serializable', 'read committed'],
      ['DateStyle', 'German', 'ISO, DMY'],
      ['statement_timeout', '1h', '30s'],
      ['idle_in_transaction_session_timeout', '0', '15s'],
    ])('%s = %s is %s for Leyline', async (name, theirs, ours) => {
      const url = await databaseWith((database) => `ALTER DATABASE ${database} SET ${name} = '${theirs}'`);
      expect(await setting(await open(url), name)).toBe(ours);
    });
  });

  it('warns of fsync = off, and answers a full disk with 503 until it has room', async () => {
    const DATABASE_URL = await postgres.createDatabase();
    const app = await startApp('standalone', { DATABASE_URL, LEYLINE_OPERATOR_KEY: OPERATOR_KEY });
    closing.push(() => app.stop());
    const api = new Api(app.url);
    const world = await barrowWorld(api);
    expect(app.output()).toContain('PostgreSQL runs with fsync = off');
    await query(
      DATABASE_URL,
      `CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
       CREATE TRIGGER fill BEFORE INSERT ON events EXECUTE FUNCTION fill();
       CREATE TRIGGER fill BEFORE INSERT ON tokens EXECUTE FUNCTION fill()`,
    );
    for (const ask of [
      () => world.attempt('AdjustCorruption', corrupt('peasant')),
      () => world.request('POST', '/tokens', { body: { role: 'judge', name: 'Ann' } }),
      () => api.request('GET', '/health/ready'),
    ]) {
      const { status, body } = await ask();
      expect([status, body.detail]).toEqual([503, expect.stringContaining('disk is full')]);
    }
    expect(await world.read('/characters/peasant')).toMatchObject({ corruption: 0 });

    await query(DATABASE_URL, 'DROP FUNCTION fill CASCADE');
    await world.send('AdjustCorruption', corrupt('peasant'));
    await eventually(async () => (await api.request('GET', '/health/ready')).status === 200);
  }, 120_000);

  describe('encodings', () => {
    const encoded = (encoding: string) => postgres.createDatabase(`ENCODING ${encoding} TEMPLATE template0`);

    it('refuses LATIN1 before it makes a table', async () => {
      const DATABASE_URL = await encoded('LATIN1');
      await expect(serve({ DATABASE_URL })).rejects.toThrow(/^DATABASE_URL.*is LATIN1.*--encoding=UTF8/);
      expect(await query(DATABASE_URL, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
    });

    it('keeps any name in SQL_ASCII', async () => expectPlay(await encoded('SQL_ASCII')));
  });

  describe('beside another app', () => {
    const ALL = MIGRATIONS.map(({ name }) => name).toSorted((a, b) =>
      a.slice(-13).localeCompare(b.slice(-13)),
    );
    const TYPEORM = 'CREATE TABLE migrations (id serial PRIMARY KEY, timestamp bigint, name varchar)';
    const THEIRS = `INSERT INTO migrations (timestamp, name) VALUES (1900000000000, 'Shop1900000000000')`;

    async function ofFirstRelease(): Promise<string> {
      const url = await databaseWith(() => TYPEORM);
      const runner: any = { query: (text: string) => query(url, text) };
      for (const Migration of MIGRATIONS.slice(0, 2)) {
        await new Migration().up(runner);
        const { name } = Migration;
        await query(url, 'INSERT INTO migrations (timestamp, name) VALUES ($1, $2)', [name.slice(-13), name]);
      }
      return url;
    }

    it.each([
      ['TypeORM', `${TYPEORM}; ${THEIRS}`],
      ['Laravel', `CREATE TABLE migrations (id serial, migration text, batch integer)`],
    ])('leaves the migrations table of %s alone', async (_, setUp) => {
      const url = await databaseWith(() => setUp);
      const before = await query(url, 'TABLE migrations');
      await open(url);
      await open(url);
      expect(await query(url, 'TABLE migrations')).toEqual(before);
      expect(await namesIn(url, 'leyline_migrations')).toEqual(ALL);
    });

    it('takes the records of 0.1.0 out of a table that it shared', async () => {
      const url = await ofFirstRelease();
      await query(url, THEIRS);
      await Promise.all([open(url), open(url)]);
      expect(await namesIn(url, 'migrations')).toEqual(['Shop1900000000000']);
      expect(await namesIn(url, 'leyline_migrations')).toEqual(ALL);
    });

    it('leaves 0.1.0 a record that it takes for that of a newer Leyline', async () => {
      const url = await ofFirstRelease();
      await open(url);
      expect(await namesIn(url, 'migrations')).toEqual(['see leyline_migrations']);
    });

    it('refuses to share a table’s name, changes nothing, and runs in a schema of its own', async () => {
      const url = await databaseWith(() => 'CREATE TABLE jobs (title text); CREATE SCHEMA "Magic"');
      await expect(open(url)).rejects.toThrow(/Another app.*"jobs".*schema of its own/);
      const database = await open(`${url}?options=${encodeURIComponent('-c search_path="Magic",public')}`);
      expect(await database.rows('SELECT running FROM jobs')).toEqual([]);
      expect(await query(url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).toEqual([
        { tablename: 'jobs' },
      ]);
    });

    it.each([
      ['this version', async () => (await open(await postgres.createDatabase())).url!],
      ['0.1.0', ofFirstRelease],
    ])('finds the tables of %s behind a schema that was put ahead of them', async (_, make) => {
      const url = await make();
      // The default search_path starts with the role's name.
      await query(
        url,
        `INSERT INTO worlds (id, settings) VALUES ('auran', '{}');
         CREATE SCHEMA leyline; CREATE TABLE leyline.worlds (planet text)`,
      );
      expect(await (await open(url)).rows('SELECT id FROM worlds')).toEqual([{ id: 'auran' }]);
    });

    it('names a search_path that leads nowhere', async () => {
      const url = await databaseWith((name) => `ALTER DATABASE ${name} SET search_path = missing`);
      await expect(open(url)).rejects.toThrow('search_path names no schema');
    });
  });

  describe('over TLS', () => {
    const trusting = () => `sslrootcert=${encodeURIComponent(authority)}`;

    it.each([
      ['no sslmode', () => '', false],
      ['verify-full with its authority', () => `sslmode=verify-full&${trusting()}`, true],
      ['no-verify', () => 'sslmode=no-verify', true],
    ])('connects with %s', async (_, parameters, ssl) => {
      const database = await open(`${postgres.url}?${parameters()}`);
      const own = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
      expect(await database.rows(own)).toEqual([{ ssl }]);
    });

    it.each(['verify-full', 'require'])('refuses an unknown authority with %s', async (mode) => {
      await expect(open(`${postgres.url}?sslmode=${mode}`)).rejects.toThrow('self-signed certificate');
    });

    it('refuses the certificate of another host', async () => {
      const url = `${postgres.url.replace('127.0.0.1', 'localhost')}?sslmode=verify-full&${trusting()}`;
      await expect(open(url)).rejects.toThrow(/does not match/);
    });
  });

  describeWith(['pgbouncer'], 'behind PgBouncer', () => {
    async function pooled(settings?: Record<string, string>): Promise<string> {
      const pooler = await startPgBouncer(postgres, settings);
      closing.push(() => pooler.stop());
      return pooler.before(await postgres.createDatabase());
    }

    it('plays in session mode, with its settings and its signals', async () => {
      const url = await pooled();
      await expectPlay(url);
      expect(await setting(await open(url), 'statement_timeout')).toBe('30s');

      const [here, there] = [new Signals(url), new Signals(url)];
      closing.push(() => Promise.all([here.close(), there.close()]));
      const heard = new Set<string>();
      there.listen('revoked', (world) => heard.add(world));
      await eventually(() => {
        here.send('revoked', 'auran');
        return heard.has('auran');
      });
    });

    it.each<Record<string, string>>([
      { pool_mode: 'transaction' },
      { pool_mode: 'transaction', server_round_robin: '1' },
      { pool_mode: 'statement' },
    ])('refuses %j', async (settings) => {
      const DATABASE_URL = await pooled(settings);
      await Promise.all([1, 2, 3].map(() => query(DATABASE_URL, 'SELECT pg_sleep(0.05)')));
      await expect(serve({ DATABASE_URL })).rejects.toThrow(/^DATABASE_URL.*pool_mode = session/);
    });
  });
});
