import { MessageChannel } from 'node:worker_threads';
import { afterAll, afterEach, beforeAll, expect, it, jest } from '@jest/globals';
import pg from 'pg';
import { eventually, tempFolder } from '../../../../test/services/index.js';
import { embeddedPool } from '../pool.js';
import { Reserve } from '../reserve.js';
import { prepareDatabase } from './data-folder.js';
import { DurableFileSystem } from './file-system.js';
import { PostgresInstance } from './instance.js';
import { SharedSession } from './shared-session.js';
import { Supervisor } from './supervisor.js';

const folder = tempFolder('session').path;
const reserve = new Reserve(folder);
const clients: pg.Client[] = [];
let start: () => Promise<PostgresInstance>;
let supervisor: Supervisor;
let session: SharedSession;

async function connect({ isBackground = false } = {}): Promise<pg.Client> {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', (port) => {
    session.accept(port, isBackground);
    port2.close();
  });
  const client = new pg.Client(embeddedPool(port1)).on('error', () => undefined);
  await client.connect();
  clients.push(client);
  return client;
}

const notes = async (client: pg.Client) =>
  (await client.query('SELECT note FROM notes ORDER BY id')).rows.map(({ note }) => note);
const write = (client: pg.Client, note: string) =>
  client.query('INSERT INTO notes (note) VALUES ($1)', [note]);

beforeAll(async () => {
  const { path } = await prepareDatabase(folder, reserve);
  start = () => PostgresInstance.start(path, reserve);
  supervisor = new Supervisor(await start(), start);
  session = new SharedSession(supervisor);
  await (await connect()).query('CREATE TABLE notes (id serial, note text)');
}, 180_000);
afterEach(async () => {
  jest.restoreAllMocks();
  await (await connect()).query('DELETE FROM notes');
  await Promise.all(clients.splice(0).map((client) => client.end()));
});
afterAll(() => supervisor.close());

it('keeps others out of a transaction, and then lets the foreground go first', async () => {
  const [holder, background] = [await connect({ isBackground: true }), await connect({ isBackground: true })];
  const foreground = await connect();
  await holder.query('BEGIN');
  const waiting = [write(background, 'background'), write(foreground, 'foreground')];
  await write(holder, 'holder');
  expect(await notes(holder)).toEqual(['holder']);
  await holder.query('COMMIT');
  await Promise.all(waiting);
  expect(await notes(holder)).toEqual(['holder', 'foreground', 'background']);
});

it('gives the background a turn while the foreground never rests', async () => {
  const [background, foreground] = [await connect({ isBackground: true }), await connect()];
  const writing = write(background, 'background');
  await eventually(async () => (await notes(foreground)).length === 1, { intervalMs: 0 });
  expect((await writing).rowCount).toBe(1);
});

it('rolls back for a connection that goes away', async () => {
  const [leaver, stayer] = [await connect({ isBackground: true }), await connect()];
  await leaver.query('BEGIN');
  await write(leaver, 'unfinished');
  leaver.connection.stream.destroy();
  expect(await notes(stayer)).toEqual([]);
});

it('lets a new connection prepare what the last one had, and go on after an error', async () => {
  for (const client of [connect, connect]) {
    const connected = await client();
    const divide = (by: number) =>
      connected.query({ name: 'divide', text: 'SELECT 6 / $1 AS n', values: [by] });
    await expect(divide(0)).rejects.toMatchObject({ code: '22012' });
    expect((await divide(2)).rows).toEqual([{ n: 3 }]);
  }
});

it('ends a transaction when it crashes, and runs again without it once the disk works', async () => {
  const client = await connect();
  const flush = () => client.query('SELECT pg_switch_wal(), $1::text', ['']);
  await client.query('BEGIN');
  await write(client, 'before the crash');
  // What the next statement needs of the catalogue is read while the disk works.
  await flush();
  await write(client, 'just before the crash');
  jest.spyOn(Reserve.prototype, 'drawOnFor').mockImplementation(() => {
    throw Object.assign(new Error(), { code: 'EIO', errno: -5 });
  });
  // PostgreSQL crashes when it cannot write its log.
  await expect(flush()).rejects.toThrow(/stopped: could not/);
  await expect(write(client, 'after the crash')).rejects.toThrow('not queryable');
  await expect(connect()).rejects.toThrow('The embedded database stopped');

  jest.restoreAllMocks();
  expect(await eventually(async () => notes(await connect()))).toEqual([]);
});

it('refuses to run if its commits are not synced', async () => {
  await supervisor.close();
  const unhooked = jest.spyOn<any, string>(DurableFileSystem.prototype, 'extend').mockReturnValue(undefined);
  await expect(start()).rejects.toThrow('does not sync its commits');
  unhooked.mockRestore();
  supervisor = new Supervisor(await start(), start);
  session = new SharedSession(supervisor);
});
