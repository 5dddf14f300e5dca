import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { bookmarkOf, Leyline } from '@leyline/client';
import { falseDice, seededDice } from '@leyline/kernel';
import { query } from '../faults/hold.fixture.js';
import { startPostgres, tempFolder, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { runProgram } from '../services/programs.js';
import { OPERATOR_KEY, type World } from './api.fixture.js';
import { campaign, corrupt, Listener } from './history.fixture.js';
import { serve, type Served } from './serve.fixture.js';

const RANDOM = { id: 'auran', seed: undefined };
const CHOSEN = { id: 'auran', seed: 'the same dice' };

let served: Served | undefined;
const folder = tempFolder('backups');

async function stop(): Promise<void> {
  await served?.stop();
  served = undefined;
}

async function start(env: Record<string, string>): Promise<World> {
  await stop();
  served = await serve(env);
  return served.api.world('auran');
}

afterEach(stop);
afterAll(() => folder.remove());

const replacements = async (world: World) =>
  (await world.events()).filter(({ type }) => type === 'SeedReplaced').map(({ data }) => data.cause);

/** Rolls dice enough that no other seed could give them all. */
async function rollsWith(world: World, seed: string): Promise<boolean> {
  const events = [...(await corrupt(world, 400)).events, ...(await corrupt(world, 400, 'balbus')).events];
  expect(events.flatMap(({ data }) => data.dice ?? []).length).toBeGreaterThan(3);
  return events.every((event) => falseDice(event, seededDice(seed)).length === 0);
}

/** Plays on after a backup, and gives the seed that the backup holds. */
async function reveal(world: World): Promise<string> {
  expect(await replacements(world)).toEqual([]);
  const { result, events } = await world.send('RevealSeed');
  expect([events.length, result.firstPosition]).toEqual([1, 1]);
  return result.seed;
}

async function expectNewSeed(world: World, revealed: string): Promise<void> {
  expect(await rollsWith(world, revealed)).toBe(false);
  await corrupt(world, 1);
  expect(await replacements(world)).toEqual(['restore']);
  expect(JSON.stringify(await world.events())).not.toContain(revealed);
  await world.read('/characters');
  expect(await world.get('/history/verify')).toMatchObject({ ok: true });
}

describe('the embedded database', () => {
  it('keeps its seed across a restart, and replaces it once an earlier copy is put back over it', async () => {
    const env = { LEYLINE_DATA_DIR: join(folder.path, 'data') };
    const backup = join(folder.path, 'data-backup');
    await start(env);
    await campaign(served.api, CHOSEN);
    await stop();
    cpSync(env.LEYLINE_DATA_DIR, backup, { recursive: true, preserveTimestamps: true });
    const revealed = await reveal(await start(env));
    await stop();
    rmSync(join(env.LEYLINE_DATA_DIR, 'database'), { recursive: true });
    cpSync(backup, env.LEYLINE_DATA_DIR, { recursive: true, preserveTimestamps: true });
    await expectNewSeed(await start(env), revealed);
    expect(readdirSync(env.LEYLINE_DATA_DIR).filter((name) => name.startsWith('stamp-'))).toHaveLength(1);
  }, 180_000);
});

describeWith(['postgres'], 'PostgreSQL', () => {
  const dump = join(folder.path, 'leyline.dump');
  let postgres: Postgres;
  let databases = 0;

  beforeAll(async () => {
    postgres = await startPostgres({ settings: { fsync: 'off' } });
    await query(postgres.url, 'CREATE ROLE studio LOGIN');
  });
  afterAll(() => postgres.stop());

  /** Owned by a role that may not look at the server's files, as on a managed service. */
  async function newDatabase(template = 'template1'): Promise<string> {
    const name = `studio_${++databases}`;
    await query(postgres.url, `CREATE DATABASE ${name} OWNER studio TEMPLATE ${template}`);
    return `postgres://studio@127.0.0.1:${postgres.port}/${name}`;
  }

  async function begin(choices: object, url?: string): Promise<{ url: string; world: World }> {
    url ??= await newDatabase();
    await start({ DATABASE_URL: url });
    return { url, world: await campaign(served.api, choices) };
  }

  const backUp = (url: string) => runProgram(postgres.bin('pg_dump'), ['-Fc', `--file=${dump}`, url]);
  const restore = (url: string, ...options: string[]) =>
    runProgram(postgres.bin('pg_restore'), ['--exit-on-error', ...options, `--dbname=${url}`, dump]);

  /** Plays on after a snapshot of the server's files, and then puts that back. */
  async function rolledBack(url: string): Promise<{ world: World; revealed: string }> {
    const [{ data_directory: files }] = await query(postgres.url, 'SHOW data_directory');
    const snapshot = join(folder.path, `snapshot-${++databases}`);
    await runProgram(postgres.bin('pg_basebackup'), ['-cfast', '-N', `-D${snapshot}`, `-d${postgres.url}`]);
    const revealed = await reveal(served.api.world('auran'));
    await stop();
    await postgres.crash();
    for (const name of readdirSync(files).filter((each) => each !== 'postmaster.pid'))
      rmSync(join(files, name), { recursive: true });
    await runProgram('chown', ['-R', `--reference=${files}`, snapshot]);
    await runProgram('cp', ['-a', `${snapshot}/.`, files]);
    await postgres.restart();
    return { world: await start({ DATABASE_URL: url }), revealed };
  }

  it('replaces the seed of a restored dump at the first write, and reveals the old one only when asked', async () => {
    const { url, world: original } = await begin(CHOSEN);
    await backUp(url);
    const { position } = await original.get();
    const revealed = await reveal(original);
    const copy = await newDatabase();
    await restore(copy);

    const world = await start({ DATABASE_URL: copy });
    expect((await world.attempt('Reside', { character: 'nobody', place: 'barrow' })).status).toBe(404);
    expect(await world.get()).toMatchObject({ position });
    const body = await world.get('/history/export');
    await served.api.request('POST', '/v1/imports?id=moved&keepSeed=true', { body });
    expect(await rollsWith(served.api.world('moved'), revealed)).toBe(false);

    await expectNewSeed(world, revealed);
    expect(JSON.stringify(await world.send('RevealSeed'))).not.toContain(revealed);
    const { result } = await world.send('RevealSeed', { replaced: true });
    expect(result.replaced).toEqual([{ firstPosition: 1, seed: revealed, salt: expect.any(String) }]);
    expect((await world.send('RevealSeed', { replaced: true })).result.replaced).toEqual([]);
  });

  it('notices a dump that is restored in place, under an app that was not stopped', async () => {
    const { url, world } = await begin(CHOSEN);
    await backUp(url);
    const revealed = await reveal(world);
    await restore(url, '--clean', '--single-transaction');
    await expectNewSeed(world, revealed);
  });

  it('ends an open feed whose events a restore has lost', async () => {
    const { url, world } = await begin(RANDOM);
    await backUp(url);
    const { position } = await corrupt(world, 1);
    const listener = await Listener.open(world);
    await restore(url, '--clean', '--single-transaction');
    await listener.ended;
    await expect(Listener.open(world, '', { 'last-event-id': `${position}` })).rejects.toThrow(
      'past the end',
    );
  });

  it.each([
    ['is shorter', 0],
    ['has gone another way', 5],
  ])('tells those who heard the lost play, in a log that %s', async (_, commands) => {
    const { url, world: original } = await begin(RANDOM);
    const kept = (await original.events()).at(-1);
    await backUp(url);
    const { events } = await corrupt(original, 1);

    // One address for both databases, and no answer from it while they change places.
    let address = Promise.resolve(served.api.url);
    const client = new Leyline({
      url: 'http://127.0.0.1',
      token: OPERATOR_KEY,
      fetch: async (path, init) => fetch(String(path).replace('http://127.0.0.1', await address), init),
    }).world('auran');
    const told = client.feed({ after: kept.position });
    for (const { position } of events) expect((await told.next()).value).toMatchObject({ position });
    let untold: Promise<unknown>;
    await new Promise(
      (onState) =>
        (untold = client
          .feed({ onState })
          .next()
          .catch((error) => error)),
    );

    address = (async () => {
      const copy = await newDatabase();
      await restore(copy);
      const world = await start({ DATABASE_URL: copy });
      for (let sent = 0; sent < commands; sent++) await corrupt(world, 1, 'balbus');
      return served.api.url;
    })();
    const lost = { status: 409, code: 'history-lost' };
    await expect(told.next()).rejects.toMatchObject(lost);
    expect(await untold).toMatchObject(lost);
    await expect(client.history.events({ bookmark: bookmarkOf(events[0]) }).all()).rejects.toMatchObject(
      lost,
    );
    expect(await client.get('characters', 'ra-ramses')).toMatchObject({ corruption: 0 });

    await client.send('RevealSeed', {});
    const resumed = client.feed({ after: kept.position, bookmark: bookmarkOf(kept) });
    expect((await resumed.next()).value).toMatchObject({ type: 'SeedReplaced' });
    await resumed.return();
  });

  it('notices one under an app that never heard of the seed’s being revealed', async () => {
    const { url, world } = await begin(CHOSEN);
    await backUp(url);
    const other = await serve({ DATABASE_URL: url });
    const revealed = await reveal(other.api.world(world.id)).finally(() => other.stop());
    await restore(url, '--clean');
    await expectNewSeed(world, revealed);
  });

  it('notices a database that was made from another', async () => {
    const { url } = await begin(CHOSEN);
    await stop();
    const copy = await newDatabase(new URL(url).pathname.slice(1));
    const revealed = await reveal(await start({ DATABASE_URL: url }));
    await expectNewSeed(await start({ DATABASE_URL: copy }), revealed);
  });

  it('notices a snapshot of the disk by the recovery that follows it', async () => {
    const { world, revealed } = await rolledBack((await begin(RANDOM)).url);
    await expectNewSeed(world, revealed);
  });

  it('notices one by its files, even under a chosen seed, if the role may look at them', async () => {
    const { world, revealed } = await rolledBack((await begin(CHOSEN, await postgres.createDatabase())).url);
    await expectNewSeed(world, revealed);
  });

  it('keeps a random seed across VACUUM FULL, and a chosen one across a crash', async () => {
    const { url } = await begin(RANDOM);
    await campaign(served.api, { ...CHOSEN, id: 'chosen' });
    await query(url, 'VACUUM FULL');
    await reveal(await start({ DATABASE_URL: url }));
    await stop();
    await postgres.restart();
    await start({ DATABASE_URL: url });
    expect(await rollsWith(served.api.world('chosen'), CHOSEN.seed)).toBe(true);
  });
});
