import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { EMPTY_DIGEST, range, type JournalEntry, type Ruleset, type WorldEvent } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import pg from 'pg';
import { eventually, startPostgres, tempFolder, type Postgres } from '../../test/services/index.js';
import { describeWith } from '../../test/services/needs.fixture.js';
import { lanterns } from '../kernel/lanterns.fixture.js';
import { migrate } from './database/migrate.js';
import { lockFolder } from './embedded/folder-lock.js';
import {
  DatabaseUnavailable,
  findWorld,
  FolderInUse,
  insertWorld,
  NewerDatabase,
  openEmbedded,
  openInThread,
  openPostgres,
  reindex,
  runningJobs,
  SharedCommits,
  Signals,
  WorldLog,
  type Commit,
  type Database,
  type EventRange,
  type Job,
  type Sql,
} from './index.js';
import { ROWS_A_STATEMENT } from './log/append.js';
import { MIGRATIONS } from './migrations/index.js';

const { settings } = new Tabletop(lanterns).rules;
const upgraded: Ruleset = Object.assign(Object.create(lanterns), { stateVersion: 2 });
const ANN = 'character/ann';

function event(position: number, more: Partial<WorldEvent> = {}): WorldEvent {
  return {
    position,
    time: 0,
    stream: ANN,
    version: position,
    type: 'Flickered',
    schemaVersion: 1,
    data: { face: 1 },
    commandId: randomUUID(),
    actor: 'operator',
    recordedAt: '2026-01-02T03:04:05.678Z',
    last: true,
    ...more,
  };
}

/** Ann arrives, and her lantern flickers each second. */
function annsLife(length: number): WorldEvent[] {
  const arrived = event(1, { type: 'Arrived', data: { name: 'Ann', every: 1, dimsAt: null } });
  return [arrived, ...range(2, length).map((position) => event(position, { time: position }))];
}

function entry(caller: string, key: string | null): JournalEntry {
  const [body, result] = [{ z: [null], a: '"🎲\\' }, { ok: true }];
  const extent = { firstPosition: 1, position: 2 ** 32, time: 2 ** 40 };
  return {
    commandId: randomUUID(),
    caller,
    key,
    name: 'Enter',
    body,
    result,
    ...extent,
    plays: ['ann'],
    rank: null,
    traced: true,
  };
}

function job(state: Job['state']): Job {
  const progress = { time: 0, firstPosition: 1, position: 0, eventCount: 0, digest: EMPTY_DIGEST };
  return { id: randomUUID(), actor: 'operator', state, from: 0, to: 9, cancelled: false, ...progress };
}

/** Appends at the head, unless `parts` expects another revision. */
async function commit(log: WorldLog, parts: Partial<Commit>): Promise<boolean> {
  const head = await log.head();
  return log.append({
    expectedRevision: head.revision,
    head: parts.events?.at(-1) ?? head,
    stateVersion: 1,
    ...parts,
  });
}

/** The first commit of a world. */
function first(more: Partial<Commit> = {}): Commit {
  return { expectedRevision: 0, head: event(1), stateVersion: 1, events: [event(1)], ...more };
}

const positionsOf = (events: readonly WorldEvent[]) => events.map(({ position }) => position);
const everything = (log: WorldLog) => log.events.read({ after: 0, limit: 1000 });

/** What the engine may assume of either database. `open` opens the same one each time. */
function contract(open: () => Promise<Database>): void {
  let database: Database;
  beforeAll(async () => void (database = await open()));
  afterAll(() => database.close());

  it('opens for a thread, which sees only what is committed and prepares the same statements', async () => {
    const other = await openInThread(database.forThread());
    const find = (sql: Sql) => sql.rows('SELECT id FROM worlds WHERE id = $1', ['unsure'], 'prepared');
    let seen: Promise<unknown> | undefined;
    const undecided = database.transaction(async (sql) => {
      await insertWorld(sql, 'unsure', settings, 1);
      seen = find(other);
      expect(await find(sql)).toHaveLength(1);
      await sql.rows('SELECT 1 / $1::integer', [0]);
    });
    await expect(undecided).rejects.toThrow('division by zero');
    expect(await seen).toEqual([]);
    await insertWorld(database, 'unsure', settings, 1);
    expect([await find(database), await find(other)]).toEqual([[{ id: 'unsure' }], [{ id: 'unsure' }]]);
    await other.close();
  });

  async function newLog(events?: readonly WorldEvent[]): Promise<WorldLog> {
    const log = new WorldLog(database, (await insertWorld(database, randomUUID(), settings, 1))!, lanterns);
    if (events) await commit(log, { events });
    return log;
  }

  describe('the log', () => {
    it('gives back what it was given, keys in order', async () => {
      const data = {
        zebra: 'Zoë 🎲 "\\ {a,b} NULL',
        'a b': [null, { y: 2 ** 53 - 1, x: -0.5 }],
        constructor: 1,
      };
      const written = event(1, { data, actor: 'NULL', time: 3_110_400_000_000 });
      const read = await everything(await newLog([written]));
      expect(JSON.stringify(read)).toBe(JSON.stringify([written]));
    });

    it.each([9, 2 ** 31 - 1, 2 ** 32 - 1, 10 ** 15 - 1])('counts on past position %d', async (last) => {
      const positions = range(last - 1, last + 2);
      const log = await newLog(positions.map((position) => event(position, { time: position })));
      expect(await log.head()).toMatchObject({ position: last + 2, time: last + 2 });
      for (const stream of [undefined, ANN]) {
        expect(positionsOf(await log.events.read({ after: 0, limit: 9, stream }))).toEqual(positions);
        expect(positionsOf(await log.events.read({ after: last, limit: 1, stream }))).toEqual([last + 1]);
      }
    });

    it('takes a commit that needs several statements whole, or not at all', async () => {
      const log = await newLog();
      const events = annsLife(ROWS_A_STATEMENT + 2);
      const stored = async () => [
        (await log.head()).position,
        await database.rows('SELECT count(*)::integer FROM events WHERE world = $1', [log.world]),
      ];
      await expect(commit(log, { events: [...events, ...events.slice(-1)] })).rejects.toThrow(
        'duplicate key',
      );
      expect(await commit(log, { events, expectedRevision: -1 })).toBe(false);
      expect(await stored()).toEqual([0, [{ count: 0 }]]);
      expect(await commit(log, { events })).toBe(true);
      expect(await stored()).toEqual([events.length, [{ count: events.length }]]);
      expect(await log.events.read({ after: events.length - 3, limit: 9 })).toEqual(events.slice(-3));
    });

    it('is read by stream, type, command and range, and apart from other worlds', async () => {
      const bob = event(2, { stream: 'character/bob', version: 1 });
      const log = await newLog([event(1), bob, event(3, { version: 2, type: 'Dimmed' })]);
      await newLog(annsLife(5));
      const read = async (more: object) =>
        positionsOf(await log.events.read({ after: 0, limit: 9, ...more }));
      expect(await read({ stream: ANN })).toEqual([1, 3]);
      expect(await read({ stream: ANN, after: 2 })).toEqual([3]);
      expect(await read({ types: ['Flickered'] })).toEqual([1, 2]);
      expect(await read({ commandId: bob.commandId })).toEqual([2]);
      expect(await read({ after: 1, upTo: 2 })).toEqual([2]);
    });

    it('is read past any number of ticks, without visiting them', async () => {
      const LAST = 6004;
      const ofWorld = (position: number, version: number, type: string, data: WorldEvent['data']) =>
        event(position, { stream: 'world', version, type, data });
      const tick = (position: number, version: number) =>
        ofWorld(position, version, 'TimeAdvanced', { from: 0, to: 0, keptUntil: position });
      const clock = { mode: 'running', rate: 1, tick: 5, catchUp: 60 };
      const log = await newLog([
        ofWorld(1, 1, 'WorldCreated', {}),
        ...range(2, 3000).map((position) => tick(position, position)),
        ofWorld(3001, 3001, 'ClockSet', { clock, keptUntil: 3001 }),
        event(3002, { version: 1 }),
        ...range(3003, LAST).map((position) => tick(position, position - 1)),
      ]);
      let mostPages = 0;
      const watched = log.within({
        async rows(text, values) {
          const [row] = await log.sql.rows<any>(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${text}`, values);
          const { Plan: plan } = row['QUERY PLAN'][0];
          mostPages = Math.max(mostPages, plan['Shared Hit Blocks'] + plan['Shared Read Blocks']);
          return log.sql.rows(text, values);
        },
      });
      const positions = async (choice: Partial<EventRange>) =>
        (await watched.events.read({ after: 0, limit: 10, ...choice })).map(({ position }) => position);

      expect(await positions({ ticks: 'none' })).toEqual([1, 3001, 3002]);
      expect(await positions({ ticks: 'last' })).toEqual([1, 3000, 3001, 3002, LAST]);
      expect(await positions({ ticks: 'ends' })).toEqual([1, 2, 3000, 3001, 3002, 3003, LAST]);
      expect(await watched.events.leadingTicks(0, LAST)).toHaveLength(4);
      expect(await watched.events.positionBehind(LAST, 1)).toBe(3001);
      expect(await watched.storedClock()).toMatchObject({ clock: { rate: 1 }, keptUntil: LAST });
      expect(await positions({ ticks: 'last', after: 3000, upTo: 3005 })).toEqual(range(3001, 3005));
      expect(await positions({ ticks: 'last', limit: 2 })).toEqual([1, 3000]);
      expect(await positions({ ticks: 'last', after: 5, upTo: 2000 })).toEqual([2000]);
      expect(await positions({ ticks: 'last', stream: 'world' })).toEqual([1, 3000, 3001, LAST]);
      const [loaded] = await watched.load(['world']);
      expect(loaded?.entry).toMatchObject({ version: LAST - 1, state: { clock, keptUntil: LAST } });
      expect(await watched.worldState(2500)).toMatchObject({ clock: { mode: 'paused' }, keptUntil: 2500 });
      // The ticks fill over 100 pages. Finding a version by halving takes about 50.
      expect(mostPages).toBeLessThan(70);
    });

    it('hands out whole commands, even one longer than a page', async () => {
      const ends = [3, 2500];
      const log = await newLog(range(1, 2500).map((at) => event(at, { last: ends.includes(at) })));
      expect(positionsOf(await log.events.wholeCommands(0))).toEqual([1, 2, 3]);
      expect(positionsOf(await log.events.wholeCommands(3))).toEqual(range(4, 2500));
    });

    it('lists each stream once, across pages', async () => {
      const ids = ['b', 'a', 'c', 'a'];
      const log = await newLog(ids.map((id, index) => event(index + 1, { stream: `character/${id}` })));
      const pages = [];
      for await (const page of log.streams(2)) pages.push(page);
      expect(pages).toEqual([['character/a', 'character/b'], ['character/c']]);
    });

    it('writes nothing at all for a stale revision', async () => {
      const log = await newLog(annsLife(1));
      await commit(log, { tagsAdded: [{ stream: ANN, tag: 'old' }] });
      const before = await log.writerState();
      const written = await commit(log, {
        expectedRevision: 1,
        events: [event(2)],
        journal: { entries: [entry('ann', 'key')] },
        jobs: [job('running')],
        timers: [{ stream: ANN, due: 1 }],
        tagsAdded: [{ stream: ANN, tag: 'new' }],
        tagsRemoved: [{ stream: ANN, tag: 'old' }],
        snapshots: [{ stream: ANN, version: 2, state: { id: 'ann' } }],
        seeds: [{ firstPosition: 2, seed: 'seed', salt: 'salt', epoch: 0, chosen: true, borrowed: false }],
      });
      expect(written).toBe(false);
      expect(await log.writerState()).toEqual(before);
      expect(positionsOf(await everything(log))).toEqual([1]);
      expect(await log.journal.withKeys([{ caller: 'ann', key: 'key' }])).toEqual([]);
      expect((await log.dueTimers(0, 9, 9)).timers).toEqual([]);
      expect([await log.tagged('old'), await log.tagged('new')]).toEqual([[ANN], []]);
      expect(await log.load([ANN])).toMatchObject([{ snapshotVersion: 0 }]);
    });

    it.each([
      ['position', event(1, { version: 2 })],
      ['version of a stream', event(2, { version: 1 })],
    ])('refuses a %s twice, as a fault and not an outage', async (_, twin) => {
      const log = await newLog(annsLife(1));
      await expect(commit(log, { events: [twin] })).rejects.toMatchObject({ code: '23505' });
      expect(await log.head()).toMatchObject({ position: 1, revision: 1 });
    });

    it('writes a commit only if the one that it follows was written', async () => {
      const log = await newLog();
      const next = { expectedRevision: 0, head: event(1), stateVersion: 1, events: [event(1)] };
      expect([await log.append(next, Promise.resolve(false)), await everything(log)]).toEqual([false, []]);
      expect(await log.append(next, Promise.resolve(true))).toBe(true);
    });

    it('lets one of many racing writers through', async () => {
      const log = await newLog();
      const rivals = range(1, 20).map(() => event(1));
      const won = await Promise.all(
        rivals.map((each) => commit(log, { expectedRevision: 0, events: [each] })),
      );
      expect(await everything(log)).toEqual(rivals.filter((_, index) => won[index]));
      expect(won.filter(Boolean)).toHaveLength(1);
    });
  });

  describe('commits that worlds share', () => {
    const transactionsOf = (logs: readonly WorldLog[]) =>
      database.rows('SELECT DISTINCT xmin::text FROM events WHERE world = ANY ($1::integer[])', [
        logs.map(({ world }) => world),
      ]);

    it('are one transaction, of which a world whose head has moved gets nothing', async () => {
      const logs = [await newLog(), await newLog(), await newLog()];
      const commits = [first(), first({ expectedRevision: 7 }), first({ timers: [{ stream: ANN, due: 3 }] })];
      const shared = new SharedCommits(database);
      const written = await Promise.all(logs.map(({ world }, index) => shared.append(world, commits[index])));
      expect(written).toEqual([true, false, true]);
      expect(await Promise.all(logs.map(everything))).toEqual([commits[0].events, [], commits[2].events]);
      const timers = await Promise.all(logs.map(async (log) => (await log.dueTimers(0, 9, 9)).timers));
      expect(timers).toEqual([[], [], [{ stream: ANN, due: 3 }]]);
      expect(await transactionsOf(logs)).toHaveLength(1);
    });

    it('let a faulty one fail alone, and one of two writers of a world through', async () => {
      const [sound, faulty, contested] = [await newLog(), await newLog(), await newLog()];
      const shared = new SharedCommits(database);
      const outcomes = await Promise.allSettled([
        shared.append(contested.world, first()),
        shared.append(sound.world, first()),
        shared.append(contested.world, first()),
        shared.append(faulty.world, first({ events: [event(1), event(1)] })),
      ]);
      expect([outcomes[1], outcomes[3]]).toMatchObject([{ value: true }, { reason: { code: '23505' } }]);
      expect([outcomes[0].value, outcomes[2].value].sort()).toEqual([false, true]);
      expect(await everything(contested)).toHaveLength(1);
    });
  });

  describe('a receipt', () => {
    it('stores of its result only what its event lacks, and gives all of it', async () => {
      const log = await newLog(annsLife(1));
      const thrown = { target: 4, needed: 1, roll: 13, tale: 'A long one. '.repeat(50) };
      const own = { ...entry('ann', 'k'), firstPosition: 2, position: 3, result: { won: true, ...thrown } };
      const events = [event(2), event(3, { data: { ...thrown, dice: [] }, commandId: own.commandId })];
      await commit(log, { events, journal: { entries: [own] } });
      expect(await log.journal.withKeys([{ caller: 'ann', key: 'k' }])).toEqual([own]);
      expect((await log.journal.pages(0, 3).next()).value).toEqual([own]);
      expect(await database.rows('SELECT result FROM receipts WHERE world = $1', [log.world])).toEqual([
        { result: [1, { won: [true, 0], dice: [] }] },
      ]);

      const untouched = { names: [], entries: [], notes: [], readings: [], states: [] };
      const reshaped = { ...events[1], data: { throw: thrown } };
      await commit(log, { erasure: { character: 'bob', events: [reshaped], ...untouched } });
      expect(await log.journal.entries([own.commandId])).toEqual([own]);
    });

    it('keeps out a commit that takes its key for new', async () => {
      const log = await newLog();
      await commit(log, { journal: { entries: [{ ...entry('ann', 'k'), position: 5 }] } });
      const taking = (caller: string, key: string, inherited = 0) =>
        commit(log, { newKeys: { keys: [{ caller, key }], inherited } });
      expect([await taking('ann', 'k'), await taking('bob', 'k', 5)]).toEqual([false, false]);
      expect([await taking('ann', 'other'), await taking('bob', 'k', 4)]).toEqual([true, true]);
    });

    it('is found by its id, and by its key for its own caller and world', async () => {
      const [log, other] = [await newLog(), await newLog()];
      const entries = [entry('ann', 'k'), entry('bob', 'k'), entry('ann', null), entry('ann', null)];
      await commit(log, { journal: { entries } });
      const keys = ['bob', 'cy'].map((caller) => ({ caller, key: 'k' }));
      expect(await log.journal.withKeys(keys)).toEqual([entries[1]]);
      expect(await log.journal.entries([entries[2].commandId, randomUUID()])).toEqual([entries[2]]);
      expect(await other.journal.withKeys(keys)).toEqual([]);
      expect(await other.journal.entries([entries[2].commandId])).toEqual([]);
    });

    it('cannot reuse a key, and takes its events with it', async () => {
      const log = await newLog();
      await commit(log, { journal: { entries: [entry('ann', 'k')] } });
      await expect(
        commit(log, { journal: { entries: [entry('ann', 'k')] }, events: [event(1)] }),
      ).rejects.toThrow(/receipts_by_key/);
      expect(await everything(log)).toEqual([]);
    });
  });

  it('runs one job a world, and lets one commit end it and begin the next', async () => {
    const log = await newLog();
    const [first, second] = [job('running'), job('running')];
    await commit(log, { jobs: [first] });
    await expect(commit(log, { jobs: [second] })).rejects.toThrow(/jobs_running/);
    await commit(log, { jobs: [{ ...first, state: 'done' }, second] });
    expect([(await log.job(first.id))?.state, (await log.writerState()).job]).toEqual(['done', second]);
    expect(await runningJobs(database)).toMatchObject([
      { from: 0, to: 9, time: 0, idleMs: expect.any(Number) },
    ]);
  });

  describe('timers', () => {
    it('come by due time as a number, then bytewise by stream', async () => {
      const log = await newLog();
      const inOrder = [
        { due: 9, stream: 'z' },
        ...['a-b', 'a/b', 'a10', 'a9', 'a_b', 'ab'].map((stream) => ({ due: 10, stream })),
        { due: 2 ** 31, stream: 'a' },
      ];
      await commit(log, { timers: inOrder.toReversed() });
      expect(await log.dueTimers(0, 2 ** 31, 9)).toEqual({ timers: inOrder, more: false });
      expect(await log.dueTimers(10, 10, 2)).toEqual({ timers: inOrder.slice(1, 3), more: true });
      expect((await log.dueTimers(10, 2 ** 31, 9, 'a_b')).timers).toEqual(inOrder.slice(5));
    });

    it('can be put off and ended', async () => {
      const log = await newLog();
      await commit(log, { timers: ['a', 'b'].map((stream) => ({ stream, due: 1 })) });
      await commit(log, {
        timers: [
          { stream: 'a', due: null },
          { stream: 'b', due: 5 },
        ],
      });
      expect((await log.dueTimers(0, 9, 9)).timers).toEqual([{ stream: 'b', due: 5 }]);
    });
  });

  describe('a snapshot', () => {
    /** Its name differs from the log's, which shows whether it was used. */
    async function snapshotted(): Promise<WorldLog> {
      const life = annsLife(5);
      const log = await newLog(life.slice(0, 3));
      const [{ entry }] = await log.load([ANN]);
      const state = { ...entry.state!, name: 'Cached' };
      await commit(log, { snapshots: [{ ...entry, state }] });
      await commit(log, { events: life.slice(3) });
      return log;
    }

    it('is loaded with the events since', async () => {
      expect(await (await snapshotted()).load([ANN, 'character/nobody'])).toMatchObject([
        { snapshotVersion: 3, entry: { version: 5, due: 6, state: { name: 'Cached' } } },
        { snapshotVersion: 0, entry: { version: 0, state: undefined } },
      ]);
    });

    it('of another state version is passed over', async () => {
      const { world } = await snapshotted();
      expect(await new WorldLog(database, world, upgraded).load([ANN])).toMatchObject([
        { snapshotVersion: 0, entry: { version: 5, due: 6, state: { name: 'Ann' } } },
      ]);
    });

    it('is passed over for a moment before it', async () => {
      expect(await (await snapshotted()).load([ANN], 2)).toMatchObject([
        { snapshotVersion: 0, entry: { version: 2, state: { name: 'Ann' } } },
      ]);
    });

    it('is not needed to load a long stream among many', async () => {
      const log = await newLog(annsLife(100));
      const [ann] = await log.load([ANN, ...range(1, 1000).map((id) => `character/${id}`)]);
      expect(ann.entry).toMatchObject({ version: 100, due: 101 });
    });
  });

  it('derives timers and tags again for a new state version, and keeps secrets meanwhile', async () => {
    const lair = event(3, { stream: 'cave/lair', version: 1, time: 2, type: 'Dug' });
    const old = await newLog([...annsLife(2), { ...lair, data: { hidden: true, dripsAt: null } }]);
    await commit(old, {
      timers: [{ stream: lair.stream, due: 7 }],
      tagsAdded: [{ stream: ANN, tag: 'old' }],
    });
    const log = new WorldLog(database, old.world, upgraded);
    expect([...(await log.hiddenAmong([lair.stream, ANN]))]).toEqual([lair.stream]);

    await database.transaction((sql) => reindex(log.within(sql)));
    expect((await log.dueTimers(0, 9, 9)).timers).toEqual([{ stream: ANN, due: 3 }]);
    expect([await log.tagged('old'), await log.tagged('hidden')]).toEqual([[], [lair.stream]]);
    await expect(database.transaction((sql) => reindex(old.within(sql)))).rejects.toThrow(/newer Leyline/);
  });

  describe('concurrent transactions', () => {
    it('each commit or roll back whole', async () => {
      const ids = range(1, 60).map((number) => `racer-${number}`);
      const fails = (index: number) => index % 3 === 0;
      await Promise.allSettled(
        ids.map((id, index) =>
          database.transaction(async (sql) => {
            await insertWorld(sql, id, settings, 1);
            await sql.rows(index % 6 === 0 ? 'SELECT 1 / 0' : 'SELECT 1');
            if (fails(index)) throw new Error('A change of mind');
          }),
        ),
      );
      const found = await Promise.all(ids.map((id) => findWorld(database, id)));
      expect(found.map((row) => row?.id)).toEqual(ids.map((id, index) => (fails(index) ? undefined : id)));
    });

    it('take turns under a world’s lock', async () => {
      const log = await newLog();
      const addOne = () =>
        database.transaction(async (sql) => {
          const inside = log.within(sql);
          await inside.lock();
          return commit(inside, { events: [event((await inside.head()).position + 1)] });
        });
      expect(await Promise.all(range(1, 20).map(addOne))).not.toContain(false);
      expect(positionsOf(await everything(log))).toEqual(range(1, 20));
    });

    it('give a world’s id to one of them', async () => {
      const keys = await Promise.all(range(1, 5).map(() => insertWorld(database, 'wanted', settings, 1)));
      expect(keys.filter((key) => key !== undefined)).toEqual([(await findWorld(database, 'wanted'))?.key]);
    });
  });

  describe('migrations', () => {
    const tables = async () =>
      (
        await database.rows<any>(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`)
      ).map(({ tablename }) => tablename);

    it('leave a database that is up to date as it was, once it is opened again', async () => {
      const life = annsLife(3);
      const { world } = await newLog(life);
      await database.close();
      database = await open();
      expect(await everything(new WorldLog(database, world, lanterns))).toEqual(life);
      expect(await database.rows('SELECT FROM leyline_migrations')).toHaveLength(MIGRATIONS.length);
    });

    it('refuse a database that a newer Leyline has migrated', async () => {
      await database.rows(
        `INSERT INTO leyline_migrations (timestamp, name) VALUES (9999999999999, 'Future')`,
      );
      await expect(migrate(database)).rejects.toThrow(NewerDatabase);
      await database.rows(`DELETE FROM leyline_migrations WHERE name = 'Future'`);
    });

    it('can each be undone, and run again by apps that start together', async () => {
      const before = await tables();
      for (let left = MIGRATIONS.length; left > 0; left--) await database.dataSource.undoLastMigration();
      expect(await tables()).toEqual(['leyline_migrations']);
      await Promise.all([migrate(database), migrate(database), migrate(database)]);
      expect(await tables()).toEqual(before);
    });
  });
}

describe('the store on PGlite', () => {
  const folder = tempFolder('store');
  describe('by contract', () => {
    contract(() => openEmbedded(folder.path));

    it('refuses a second opening of its folder', async () => {
      await expect(openEmbedded(folder.path)).rejects.toThrow(FolderInUse);
    });
  });

  it.each([
    [
      'of another major version',
      'PG_VERSION',
      /PostgreSQL 18, and this Leyline embeds PostgreSQL 19.*Export/,
    ],
    ['that has lost its version', 'other', /PG_VERSION is missing or empty/],
  ])('refuses a database %s, and leaves it as it is', async (_, file, message) => {
    const { path } = tempFolder('version');
    mkdirSync(join(path, 'database'));
    writeFileSync(join(path, 'database', file), '18\n');
    await expect(openEmbedded(path)).rejects.toThrow(message);
    expect(readdirSync(join(path, 'database'))).toEqual([file]);
  });

  it('is kept out of a folder by another process, until that is killed', async () => {
    const { path } = tempFolder('lock');
    const hold = `const file = fs.openSync(process.argv[1], 'a+');
      console.log(require('fs-native-extensions').tryLock(file));
      process.stdin.resume();`;
    const holder = spawn(process.execPath, ['--input-type=commonjs', '-e', hold, join(path, 'lock')]);
    try {
      expect(String(await once(holder.stdout, 'data'))).toContain('true');
      expect(() => lockFolder(path)).toThrow(/LEYLINE_DATA_DIR/);
    } finally {
      holder.kill('SIGKILL');
    }
    await once(holder, 'exit');
    expect(() => lockFolder(path)()).not.toThrow();
  });
});

describeWith(['postgres'], 'the store on PostgreSQL', () => {
  let postgres: Postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  describe('by contract', () => contract(() => openPostgres(postgres.url)));
  afterAll(() => postgres.stop());

  it('tells a cut connection from a fault, and goes on with a new one', async () => {
    const database = await openPostgres(postgres.url);
    const cut = database.transaction((sql) => sql.rows('SELECT pg_terminate_backend(pg_backend_pid())'));
    await expect(cut).rejects.toThrow(DatabaseUnavailable);
    expect(await database.rows('SELECT 1 AS one')).toEqual([{ one: 1 }]);
    await database.close();
  });

  it.each(['JSON', 'JSONB'] as const)(
    'reads %s the same when another library replaces pg’s parser',
    async (type) => {
      const id = pg.types.builtins[type];
      const original = pg.types.getTypeParser(id);
      const database = await openPostgres(postgres.url);
      pg.types.setTypeParser(id, () => 'replaced');
      try {
        expect(await database.rows(`SELECT '{"a": 1}'::${type} AS data`)).toEqual([{ data: { a: 1 } }]);
      } finally {
        pg.types.setTypeParser(id, original);
        await database.close();
      }
    },
  );

  it('does not make worlds that share a commit wait for one that is locked', async () => {
    const database = await openPostgres(postgres.url);
    const [locked, free] = [
      await insertWorld(database, 'locked', settings, 1),
      await insertWorld(database, 'free', settings, 1),
    ];
    const shared = new SharedCommits(database);
    const { late } = await database.transaction(async (sql) => {
      await new WorldLog(sql, locked, lanterns).lock();
      const late = shared.append(locked, first());
      expect(await shared.append(free, first())).toBe(true);
      return { late };
    });
    expect(await late).toBe(true);
    await database.close();
  });

  it('carries a signal to another process', async () => {
    const [here, there] = [new Signals(postgres.url), new Signals(postgres.url)];
    const heard = new Set<string>();
    there.listen('appended', (world) => heard.add(world));
    await eventually(() => {
      here.send('appended', 'auran');
      expect([...heard]).toEqual(['auran']);
    });
    await Promise.all([here.close(), there.close()]);
  });
});
