import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { Database } from '@leyline/store';
import { BALBUS, BALDUR } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import { corrupt, undo } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();

const ranked = (rank: string) => ({ name: 'Barrow', area: 2500, power: { source: 'chaos', rank } });
const keyed = (key: string) => ({ 'idempotency-key': key });

const correct = (world: World, ...changes: object[]) => world.send('Retcon', { changes, reason: 'A slip' });
const corruptionOf = async (world: World, id = 'baldur') =>
  (await world.read(`/characters/${id}`)).corruption;

async function barrow(years = 3) {
  const world = await served.api.createWorld();
  for (const sheet of [BALDUR, BALBUS]) await world.send('CreateCharacter', sheet);
  const { commandId } = await world.send('CreatePlace', ranked('major'));
  const resided = await world.send('Reside', { character: 'baldur', place: 'barrow' });
  const advanced = await world.send('AdvanceTime', { by: { years } }, keyed('advance'));
  return { world, resided, advanced, toMinor: { commandId, body: ranked('minor') } };
}

async function forkOf(world: World): Promise<World> {
  return served.api.world((await world.post('/forks', { id: `${world.id}-fork` })).id);
}

afterEach(() => void jest.restoreAllMocks());

describe('a retcon', () => {
  it('does what its preview said, which recorded nothing', async () => {
    const { world, advanced, toMinor } = await barrow();
    const { added, ...preview } = await world.post('/previews/Retcon', { changes: [toMinor] });
    expect((await world.read('')).position).toBe(advanced.position);
    expect(preview.differences[0]).toMatchObject({ before: { corruption: 36 }, after: { corruption: 12 } });
    expect((await correct(world, toMinor)).result).toMatchObject(preview);
    expect(await corruptionOf(world)).toBe(12);
    await world.send('AdvanceTime', { by: { years: 1 } });
    expect(await corruptionOf(world)).toBe(16);
  });

  it('names the commands that would be refused', async () => {
    const { world, resided, toMinor } = await barrow();
    const body = { changes: [{ commandId: toMinor.commandId, drop: true }], reason: '.' };
    const answer = await world.attempt('Retcon', body);
    expect(await problem(answer)).toBe('422 has-dependents');
    expect(answer.body.refused).toMatchObject([{ commandId: resided.commandId, command: 'Reside' }]);
    expect((await world.post('/previews/Retcon', body)).refused).toEqual(answer.body.refused);
  });

  it('is the Judge’s alone, and so is its preview', async () => {
    const { world, toMinor } = await barrow();
    const [asPlayer, body] = [await world.as('player', 'baldur'), { changes: [toMinor], reason: '.' }];
    expect(await problem(asPlayer.attempt('Retcon', body))).toBe('403 forbidden');
    expect(await problem(asPlayer.request('POST', '/previews/Retcon', { body }))).toBe('403 forbidden');
  });

  it('is recorded once under one key', async () => {
    const { world, advanced } = await barrow();
    const body = { character: 'balbus', points: 1, reason: '.' };
    const changes = [{ before: advanced.commandId, command: 'AdjustCorruption', body }];
    const send = () => world.send('Retcon', { changes, reason: '.' }, keyed('once'));
    const [first, second] = await Promise.all([send(), send()]);
    expect([second, await send()]).toEqual([first, first]);
    expect(await corruptionOf(world, 'balbus')).toBe(1);
  });

  it('loses none of the commands that are sent with it', async () => {
    const { world, toMinor } = await barrow();
    const some = () => [1, 2, 3].map(() => corrupt(world, 1, 'baldur'));
    await Promise.all([...some(), correct(world, toMinor), ...some()]);
    expect(await corruptionOf(world)).toBe(18);
  });

  it('waits for no advance, and then keeps a command that was decided in the midst of one in its place', async () => {
    const { world, toMinor } = await barrow(0);
    let during: Promise<any[]> | undefined;
    shortenChunks(async (due) => {
      if (!due) return;
      during ??= Promise.all([
        corrupt(world, 1, 'baldur'),
        world.attempt('Retcon', { changes: [toMinor], reason: '.' }),
      ]);
      await new Promise((resolve) => setTimeout(resolve, 10));
    });
    const advanced = await world.send('AdvanceTime', { by: { years: 3 } });
    const [adjusted, refused] = await during!;
    expect(await problem(refused)).toBe('409 advance-running');
    expect(adjusted.time).toBeLessThan(advanced.time);
    const { events } = await correct(world, toMinor);
    expect(events.find(({ data }: any) => data.retold?.commandId === adjusted.commandId).time).toBe(
      adjusted.time,
    );
    expect(await corruptionOf(world)).toBe(13);
  });

  it('reaches the steps of a roster, and can drop one whole', async () => {
    const world = await served.api.createWorld();
    const created = await world.send('CreateCharacter', BALDUR);
    const roster =
      'id,name,kind,level,alignment\nbaldur,Baldur,spellcaster,8,neutral\nada,Ada,none,1,lawful\n';
    const imported = await world.post('/roster', roster, { 'content-type': 'text/csv' });
    await correct(world, { commandId: created.commandId, body: { ...BALDUR, abilities: { wis: 15 } } });
    expect(await world.read('/characters/baldur')).toMatchObject({ level: 8, abilities: { wis: 15 } });
    await correct(world, { commandId: imported.commandId, drop: true });
    expect((await world.read('/characters')).items).toMatchObject([{ id: 'baldur', level: 7 }]);
  });
});

describe('an undo', () => {
  it('takes back a retcon, and the clock that it moved', async () => {
    const { world, advanced } = await barrow();
    const retcon = await correct(world, { commandId: advanced.commandId, body: { by: { years: 1 } } });
    expect([retcon.time * 3, await corruptionOf(world)]).toEqual([advanced.time, 12]);
    expect((await undo(world, retcon)).body.time).toBe(advanced.time);
    expect(await corruptionOf(world)).toBe(36);
    expect((await undo(world, advanced)).body.time).toBe(0);
    expect(await corruptionOf(world)).toBe(0);
  });

  it('leaves the commands that an undone retcon replaced open to another', async () => {
    const { world, toMinor } = await barrow();
    await undo(world, await correct(world, toMinor));
    await correct(world, toMinor);
    expect(await corruptionOf(world)).toBe(12);
  });

  it('does not pull the ground from under a retcon', async () => {
    const { world, advanced, toMinor } = await barrow();
    const [reached, apart] = [await corrupt(world, 1, 'baldur'), await corrupt(world, 1, 'balbus')];
    const retcon = await correct(world, toMinor);
    expect((await undo(world, apart)).status).toBe(200);
    for (const command of [reached, advanced])
      expect((await undo(world, command)).body.dependents[0].commandId).toBe(retcon.commandId);
    expect((await undo(world, toMinor)).body.detail).toBe('A retcon has replaced that command.');
    expect((await undo(world, { commandId: retcon.result.added[0] })).body.detail).toMatch(/^A retcon put/);
    const later = await correct(world, { commandId: reached.commandId, drop: true });
    expect((await undo(world, retcon)).body.dependents).toMatchObject([{ commandId: later.commandId }]);
  });

  it('is not taken back by a retcon of something earlier', async () => {
    const { world, toMinor } = await barrow();
    const slip = await corrupt(world, 5, 'baldur');
    await undo(world, slip);
    await correct(world, toMinor);
    expect(await corruptionOf(world)).toBe(12);
    const changes = [{ commandId: slip.commandId, drop: true }];
    expect(await problem(world.attempt('Retcon', { changes, reason: '.' }))).toBe('422 already-undone');
  });
});

describe('a fork', () => {
  it('can correct the past that it inherited, and leaves its parent’s alone', async () => {
    const { world, toMinor } = await barrow();
    const fork = await forkOf(world);
    await correct(fork, toMinor);
    expect([await corruptionOf(fork), await corruptionOf(world)]).toEqual([12, 36]);
  });

  it('answers a retry from a new token of the same role as its parent did', async () => {
    const { world, advanced } = await barrow();
    const rest = async (from: World) => from.send('Rest', { character: 'balbus' }, keyed('1'));
    const rested = await rest(await world.as('player', 'balbus'));
    const fork = await forkOf(world);
    const judge = await fork.as('judge');
    expect(await rest(await fork.as('player', 'balbus'))).toEqual(rested);
    expect(await judge.send('AdvanceTime', { by: { years: 3 } }, keyed('advance'))).toEqual(advanced);
    expect(await problem(judge.attempt('Rest', { character: 'balbus' }, keyed('1')))).toBe(
      '422 rested-too-soon',
    );
    const another = await fork.as('player', 'baldur');
    expect((await another.send('Rest', { character: 'baldur' }, keyed('1'))).position).toBeGreaterThan(
      rested.position,
    );
  });

  it('gets no seed with the journal', async () => {
    const { world } = await barrow(0);
    await world.send('RevealSeed', { nextSeed: 'the next seed' });
    const stored = await served.app.nest.get(Database).rows('SELECT body, result FROM receipts');
    const { items } = await world.get('/history/commands?command=RevealSeed');
    expect([items.length, stored.length > 0]).toEqual([1, true]);
    expect(JSON.stringify([stored, items])).not.toMatch(/the next seed/);
  });
});
