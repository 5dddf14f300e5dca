import { describe, expect, it } from '@jest/globals';
import { JobTimes, Worlds } from '@leyline/platform';
import { pinnedWorld } from '@leyline/store';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { eventually } from '../services/index.js';
import { problem } from './answers.fixture.js';
import { OPERATOR_KEY, type World } from './api.fixture.js';
import { barrowWorld, corrupt, YEAR } from './barrow.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();

const CORRUPTION = 'characters/ra-ramses/corruption';
/** Minutes of work. */
const LONG = { by: { years: 20 }, runs: 10_000, watch: [CORRUPTION] };

const patience = (ms: number) => Object.assign(served.app.nest.get(JobTimes), { patience: ms });

function forecast(world: World, body: object): Promise<any> {
  patience(60_000);
  return world.post('/forecasts', body);
}

async function tasks(): Promise<number> {
  const { text } = await served.api.request('GET', '/metrics');
  return Number(/^leyline_thread_tasks\S* (\d+)/m.exec(text)?.[1]);
}

describe('a forecast', () => {
  it('finds that 250 dead in 2,500 sq ft make a sinkhole within five years in 41% of runs, and records nothing', async () => {
    const world = await served.api.createWorld();
    const before = await world.get();
    const commands = [
      { command: 'CreatePlace', body: { name: 'Barrow', area: 2500 } },
      { command: 'InterDead', body: { place: 'barrow', count: 250 } },
    ];
    const body = { commands, by: { years: 5 }, steps: 5, seed: 'barrow', watch: ['places/barrow/kind'] };
    const { runs, series } = await forecast(world, body);
    expect([runs, series[0].points.map(({ time }: any) => time / YEAR)]).toEqual([1000, [1, 2, 3, 4, 5]]);
    expect(series[0].points[4].shares).toEqual({
      null: expect.closeTo(0.59, 1),
      shadowed: expect.closeTo(0.41, 1),
    });
    expect(await world.get()).toEqual(before);
  });

  it('depends on its own seed, which it tells, and not on the world’s', async () => {
    const [one, other] = [await barrowWorld(served.api), await barrowWorld(served.api, { seed: 'another' })];
    const body = { by: { years: 5 }, runs: 50, watch: [CORRUPTION, 'characters/ra-ramses/weaknesses/mad'] };
    const first = await forecast(one, body);
    expect(first.series[0].points).toEqual([
      { time: 5 * YEAR, shares: { 60: 1 }, mean: 60, p5: 60, p50: 60, p95: 60 },
    ]);
    expect(await forecast(other, { ...body, seed: first.seed })).toEqual(first);
    expect((await forecast(one, body)).seed).not.toBe(first.seed);
  });

  it.each(PLAYS.map((play) => [play.ruleset.id, play] as const))(
    'is made in %s',
    async (ruleset, { opening }) => {
      const world = await served.api.createWorld({ ruleset, pacing: 'clocked' });
      for (const { name, body } of opening) await world.send(name, body);
      const [{ id, name }] = (await world.read('/characters')).items;
      const commands = [
        { command: 'UpdateCharacter', body: { character: id, name: `${name} II`, reason: 'What if' } },
      ];
      const { series } = await forecast(world, {
        commands,
        by: { years: 1 },
        runs: 5,
        watch: [`characters/${id}/name`],
      });
      expect(series[0].points[0].shares).toEqual({ [`${name} II`]: 1 });
    },
  );

  it('is refused as its request, or a command in it, would be', async () => {
    const world = await barrowWorld(served.api);
    patience(60_000);
    const refusal = (more: object) =>
      problem(world.request('POST', '/forecasts', { body: { by: 1, watch: [CORRUPTION], ...more } }));
    expect(await refusal({ watch: ['characters/ra-ramses/weaknesses'] })).toBe('400 invalid-request');
    expect(await refusal({ watch: ['characters/nobody/level'] })).toBe('404 not-found');
    const pinnacle = { command: 'ResideInPinnacle', body: { character: 'peasant', place: 'barrow' } };
    expect(await refusal({ commands: [pinnacle] })).toBe('422 not-a-pinnacle');
    expect(await refusal({ by: { years: 500 }, runs: 10_000 })).toBe('413 too-large');
  });

  it('becomes a job when it is long, whose result is the same reply', async () => {
    const world = await barrowWorld(served.api);
    const body = { by: { years: 5 }, runs: 200, seed: 'job', watch: [CORRUPTION] };
    patience(0);
    const { status, headers, body: answer } = await world.request('POST', '/forecasts', { body });
    const path = `/jobs/${answer.job.id}`;
    expect([status, answer.job.kind, headers.get('location')]).toEqual([
      202,
      'forecast',
      `/v1/worlds/${world.id}${path}`,
    ]);
    await eventually(async () => (await world.get(path)).state !== 'running');
    expect((await world.get(path)).result).toEqual(await forecast(world, body));
  });

  it('holds up neither play nor another forecast, and stops when its caller leaves', async () => {
    const world = await barrowWorld(served.api);
    patience(60_000);
    const leaving = new AbortController();
    const long = fetch(`${served.api.url}/v1/worlds/${world.id}/forecasts`, {
      method: 'POST',
      headers: { authorization: `Bearer ${OPERATOR_KEY}` },
      body: JSON.stringify(LONG),
      signal: leaving.signal,
    }).catch(() => 'left');
    await eventually(async () => (await tasks()) === 1);

    await world.send('AdjustCorruption', corrupt('ra-ramses', 3));
    expect((await forecast(world, { by: 0, runs: 1, watch: [CORRUPTION] })).series[0].points[0].mean).toBe(3);
    expect(await tasks()).toBe(1);

    leaving.abort();
    expect(await long).toBe('left');
    await eventually(async () => (await tasks()) === 0);
  });
});

it('reads a world as it was pinned, whatever has been played since', async () => {
  const api = await barrowWorld(served.api);
  const { log } = await served.app.nest.get(Worlds).get(api.id);
  const pinned = await pinnedWorld(log, await log.head());
  const asPinned = async () => [
    await pinned.tagged(['character:resides/barrow']),
    await pinned.timed(10),
    await pinned.entries(['character/ra-ramses', 'character/peasant']),
  ];
  const before = await asPinned();
  expect(before.slice(0, 2)).toEqual([[['character/ra-ramses']], ['character/ra-ramses']]);
  await api.send('LeavePlace', { character: 'ra-ramses' });
  await api.send('Reside', { character: 'peasant', place: 'barrow' });
  const [tagged, timed, entries] = await asPinned();
  expect([tagged, entries]).toEqual([before[0], before[2]]);
  expect(timed).toContain('character/ra-ramses');
});
