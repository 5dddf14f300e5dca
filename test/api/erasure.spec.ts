import { describe, expect, it } from '@jest/globals';
import { workOutErasure } from '@leyline/kernel';
import { Worlds } from '@leyline/platform';
import { Database, StoredArchive } from '@leyline/store';
import fc from 'fast-check';
import { ownMark, withMarks } from '../../libs/rulesets/marked-play.fixture.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { games } from '../../libs/rulesets/random-play.fixture.js';
import type { World } from './api.fixture.js';
import { routesHolding, tablesHolding } from './everywhere.fixture.js';
import {
  copyOf,
  dropping,
  expectSound,
  forkOf,
  giving,
  inVersion1,
  retcon,
  undo,
} from './history.fixture.js';
import { send } from './roster.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

const COMMONER = { kind: 'none', level: 1, alignment: 'neutral' };
const erase = (world: World, character: string, reason = 'Asked to be forgotten') =>
  world.send('EraseCharacter', { character, reason });
const sql = (text: string, values?: unknown[]) => served.app.nest.get(Database).rows<any>(text, values);
const eventsOf = async (world: World, id: string) =>
  (await world.get(`/history/events?stream=character/${id}&limit=1000`)).items;

describe('the canary of an erasure', () => {
  it.each(PLAYS.map((play) => [play.ruleset.id, play] as const))(
    'is in no route and no table after random play of %s',
    async (ruleset, play) => {
      const world = await served.api.createWorld({
        ruleset,
        pacing: ruleset.length % 2 ? 'clocked' : 'instant',
      });
      const [steps] = fc
        .sample(games(play, 60), { seed: 15, numRuns: 1 })
        .map((all) => withMarks(play.ruleset, all));
      const { body: sheet } = steps.find(({ name }) => name === 'CreateCharacter')!;
      const character = sheet.id;
      const mark = ownMark(character);
      const sent: { name: string; body: object; key: Record<string, string>; reply: any }[] = [];
      async function attempt(name: string, body: object) {
        const key = { 'idempotency-key': `key-${sent.length}` };
        const { status, body: reply } = await world.attempt(name, body, key);
        if (status === 200) sent.push({ name, body, key, reply });
        return reply;
      }
      const renaming = (name: string) => ({ character, name: `${name} ${mark}`, reason: `Why ${mark}` });
      const correcting = (...changes: object[]) => ({ changes, reason: `Why ${mark}`, dropRefused: true });

      for (const { name, body } of steps.slice(0, play.opening.length)) await attempt(name, body);
      const undone = await attempt('UpdateCharacter', renaming('Undone'));
      await attempt('UndoCommand', { commandId: undone.commandId, reason: `Why ${mark}` });
      const replaced = await attempt('UpdateCharacter', renaming('Replaced'));
      const listing = (await world.get('/roster')).replaceAll('Replaced', 'Listed');
      expect((await send(world, listing)).body.changes).toMatchObject([{ id: character }]);
      for (const { name, body } of steps.slice(play.opening.length)) await attempt(name, body);
      const inserted = { before: replaced.commandId, command: 'UpdateCharacter', body: renaming('Inserted') };
      expect(
        await attempt('Retcon', correcting(giving(replaced, renaming('Retold')), inserted)),
      ).toHaveProperty('result');
      const { position } = await world.get();
      const [{ id: job }] = await sql(
        `INSERT INTO background_jobs (id, world, kind, caller, body, outcome, due_at)
         SELECT gen_random_uuid(), key, 'retcon', '{}', 'null', $2::text::json, now() + interval '1 day' FROM worlds WHERE id = $1 RETURNING id`,
        [world.id, JSON.stringify({ result: sent.at(-1)!.reply })],
      );
      const ids = [character, replaced.commandId, job];
      const others = (await world.read('/characters')).items.filter(({ id }) => id !== character);
      const histories = await Promise.all(others.map(({ id }) => eventsOf(world, id)));

      expect(await routesHolding(world, mark, ids, position)).toEqual(
        expect.arrayContaining([
          '/characters/{id}',
          '/history/export',
          '/history/feed',
          '/history/commands',
          '/jobs/{id}',
        ]),
      );
      expect(await tablesHolding(served, mark)).toEqual(
        expect.arrayContaining([
          'background_jobs',
          'events',
          'facets',
          'journal_notes',
          'journal_readings',
          'receipts',
          'tags',
          'views',
        ]),
      );

      expect(JSON.stringify(await erase(world, character, `Why ${mark}`))).not.toContain(mark);
      expect(await world.get('/history/verify')).toMatchObject({ ok: true });
      expect(await routesHolding(world, mark, ids, position)).toEqual([]);
      for (const [at, { id }] of others.entries())
        expect((await eventsOf(world, id)).slice(0, histories[at].length)).toEqual(histories[at]);

      for (const { name, body, key, reply } of sent) {
        const again = await world.send(name, body, key);
        expect(again.commandId).toBe(reply.commandId);
        expect(JSON.stringify(again)).not.toContain(mark);
      }
      const copies = [await forkOf(world, { atPosition: position }), await copyOf(world)];
      await world.post('/read-model/rebuild');
      await retcon(world, dropping(sent.at(-1)!.reply), {
        before: sent[0].reply.commandId,
        command: 'AdvanceTime',
        body: { by: 1 },
      });
      for (const each of [world, ...copies]) await expectSound(each);
      expect(await world.read(`/characters/${character}`)).toMatchObject({
        name: '[erased]',
        retired: true,
        erased: true,
      });
      expect(await tablesHolding(served, mark)).toEqual([]);
    },
    60_000,
  );
});

describe('an erasure', () => {
  it('reaches the snapshots of a long life, and those that 0.1.0 kept', async () => {
    const world = await served.api.createWorld();
    await world.send('CreateCharacter', { id: 'old', name: 'Methuselah', ...COMMONER });
    const penance = { command: 'AdjustCorruption', body: { character: 'old', points: 1, reason: 'Age' } };
    await world.post('/batches', { commands: Array(100).fill(penance) });
    await sql(
      `INSERT INTO snapshots (world, state_version, version, position, stream, state)
       SELECT key, 1, 1, 2, 'character/old', '{"name": "Methuselah"}' FROM worlds WHERE id = $1`,
      [world.id],
    );
    expect(await tablesHolding(served, 'Methuselah')).toEqual(
      expect.arrayContaining(['snapshots', 'stream_snapshots']),
    );

    await erase(world, 'old');
    await expectSound(world);
    expect(await tablesHolding(served, 'Methuselah')).toEqual([]);
  });

  it('leaves a namesake alone, tells every role, and is final', async () => {
    const world = await served.api.createWorld();
    const created = await world.send('CreateCharacter', {
      id: 'one',
      name: 'Guard',
      ...COMMONER,
      labels: { post: 'gate' },
    });
    await world.send('CreateCharacter', { id: 'two', name: 'Guard', ...COMMONER, labels: { post: 'gate' } });
    for (const character of ['one', 'two'])
      await world.send('UpdateCharacter', { character, name: 'Captain', reason: 'Promoted' });
    const [before, spectator] = [await eventsOf(world, 'two'), await world.as('spectator')];
    const erased = await erase(world, 'one');

    expect(await eventsOf(world, 'two')).toEqual(before);
    expect((await world.read('/characters?label=post:gate')).items).toMatchObject([
      { id: 'two', name: 'Captain' },
    ]);
    expect(await sql(`SELECT readers FROM journal_readings WHERE key = '-character=guard'`)).toMatchObject([
      { readers: [[0, 'character/two', expect.any(Number)]] },
    ]);
    expect(erased.events[0].data).toEqual({
      character: 'one',
      positions: [2, 3, 6],
      streams: ['character/one'],
    });
    expect((await spectator.events()).slice(-2).map(({ type, data }) => [type, data])).toEqual([
      ['TextErased', { character: 'one' }],
      ['CharacterErased', { name: '[erased]' }],
    ]);

    const correct = async (change: object) =>
      (await world.attempt('Retcon', { changes: [change], reason: 'Why' })).body;
    expect((await undo(world, erased)).body.code).toBe('cannot-undo');
    expect((await correct(dropping(erased))).detail).toMatch(/erasure, which is final/);
    expect((await correct(giving(created, { name: 'Guard', ...COMMONER }))).code).toBe('erased');
    expect(await correct(giving(created, { name: '[erased]', ...COMMONER, level: 2 }))).toHaveProperty(
      'result',
    );
    expect(await world.read('/characters/one')).toMatchObject({ name: '[erased]', level: 2, retired: true });
    await erase(world, 'one');
    expect((await world.attempt('EraseCharacter', { character: 'three', reason: 'Why' })).status).toBe(404);
    await expectSound(world);
  });

  it('reaches a creation that was undone, and what an import warned of', async () => {
    const world = await served.api.createWorld();
    await undo(world, await world.send('CreateCharacter', { id: 'gone', name: 'Unmade Wren', ...COMMONER }));
    await world.send('CreateCharacter', { id: 'old', name: 'Retired Wren', ...COMMONER });
    await world.send('RetireCharacter', { character: 'old', reason: 'Wren left' });
    const { body } = await send(world, 'id,name,kind,level,alignment\nold,Retired Wren,none,1,neutral');
    expect(body.warnings[0].message).toContain('Wren');
    for (const character of ['gone', 'old']) await erase(world, character);
    await expectSound(world);
    expect(await tablesHolding(served, 'wren')).toEqual([]);
  });

  const asStoredBy: Record<string, (world: World) => Promise<World>> = {
    today: async (world) => world,
    async 'a release that kept no readings'(world) {
      const key = '(SELECT key FROM worlds WHERE id = $1)';
      await sql(`UPDATE receipts SET traced = false WHERE world = ${key}`, [world.id]);
      await sql(`DELETE FROM journal_readings WHERE world = ${key}`, [world.id]);
      return world;
    },
    'an export without a journal': (world) =>
      copyOf(world, (file) =>
        inVersion1(file)
          .map((line) => JSON.stringify(line))
          .join('\n'),
      ),
  };

  it.each(Object.entries(asStoredBy))('follows a name onto a corpse, as stored by %s', async (_, stored) => {
    const first = await served.api.createWorld();
    await first.send('CreatePlace', { name: 'Pit', area: 100, power: { source: 'chaos', rank: 'supreme' } });
    await first.send('CreateCharacter', { id: 'dead', name: 'Late Finch', ...COMMONER, hitPoints: 1 });
    await first.send('ImposeCondition', { character: 'dead', kind: 'dead', reason: 'Finch fell' });
    await first.send('LeaveCorpse', { place: 'pit', character: 'dead' });
    await first.send('LeaveCorpse', { place: 'pit', name: 'A stranger' });
    await first.send('RevealPlace', { place: 'pit' });
    const { position } = await first.send('InterDead', { place: 'pit', count: 1 });
    expect((await first.send('AdvanceTime', { by: { years: 1 } })).events).toContainEqual(
      expect.objectContaining({ type: 'CorpseRose', data: expect.objectContaining({ name: 'Late Finch' }) }),
    );
    const world = await stored(first);
    await erase(world, 'dead');
    expect(await world.get('/history/export')).not.toContain('Finch');
    expect((await world.get(`/history/places/pit?atPosition=${position}`)).corpses).toMatchObject([
      { name: '[erased]' },
      { name: 'A stranger' },
    ]);
    await expectSound(world);
  });

  it('reaches a read model that is parked, which goes on once it is retried', async () => {
    const world = await served.api.createWorld();
    await world.send('CreateCharacter', { id: 'parked', name: 'Parked Dunlin', ...COMMONER });
    await world.read('/characters');
    await sql(`UPDATE read_models SET parked = 'A fault' FROM worlds WHERE key = world AND worlds.id = $1`, [
      world.id,
    ]);
    await erase(world, 'parked');
    expect(await tablesHolding(served, 'dunlin')).toEqual([]);
    await world.post('/read-model/retry');
    expect((await world.read('/characters?sort=name')).items).toMatchObject([{ name: '[erased]' }]);
    await expectSound(world);
  });

  it('reads no more rows in a crowded world', async () => {
    async function rowsRead(crowd: number): Promise<number> {
      const world = await served.api.createWorld();
      const ids = Array.from({ length: crowd }, (_, at) => `c${at}`);
      await send(
        world,
        ['id,name,kind,level,alignment', ...ids.map((id) => `${id},Guard,none,1,lawful`)].join('\n'),
      );
      await world.send('CreatePlace', { name: 'Pit', area: 100, power: { source: 'chaos', rank: 'major' } });
      await Promise.all(ids.map((character) => world.send('Reside', { character, place: 'pit' })));
      await world.send('AdvanceTime', { by: { months: 3 } });
      const { log } = await served.app.nest.get(Worlds).get(world.id);
      const head = await log.head();
      return served.app.nest.get(Database).transaction(async (within) => {
        const counted = `SELECT sum(seq_tup_read + idx_tup_fetch)::integer AS rows FROM pg_stat_xact_user_tables`;
        const [before] = await within.rows<any>(counted);
        await workOutErasure(log.ruleset, new StoredArchive(log.within(within), head), 'c1');
        const [after] = await within.rows<any>(counted);
        return after.rows - before.rows;
      });
    }
    const few = await rowsRead(3);
    expect(few).toBeGreaterThan(0);
    expect(await rowsRead(100)).toBeLessThan(few * 1.2);
  });

  it('stores nothing if it cannot store all', async () => {
    const world = await served.api.createWorld();
    await world.send('CreateCharacter', { id: 'kept', name: 'Kept Lark', ...COMMONER });
    const before = await world.get('/history/export');
    await sql(`ALTER TABLE receipts ADD CONSTRAINT fault CHECK (body ->> 'name' <> '[erased]') NOT VALID`);
    const { status } = await world.attempt('EraseCharacter', { character: 'kept', reason: 'Why' });
    await sql('ALTER TABLE receipts DROP CONSTRAINT fault');
    expect([status, await world.get('/history/export')]).toEqual([500, before]);
    await erase(world, 'kept');
    expect(await world.get('/history/export')).not.toContain('Lark');
  });
});
