import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { OPERATOR, range, type Caller } from '@leyline/kernel';
import type { Task } from '@leyline/platform';
import { Database, RulesHistory } from '@leyline/store';
import pg from 'pg';
import { readList, readOne } from '../../libs/history/as-of/as-of.js';
import { readEvents } from '../../libs/history/events/event-page.js';
import { readExplanation } from '../../libs/history/explain/explanation.js';
import { readChronicle, readWorldChronicle } from '../../libs/history/story/chronicle.js';
import { eventually, startQuickPostgres, type Postgres } from '../services/index.js';
import { appendFormerTicks } from '../services/former-ticks.js';
import { describeWith } from '../services/needs.fixture.js';
import { finished } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { corrupt, DAY, undo } from './history.fixture.js';
import { known, settlement, swept } from './old-world.fixture.js';
import { serve, type Served } from './serve.fixture.js';

const ANN = { collection: 'characters', id: 'ann' };
const PLAYER: Caller = { id: 'player', role: 'player', characters: ['ann'] };
const HISTORY = `relname ~ '^(events|receipts|journal_|stream_snapshots)'`;

interface Moment {
  readonly position: number;
  readonly time: number;
}

const month = ({ time }: Moment) => ({ fromTime: time, toTime: time + 30 * DAY, after: 0 });

const READS: Record<string, [Task<any, any>, (moment: Moment, head: number) => object]> = {
  'a read at a position': [readOne, ({ position }) => ({ ...ANN, atPosition: position })],
  'a read at a time': [readOne, ({ time }) => ({ ...ANN, atTime: time })],
  'a list at a time': [
    readList,
    ({ time }) => ({ collection: 'characters', after: '', limit: 9, atTime: time }),
  ],
  'a month’s chronicle': [readWorldChronicle, month],
  'a month of one story': [readChronicle, (moment) => ({ ...ANN, ...month(moment) })],
  'a month’s events': [readEvents, (moment) => ({ ...month(moment), limit: 100, sentences: true })],
  'a page of one stream': [
    readEvents,
    ({ position }) => ({ stream: 'character/ann', after: position, limit: 50 }),
  ],
  'the end of an explanation': [readExplanation, (_, head) => ({ ...ANN, after: head - 150 })],
};
const RESTART = 'a restart, a command, a read and an undo';

/** Time says little on a shared machine, so this counts the rows that PostgreSQL visits. */
describeWith(['postgres'], 'a world of ten times the age', () => {
  let postgres: Postgres;
  let served: Served;
  let world: World;
  const costs = new Array<Record<string, number>>();

  async function start(): Promise<void> {
    served = await serve({ DATABASE_URL: postgres.url });
    if (world) world = served.api.world(world.id);
  }

  /** Two years, with an undo of a command and of an advance, a retcon and an amendment. */
  async function age(round: number): Promise<void> {
    const sin = await corrupt(world, 1, 'ann');
    await undo(world, await corrupt(world, 2, 'ann'));
    await undo(world, await world.send('AdvanceTime', { by: { weeks: 2 } }));
    await world.send('AdvanceTime', { by: { weeks: 3 } });
    await world.send('Retcon', { changes: [{ commandId: sin.commandId, drop: true }], reason: 'A slip' });
    const options = { memorialRule: round % 2 ? 'lovecraft' : 'howard' };
    await world.send('AmendRules', { options, reason: 'A whim' });
    await finished(world, 'AdvanceTime', { by: { years: 2 } });
  }

  async function rowsRead(task: Task<any, any>, request: object, caller: Caller): Promise<number> {
    const stored = await known(served, world);
    return served.app.nest.get(Database).transaction(async (sql) => {
      const count = async () => {
        const text = `SELECT sum(pg_stat_get_xact_tuples_returned(oid))::bigint AS rows FROM pg_class WHERE ${HISTORY}`;
        return (await sql.rows<{ rows: number }>(text))[0].rows;
      };
      const log = stored.log.within(sql);
      const context: any = {
        world: { ...stored, log, rules: new RulesHistory(stored.setup, log) },
        caller,
        write() {},
      };
      const before = await count();
      await task.run(context, request);
      return (await count()) - before;
    });
  }

  /** A connection reports what it has read as it ends. */
  async function rowsReadOnceStopped(): Promise<number> {
    await served.stop();
    const client = new pg.Client(postgres.url);
    await client.connect();
    await eventually(async () => {
      const others = `SELECT FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`;
      expect((await client.query(others)).rowCount).toBe(0);
    });
    const text = `SELECT sum(pg_stat_get_tuples_returned(oid)) AS rows FROM pg_class WHERE ${HISTORY}`;
    const { rows } = await client.query(text);
    await client.end();
    return Number(rows[0].rows);
  }

  async function measure(): Promise<void> {
    // Every moment is then read through a correction that came long after it.
    const [first] = (await world.get('/history/commands?command=Reside')).items.slice(-1);
    const changes = [
      { before: first.commandId, command: 'CreatePlace', body: { name: `Field ${costs.length}`, area: 1 } },
    ];
    expect(await finished(world, 'Retcon', { changes, reason: 'A slip' })).toMatchObject({ status: 200 });
    // The present is put halfway between two snapshots, as it is on average.
    const { log } = await known(served, world);
    const [{ entry }] = await log.load(['character/ann']);
    await world.send('AdvanceTime', { by: { weeks: Math.round((150 - (entry.version % 100)) * 0.95) } });
    const { version } = (await log.events.latestOf('world', Number.MAX_SAFE_INTEGER))!;
    for (let more = (150 - (version % 100)) % 100; more > 0; more--)
      await world.send('AdvanceTime', { by: 1 });
    await swept(log);
    await world.read('/characters');

    const head: Moment = await world.get();
    const moments = range(1, 12).map((step) => ({
      position: Math.floor((head.position * step) / 13.3),
      time: Math.floor((head.time * step) / 13.3),
    }));
    const cost: Record<string, number> = {};
    // A thread reads a world's corrections once.
    await rowsRead(readOne, { ...ANN, atTime: 0 }, OPERATOR);
    for (const [name, [task, request]] of Object.entries(READS)) {
      cost[name] = 0;
      for (const [index, moment] of moments.entries())
        cost[name] += await rowsRead(task, request(moment, head.position), index % 2 ? PLAYER : OPERATOR);
    }

    const before = await rowsReadOnceStopped();
    await start();
    const { position } = await corrupt(world, 1, 'ann').then(async (sin) => (await undo(world, sin)).body);
    await world.get(`/characters/ann?minPosition=${position}`);
    costs.push({ ...cost, [RESTART]: (await rowsReadOnceStopped()) - before });
  }

  beforeAll(async () => {
    postgres = await startQuickPostgres({ settings: { autovacuum: 'off' } });
    await start();
    world = await settlement(served.api);
    for (const round of range(1, 3)) await age(round);
    await measure();
    await start();
    for (const round of range(4, 30)) await age(round);
    await measure();
  }, 300_000);
  afterAll(() => postgres.stop());

  it('reads at most half as many rows again past ten times as many of the ticks that 0.1.0 stored', async () => {
    await start();
    const rows = [];
    for (const ticks of [300, 3000]) {
      world = await settlement(served.api);
      await world.send('SetClock', { rate: 1 });
      const { log } = await known(served, world);
      await appendFormerTicks(log, ticks);
      await world.send('SetClock', { paused: true });
      await swept(log);
      rows.push([
        await rowsRead(readWorldChronicle, { after: 0 }, OPERATOR),
        await rowsRead(readEvents, { after: 0, limit: 100 }, OPERATOR),
      ]);
    }
    await served.stop();
    const [few, many] = rows;
    expect(many.map((count, index) => count <= 1.5 * few[index] && count > 0)).toEqual([true, true]);
  });

  it.each([...Object.keys(READS), RESTART])('reads at most half as many rows again for %s', (name) => {
    const [young, old] = costs.map((cost) => cost[name]);
    expect(young).toBeGreaterThan(0);
    expect(old).toBeLessThanOrEqual(1.5 * young);
  });
});
