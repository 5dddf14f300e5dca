import { describe, expect, it } from '@jest/globals';
import { pagesOf, problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { campaign, corrupt, DAY, dropping, giving, RA, retcon, undo } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

const listed = async (world: World, query = '') => (await world.get(`/history/commands${query}`)).items;
const points = (count: number) => ({ ...RA, points: count, reason: 'Dark deeds' });
const inserting = ({ commandId }: any, count: number) => ({
  before: commandId,
  command: 'AdjustCorruption',
  body: points(count),
});

describe('the journal', () => {
  it('lists each accepted command as it was sent, for the Judge alone, without a key or a seed', async () => {
    const world = await campaign(served.api);
    const player = await world.as('player', 'ra-ramses');
    const { position: after } = await world.get();
    const advance = await world.send('AdvanceTime', { by: { days: 2 } });
    const left = await player.send('LeavePlace', RA, { 'idempotency-key': 'a-private-key' });
    expect((await player.attempt('Reside', { ...RA, place: 'nowhere' })).status).toBe(404);
    await world.send('RevealSeed', { nextSeed: 'a-private-seed' });

    const { text, body } = await world.request('GET', `/history/commands?after=${after}`);
    expect(body.items).toMatchObject([
      { commandId: advance.commandId, command: 'AdvanceTime', actor: 'operator', time: 0 },
      { command: 'LeavePlace' },
      { command: 'RevealSeed', body: {} },
    ]);
    const { commandId, position } = left;
    expect(body.items[1]).toEqual({
      ...{ commandId, command: 'LeavePlace', body: RA, actor: player.tokenId },
      ...{ position, time: 2 * DAY, status: 'stands' },
    });
    expect(text).not.toContain('private');
    expect(await problem(player.request('GET', '/history/commands'))).toBe('403 forbidden');
  });

  it('says what stands, what took whose place, and where a command was put in', async () => {
    const world = await campaign(served.api);
    const [first, second, third] = [
      await corrupt(world, 1),
      await corrupt(world, 2),
      await corrupt(world, 3),
    ];
    await undo(world, third);
    const once = await retcon(world, giving(first, points(4)), dropping(second), inserting(second, 5));
    const byPoints = async () =>
      Object.fromEntries(
        (await listed(world, '?command=AdjustCorruption')).map((each) => [each.body.points, each]),
      );
    const { 4: four, 5: five } = await byPoints();
    const twice = await retcon(world, giving(four, points(6)), giving(five, points(7)), inserting(five, 8));

    const all = await byPoints();
    expect(all).toMatchObject({
      1: { status: 'replaced', replacedBy: all[6].commandId },
      2: { status: 'dropped' },
      3: { status: 'undone' },
      4: { status: 'replaced', retcon: once.commandId, replaces: first.commandId },
      5: { status: 'replaced', retcon: once.commandId, before: second.commandId },
      6: { status: 'stands', retcon: twice.commandId, replaces: four.commandId },
      7: { status: 'stands', replaces: five.commandId, before: second.commandId },
      8: { status: 'stands', before: five.commandId },
    });
    expect(all[5]).not.toHaveProperty('replaces');

    await undo(world, twice);
    expect(
      Object.values<any>(await byPoints())
        .map(({ status }) => status)
        .join(' '),
    ).toBe('replaced dropped undone stands stands undone undone undone');
  });

  it('gives a command the time that a corrected advance has given it', async () => {
    const world = await campaign(served.api);
    const advance = await world.send('AdvanceTime', { by: { days: 9 } });
    await corrupt(world, 1);
    await retcon(world, giving(advance, { by: { days: 4 } }));
    expect(await listed(world, '?command=AdjustCorruption,AdvanceTime')).toMatchObject([
      { commandId: advance.commandId, status: 'replaced' },
      { command: 'AdjustCorruption', status: 'stands', time: 4 * DAY },
      { command: 'AdvanceTime', status: 'stands', time: 0, replaces: advance.commandId },
    ]);
  });

  it('is paged without a gap or a repeat where entries share a position, and filtered by stream', async () => {
    const world = await campaign(served.api);
    const other = await corrupt(world, 1, 'balbus');
    const { commandId, result } = await retcon(world, ...[1, 2, 3].map((each) => inserting(other, each)));
    const all = await listed(world);
    expect(new Set(all.slice(-4).map(({ position }) => position)).size).toBe(1);
    for (const limit of [1, 2, 7])
      expect((await pagesOf(world, `/history/commands?limit=${limit}`)).flat()).toEqual(all);

    const own = (await pagesOf(world, '/history/commands?stream=character/ra-ramses&limit=2')).flat();
    expect(own.map((each) => each.commandId)).toEqual([
      all[0].commandId,
      all[3].commandId,
      commandId,
      ...result.added,
    ]);
  });

  it.each(['after=nonsense', 'after=-1', 'command=Nonsense', 'stream=nonsense', 'status=stands'])(
    'refuses ?%s',
    async (query) => {
      const world = await served.api.createWorld();
      expect(await problem(world.request('GET', `/history/commands?${query}`))).toBe('400 invalid-request');
    },
  );
});
