import { beforeAll, describe, expect, it } from '@jest/globals';
import { TaskLimits, Worlds } from '@leyline/platform';
import { Database, PinnedLog, startOf, type WorldLog } from '@leyline/store';
import { problem } from '../api/answers.fixture.js';
import type { World } from '../api/api.fixture.js';
import { BARROW, barrowWorld, corrupt, YEAR } from '../api/barrow.fixture.js';
import { Listener } from '../api/history.fixture.js';
import { servedForAll } from '../api/serve.fixture.js';
import { eventually } from '../services/index.js';

// The embedded database has the smallest pages, and one session, which a task must not keep to itself.
const served = servedForAll();

const ROSTER = 'id,name,kind,level,alignment\nada,Ada,none,1,lawful\n';

const shortSteps = (steps: number) => Object.assign(served.app.nest.get(TaskLimits), { shortSteps: steps });

async function metric(name: string): Promise<number> {
  const { text } = await served.api.request('GET', '/metrics');
  return Number(new RegExp(`^leyline_${name}\\S* (\\d+)`, 'm').exec(text)?.[1]);
}

function inPagesOf(mostRows: number, log: WorldLog): WorldLog {
  const pace = { mostRows, inTurn: <T>(work: () => Promise<T>) => work(), pause: () => Promise.resolve() };
  return log.within(served.app.nest.get(Database).paced(pace));
}

async function toMinor(world: World) {
  const { items } = await world.get('/history/commands?command=CreatePlace');
  return { commandId: items[0].commandId, body: { ...BARROW, power: { source: 'chaos', rank: 'minor' } } };
}

it('answers each route on a worker thread as on the main one', async () => {
  shortSteps(Infinity);
  const world = await barrowWorld(served.api);
  const player = await world.as('player', 'peasant');
  const { commandId } = await world.send('AdvanceTime', { by: { years: 2 } });
  await world.read('/characters');
  const drop = { commandId: (await toMinor(world)).commandId, drop: true };
  const reads = [
    ...['rules', 'characters?limit=1', `characters/ra-ramses?atTime=${YEAR}`, 'characters/nobody'],
    ...['characters/ra-ramses/explain', 'characters/ra-ramses/chronicle', 'chronicle?atPosition=9'],
    ...[
      'events?sentences=true&type=CorruptionGained',
      'commands',
      `commands/${commandId}`,
      'verify',
      'export',
    ],
  ].map((path) => `/history/${path}`);
  const posts = {
    '/previews/AdvanceTime': { by: { years: 1 } },
    '/previews/UndoCommand': { commandId },
    '/previews/Retcon': { changes: [drop] },
    '/commands/Retcon': { changes: [drop], reason: 'It is refused' },
    '/forecasts': { by: { years: 1 }, runs: 3, seed: 'same', watch: ['characters/ra-ramses/corruption'] },
    '/roster?dryRun=true': ROSTER,
  };
  async function answers() {
    const all = [];
    for (const path of [...reads, '/roster']) all.push(await world.request('GET', path));
    for (const path of reads) all.push(await player.request('GET', path));
    for (const [path, body] of Object.entries(posts)) all.push(await world.request('POST', path, { body }));
    return all.map(({ status, text, headers }) => [
      status,
      text,
      headers.get('content-type'),
      headers.get('leyline-position'),
    ]);
  }

  const here = await answers();
  expect(here.map(([status]) => status).filter((status) => status !== 200)).toEqual([
    404, 404, 403, 403, 403, 403, 403, 422,
  ]);
  expect(await metric('worker_threads')).toBe(0);
  shortSteps(0);
  expect(await answers()).toEqual(here);
  expect(await metric('worker_threads')).toBe(1);
});

describe('what a worker thread records', () => {
  it('is known to the world’s own writer, whose commands wait and are not lost', async () => {
    shortSteps(0);
    const world = await barrowWorld(served.api);
    await world.send('AdvanceTime', { by: { years: 3 } });
    const retcon = { changes: [await toMinor(world)], reason: 'A slip' };
    const counts = async () => [
      (await world.get()).position - (await metric('events_total')),
      await metric('write_conflicts_total'),
    ];
    const before = await counts();
    const some = () => [1, 2, 3].map(() => world.send('AdjustCorruption', corrupt('ra-ramses')));
    await Promise.all([...some(), world.send('Retcon', retcon), ...some(), world.post('/roster', ROSTER)]);
    await world.send('AdjustCorruption', corrupt('ra-ramses'));
    await world.send('UpdateCharacter', { character: 'ada', name: 'Ada II', reason: 'Renamed' });
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 12 + 7 });
    expect(await world.get('/history/verify')).toMatchObject({ problems: [] });
    expect(await counts()).toEqual(before);
  });

  it('is a whole copy, or nothing', async () => {
    const world = await barrowWorld(served.api);
    await world.send('AdvanceTime', { by: { years: 20 } });
    const file = await world.get('/history/export');
    const upload = (id: string, body: string) => served.api.request('POST', `/v1/imports?id=${id}`, { body });
    expect(await problem(upload('torn', file.slice(0, file.length / 2)))).toBe('400 invalid-request');
    await upload('copy', file);
    await world.post('/forks', { id: 'fork' });
    for (const id of ['copy', 'fork'])
      expect(await served.api.world(id).get('/history/verify')).toMatchObject({ ok: true });
    expect(await served.app.nest.get(Database).rows(`SELECT FROM worlds WHERE starts_with(id, '#')`)).toEqual(
      [],
    );
  });
});

it('gives a preview the timers of the moment that it began, a page at a time', async () => {
  const world = await barrowWorld(served.api);
  await world.post('/roster', `${ROSTER}bo,Bo,none,1,lawful\ncy,Cy,none,1,lawful\n`);
  for (const character of ['ada', 'bo', 'cy']) await world.send('Reside', { character, place: 'barrow' });
  const { log } = await served.app.nest.get(Worlds).get(world.id);
  const { timers } = await log.dueTimers(0, YEAR, 100);
  expect(timers).toHaveLength(4);
  const pinned = new PinnedLog(inPagesOf(2, log), (await log.head()).position);

  await world.send('LeavePlace', { character: 'bo' });
  expect(await pinned.dueTimers(0, YEAR, 100)).toEqual({ timers, more: false });
  expect(await pinned.dueTimers(0, YEAR, 2)).toEqual({ timers: timers.slice(0, 3), more: true });
});

describe('a long log', () => {
  let world: World;
  beforeAll(async () => {
    world = await barrowWorld(served.api);
    for (let years = 0; years < 4; years++) await world.send('AdvanceTime', { by: { years: 25 } });
  });

  it('reads the same in short statements as in one', async () => {
    const { log } = await served.app.nest.get(Worlds).get(world.id);
    const { position: upTo } = await log.head();
    const reads = async ({ events, journal }: WorldLog) => [
      await events.read({ after: 3, limit: 10 }),
      await events.read({ after: upTo - 6, limit: 10 }),
      await events.read({ after: 0, upTo, types: ['TimeAdvanced'], limit: 3 }),
      await events.read({ after: 0, upTo, stream: 'character/ra-ramses', limit: 7 }),
      await journal.after(startOf(0), upTo, 7),
      await journal.after(startOf(0), upTo, 100, { names: ['AdvanceTime'] }),
    ];
    const whole = await reads(log);
    expect(whole.map(({ length }) => length)).toEqual([10, 6, 3, 7, 7, 4]);
    expect(await reads(inPagesOf(3, log))).toEqual(whole);
  });

  it('is fed from its start without a gap, to each as it may see it', async () => {
    expect((await world.get()).position).toBeGreaterThan(1100);
    for (const reader of [world, await world.as('spectator')]) {
      const listener = await Listener.open(reader, '?after=0');
      const { position } = await world.send('AdvanceTime', { by: 1 });
      await eventually(() => listener.ids.includes(position));
      await listener.close();
      expect(listener.events).toEqual(await reader.events());
    }
  });
});
