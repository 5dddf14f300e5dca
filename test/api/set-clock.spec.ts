import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeAll, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { WorldWriter } from '../../libs/engine/writer/world-writer.js';
import { Timekeeper } from '../../libs/timekeeping/timekeeper.js';
import { eventually } from '../services/index.js';
import type { World } from './api.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import { campaign, DAY, undo } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();
const NOON = Date.parse('2027-03-20T12:00:00Z');
const PAUSE = { paused: true };
const SLOW_TICKS = { rate: 60, tick: 600 };

beforeAll(() => served.app.nest.get(Timekeeper).beforeApplicationShutdown());

/** Only the wall clock is the test's. Timers run as they do. */
beforeEach(() => {
  const timers = [
    'setTimeout',
    'clearTimeout',
    'setInterval',
    'clearInterval',
    'setImmediate',
    'clearImmediate',
  ] as const;
  jest.useFakeTimers({
    now: NOON,
    doNotFake: [...timers, 'nextTick', 'queueMicrotask', 'hrtime', 'performance'],
  });
});
afterEach(() => void jest.useRealTimers());

function setAfter(seconds: number, world: World, body: object) {
  jest.setSystemTime(Date.now() + seconds * 1000);
  return world.attempt('SetClock', body).then(({ body }) => body);
}

async function running(clock: object): Promise<World> {
  const world = await campaign(served.api);
  await world.send('SetClock', clock);
  return world;
}

describe('setting the clock', () => {
  it.each([
    [PAUSE, 600],
    [{ rate: 0 }, 600],
    [{ rate: 2 }, 620],
    [{ rate: 60, tick: 5 }, 1200],
    [{ schedule: { cron: '@weekly', by: 1 } }, 600],
  ])('to %j keeps the time since the last tick', async (body, tenSecondsOn) => {
    const world = await running(SLOW_TICKS);
    expect(await setAfter(10, world, body)).toMatchObject({
      time: 600,
      events: [{ type: 'ClockSet', time: 600 }],
    });
    expect((await setAfter(10, world, PAUSE)).time).toBe(tenSecondsOn);
  });

  it('keeps parts of a game second, however often it is set', async () => {
    const world = await running({ rate: 0.25 });
    for (const rate of [0.25, 0.5, 0.25, 0.5, 0.25]) await setAfter(1, world, { rate });
    expect((await setAfter(1, world, PAUSE)).time).toBe(2);
  });

  it('keeps a run of a schedule that has come, and no more than the cap', async () => {
    const world = await running({ schedule: { cron: '0 * * * *', by: 100 }, catchUp: 200 });
    expect((await setAfter(DAY, world, PAUSE)).time).toBe(200);
  });

  it('makes happen what fell due, in an advance that can be undone', async () => {
    const world = await running({ rate: 3 * DAY, tick: 600 });
    await setAfter(10, world, PAUSE);
    const events = (await world.events()).slice(-3);
    expect(events.map(({ type }) => type)).toEqual(['CorruptionGained', 'TimeAdvanced', 'ClockSet']);
    expect((await undo(world, events[0])).body.time).toBe(0);
  });

  it('passes no time if it is refused, or repeated', async () => {
    const world = await running(SLOW_TICKS);
    expect((await setAfter(10, world, { schedule: { cron: 'soon', by: 1 } })).status).toBe(400);
    expect((await world.get('/clock')).time).toBe(0);
    const set = () => world.send('SetClock', SLOW_TICKS, { 'idempotency-key': 'once' });
    const first = await set();
    jest.setSystemTime(Date.now() + 10_000);
    expect(await set()).toEqual(first);
    expect((await world.get('/clock')).time).toBe(600);
  });

  it('carries on an advance too long for one chunk, and lengthens one that is under way', async () => {
    const pace = { rate: 30 * DAY, tick: 600 };
    const world = await running(pace);
    let paused: Promise<any> | undefined;
    const writer = jest.spyOn(WorldWriter.prototype, 'submit');
    const restore = shortenChunks(async (due) => {
      if (due !== 60 * DAY) return;
      paused = setAfter(2, world, PAUSE);
      while (writer.mock.calls.length < 2) await setImmediate();
    });
    try {
      expect((await setAfter(5, world, pace)).time).toBe(30 * DAY);
      await eventually(async () =>
        expect(await world.get('/clock')).toMatchObject({ time: 210 * DAY, advancing: null }),
      );
      expect((await paused).time).toBe(60 * DAY);
    } finally {
      restore();
      writer.mockRestore();
    }
  });
});
