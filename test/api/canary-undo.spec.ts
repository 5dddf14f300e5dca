import { beforeAll, describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { eventually } from '../services/index.js';
import { problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { dropping, forkOf, giving, Listener, RA, retcon, undo } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

/** Gives the positions of the commands, and last that of their undoing. */
async function undoAll(judge: World, replies: readonly any[]): Promise<number[]> {
  for (const { commandId } of replies.toReversed())
    await judge.send('UndoCommand', { commandId, reason: 'A slip' });
  return [...replies, await judge.get()].map(({ position }) => position);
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
    for (const world of [judge, await forkOf(judge)])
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

    for (const caller of [player, await (await forkOf(judge)).as('player', 'ra-ramses')]) {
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
      { type: 'StateRestored', data: { toVersion: 0 }, sentence: 'The place Pit is gone.' },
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

describe('a retcon', () => {
  const PIT = {
    id: 'pit',
    name: 'Oubliette',
    area: 918_273,
    power: { source: 'chaos', rank: 'supreme' },
    hidden: true,
  };
  const MEADOW = { id: 'pit', name: 'Meadow', area: 5 };
  const SECRETS = /oubliette|918273|private reason/i;

  /** Ra-Ramses has lived for two weeks in a place. */
  async function table(place: object) {
    const judge = await served.api.createWorld();
    await judge.send('CreateCharacter', RA_RAMSES);
    const created = await judge.send('CreatePlace', place);
    const moved = await judge.send('Reside', { ...RA, place: 'pit' });
    await judge.send('AdvanceTime', { by: { weeks: 2 } });
    return { judge, created, moved };
  }

  /** All that his player can read of any moment, here and in a fork. */
  async function shown(judge: World, paths = ['places/pit', 'characters/ra-ramses']): Promise<string> {
    const told: unknown[] = [];
    for (const world of [judge, await forkOf(judge, { atTime: 1 })]) {
      const player = await world.as('player', 'ra-ramses');
      const ends = (await world.events()).flatMap(({ last, position }) => (last ? position : []));
      told.push(Object.values(await past(player, ends, ...paths)), await player.read('/places'));
      for (const path of ['chronicle', 'places', 'characters/ra-ramses/explain'])
        told.push(await player.get(`/history/${path}?atTime=1`));
    }
    // A refusal repeats the id that was asked for.
    return JSON.stringify(told).replaceAll(/no place \\+"pit/g, '');
  }

  it('shows nothing of a hidden place that it drops, not even the id', async () => {
    const { judge, created } = await table(PIT);
    const correction = await retcon(judge, dropping(created));
    expect(await shown(judge)).not.toMatch(/oubliette|918273|private reason|\bpit\b/i);
    await undo(judge, correction);
    expect(await shown(judge)).not.toMatch(/oubliette|918273|private reason|\bpit\b/i);
  });

  it('nor of one that it creates, even once it is undone and the id is public', async () => {
    const { judge, moved } = await table(MEADOW);
    const creating = { before: moved.commandId, command: 'CreatePlace', body: { ...PIT, id: 'den' } };
    const correction = await retcon(judge, creating, giving(moved, { ...RA, place: 'den' }));
    expect(await shown(judge)).not.toMatch(/oubliette|918273|private reason|\bden\b/i);
    await undo(judge, correction);
    await judge.send('CreatePlace', { ...MEADOW, id: 'den' });
    expect(await shown(judge, ['places/den'])).not.toMatch(SECRETS);
  });

  it('that hides a place takes its past with it, and its undoing shows nothing of the hidden one', async () => {
    const { judge, created } = await table(MEADOW);
    const correction = await retcon(judge, giving(created, PIT));
    expect(await shown(judge)).not.toMatch(/oubliette|918273|private reason|meadow/i);
    await undo(judge, correction);
    const told = await shown(judge);
    expect([told.match(SECRETS), told.includes('Meadow')]).toEqual([null, true]);
  });

  it('keeps what it replaced of a hidden place from those who later see what stands', async () => {
    const { judge, created } = await table(PIT);
    await retcon(judge, giving(created, { ...PIT, ...MEADOW }));
    await judge.send('RevealPlace', { place: 'pit' });
    expect(await shown(judge)).not.toMatch(SECRETS);
    const player = await judge.as('player', 'ra-ramses');
    expect(await player.get('/history/characters/ra-ramses/chronicle')).toMatch(/Meadow/);
    expect((await player.get('/history/events?type=ResidenceBegan')).items.at(-1).data.place).toBe('pit');
  });

  it('as an undo does', async () => {
    const { judge } = await table({ ...MEADOW, hidden: true });
    await undo(judge, await judge.send('UpdatePlace', { place: 'pit', name: 'Oubliette', reason: 'A whim' }));
    await judge.send('RevealPlace', { place: 'pit' });
    expect(await shown(judge)).not.toMatch(SECRETS);
  });

  it('that gives a character’s id to another gives its player nothing of the first', async () => {
    const judge = await served.api.createWorld();
    const sheet = (id: string, name: string, proficiency: string) => ({
      ...RA_RAMSES,
      id,
      name,
      proficiencies: { [proficiency]: 1 },
    });
    const first = await judge.send('CreateCharacter', sheet('ra-ramses', 'Impostor', 'oubliette'));
    const second = await judge.send('CreateCharacter', sheet('other', 'Heir', 'heraldry'));
    await judge.send('AdvanceTime', { by: 5 });
    const swap = await retcon(
      judge,
      giving(first, sheet('other', 'Impostor', 'oubliette')),
      giving(second, sheet('ra-ramses', 'Heir', 'heraldry')),
    );
    const told = await shown(judge, ['characters/ra-ramses']);
    expect([told.match(SECRETS), told.includes('heraldry')]).toEqual([null, true]);
    await undo(judge, swap);
    expect(await shown(judge, ['characters/ra-ramses'])).not.toContain('heraldry');
  });
});
