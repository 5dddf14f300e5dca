import { beforeAll, describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { eventually } from '../services/index.js';
import { problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { Listener, RA } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

/** Gives the positions of the commands, and last that of their undoing. */
async function undoAll(judge: World, replies: readonly any[]): Promise<number[]> {
  for (const { commandId } of replies.toReversed())
    await judge.send('UndoCommand', { commandId, reason: 'A slip' });
  return [...replies, await judge.get()].map(({ position }) => position);
}

async function fork({ api, id }: World, name: string): Promise<World> {
  return api.world((await api.world(id).post('/forks', { id: `${id}-${name}` })).id);
}

/** What each route of the history says of some aggregates, at some positions. */
async function past(
  caller: World,
  positions: number[],
  ...paths: string[]
): Promise<Record<string, unknown>> {
  const feed = await Listener.open(caller, '?after=0&sentences=true');
  const { items } = await caller.get('/history/events?sentences=true&limit=1000');
  await eventually(() => expect(feed.events).toEqual(items));
  await feed.close();

  const told: Record<string, unknown> = {
    events: items.filter(({ position }) => position <= positions.at(-1)!),
  };
  const routes = paths.flatMap((path) => [path.split('/')[0], path, `${path}/chronicle`, `${path}/explain`]);
  for (const position of positions) {
    for (const route of ['chronicle', ...routes].map((each) => `/history/${each}?atPosition=${position}`))
      told[route] = (await caller.request('GET', route)).text;
  }
  return told;
}

describe.each(PLAYS)('an undone $ruleset.id character', ({ ruleset, opening }) => {
  const sheet = { ...opening.find(({ name }) => name === 'CreateCharacter')!.body, id: 'twin' };
  const PATH = 'characters/twin';
  let judge: World, player: World, spectator: World;
  let life: number[];

  beforeAll(async () => {
    judge = await served.api.createWorld({ ruleset: ruleset.id });
    for (const { name, body } of opening) if (name === 'DefineSpell') await judge.send(name, body);
    [player, spectator] = [await judge.as('player', 'twin'), await judge.as('spectator')];
    const created = await judge.send('CreateCharacter', { ...sheet, name: 'Impostor' });
    const retired = await judge.send('RetireCharacter', { character: 'twin', reason: 'Unmasked' });
    expect(await player.events()).not.toEqual(await spectator.events());
    life = await undoAll(judge, [created, retired]);
    await judge.send('CreateCharacter', { ...sheet, name: 'Heir' });
  });

  it('is no more than public to the player of the next with its id, in a fork too', async () => {
    const shown = await past(spectator, life, PATH);
    expect(JSON.stringify(shown)).not.toMatch(/Heir|CharacterRetired/);
    for (const world of [judge, await fork(judge, 'fork')])
      expect(await past(await world.as('player', 'twin'), life, PATH)).toEqual(shown);
  });

  it('has no part in the story or the numbers of the next, whose player reads that in full', async () => {
    const { next, ...gauges } = await player.get(`/history/${PATH}/explain`);
    expect(
      Object.values<any[]>(gauges)
        .flat()
        .filter(({ position }) => position <= life.at(-1)!),
    ).toEqual([]);
    expect(await player.get(`/history/${PATH}/chronicle`)).not.toMatch(/retired/);
    expect(await player.get(`/history/${PATH}`)).toMatchObject({ name: 'Heir', retired: false });
  });
});

describe('the id of a place', () => {
  const PIT = { id: 'pit', name: 'Oubliette', area: 918_273, power: { source: 'chaos', rank: 'supreme' } };
  const MEADOW = { id: 'pit', name: 'Meadow', area: 5 };
  const PATHS = ['places/pit', 'characters/ra-ramses'];
  const CANARY = /oubliette|918273|place\/pit|"pit"/i;
  const LEAVING = ['LeavePlace', RA, { 'idempotency-key': 'leaving' }] as const;

  async function table() {
    const judge = await served.api.createWorld();
    await judge.send('CreateCharacter', RA_RAMSES);
    return { judge, player: await judge.as('player', 'ra-ramses') };
  }

  /** Ra-Ramses stays in a hidden place until it corrupts him, and then all of it is undone. */
  async function sojourn(judge: World, player: World): Promise<number[]> {
    return undoAll(judge, [
      await judge.send('CreatePlace', { ...PIT, hidden: true }),
      await judge.send('Reside', { ...RA, place: 'pit' }),
      await judge.send('AdvanceTime', { by: { weeks: 1 } }),
      await player.send(...LEAVING),
    ]);
  }

  it('does not open a hidden one that was undone to those who see the next, in a fork too', async () => {
    const { judge, player } = await table();
    const life = await sojourn(judge, player);
    const [before, left] = [await past(player, life, ...PATHS), await player.send(...LEAVING)];
    await judge.send('CreatePlace', MEADOW);

    for (const caller of [player, await (await fork(judge, 'fork')).as('player', 'ra-ramses')]) {
      expect(await past(caller, life, ...PATHS)).toEqual(before);
      const present = ['places/pit/chronicle', 'characters/ra-ramses/explain'];
      for (const path of present)
        expect(JSON.stringify(await caller.get(`/history/${path}`))).not.toMatch(CANARY);
    }
    expect(await player.send(...LEAVING)).toEqual(left);
    expect(JSON.stringify([before.events, left])).not.toMatch(CANARY);
    expect(await player.read('/places/pit')).toMatchObject(MEADOW);
    expect(JSON.stringify(await judge.events())).toMatch(CANARY);
  });

  it('keeps every earlier one shut in a log of 0.1.0, which restores an earlier undoing', async () => {
    const { judge, player } = await table();
    await undoAll(judge, [await judge.send('CreatePlace', { ...PIT, hidden: true })]);
    await undoAll(judge, [await judge.send('CreatePlace', { ...PIT, hidden: true })]);
    const { commandId, position, data } = (await judge.events()).at(-1);
    expect(data.toVersion).toBe(0);
    await served.app.nest
      .get(Database)
      .rows('UPDATE events SET data = $3 WHERE command_id = $1 AND position = $2', [
        commandId,
        position,
        JSON.stringify({ ...data, toVersion: 2 }),
      ]);
    await judge.send('CreatePlace', MEADOW);
    expect((await player.get('/history/events?stream=place/pit')).items).toMatchObject([
      { data: { name: 'Meadow' } },
    ]);
  });

  it('tells nothing of a hidden one that follows a visible one', async () => {
    const { judge, player } = await table();
    const life = await undoAll(judge, [
      await judge.send('CreatePlace', MEADOW),
      await judge.send('Reside', { ...RA, place: 'pit' }),
    ]);
    const before = await past(player, life, ...PATHS);
    const { position } = await judge.send('CreatePlace', { ...PIT, hidden: true });
    expect(await past(player, [...life, position], ...PATHS)).toMatchObject(before);
  });

  it('is all that is left of one whose revealing was undone', async () => {
    const { judge, player } = await table();
    await judge.send('CreatePlace', { ...PIT, hidden: true });
    await judge.send('Reside', { ...RA, place: 'pit' });
    const { position } = await judge.send('AdvanceTime', { by: { weeks: 1 } });
    const before = await past(player, [position], ...PATHS);
    const revealed = await judge.send('RevealPlace', { place: 'pit' });
    await undoAll(judge, [revealed]);

    expect(await past(player, [position], ...PATHS)).toEqual(before);
    expect(await player.get('/history/chronicle')).not.toMatch(/oubliette|\bpit\b/i);
    expect(await problem(player.request('GET', `/history/places/pit?atPosition=${revealed.position}`))).toBe(
      '404 not-found',
    );
    expect((await player.get('/history/events?stream=place/pit&sentences=true')).items).toMatchObject([
      { type: 'StateRestored', data: { toVersion: 0 }, sentence: 'The place pit is gone.' },
    ]);
  });

  it('gets no number that counts a hidden namesake', async () => {
    const { judge } = await table();
    const cave = { name: 'Cave', area: 5 };
    const idOf = async (body: object) => (await judge.send('CreatePlace', body)).result.id;
    await undoAll(judge, [await judge.send('CreatePlace', { ...cave, hidden: true })]);
    expect([await idOf(cave), await idOf(cave)]).toEqual(['cave', 'cave-2']);
    await judge.send('CreatePlace', { ...cave, hidden: true });
    await judge.send('CreatePlace', { ...cave, id: 'cave-4' });
    expect((await judge.attempt('CreatePlace', cave)).body).toMatchObject({
      code: 'already-exists',
      detail: expect.stringMatching(/cave-5.* hidden place .cave-3/),
    });
  });
});
