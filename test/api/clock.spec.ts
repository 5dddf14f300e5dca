import { setImmediate } from 'node:timers/promises';
import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { Leyline } from '@leyline/client';
import { Simulation } from '@leyline/kernel';
import { Worlds } from '@leyline/platform';
import { Database, noteUptime, ringing, WorldLog } from '@leyline/store';
import fc from 'fast-check';
import { eventsUpTo } from '../../apps/console/world/events-before.js';
import { WorldWriter } from '../../libs/engine/writer/world-writer.js';
import { Timekeeper } from '../../libs/timekeeping/timekeeper.js';
import { eventually } from '../services/index.js';
import { appendFormerTicks } from '../services/former-ticks.js';
import { RealTime } from '../services/real-time.js';
import { OPERATOR_KEY, type World } from './api.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import {
  campaign,
  copyOf,
  corrupt,
  DAY,
  dropping,
  expectSound,
  FAILING,
  forkOf,
  giving,
  Listener,
  RA,
  retcon,
  undo,
} from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();
const PAUSE = { paused: true };
const SLOW_TICKS = { rate: 60, tick: 600 };

/** At which a point of Ra-Ramses's corruption takes 30 real seconds. */
const DAILY = { rate: DAY };

let database: Database;
let real: RealTime;

beforeAll(async () => {
  database = served.app.nest.get(Database);
  real = new RealTime(database);
  await real.pass(0);
});

const stopTimekeeper = () => served.app.nest.get(Timekeeper).beforeApplicationShutdown();
const timeOf = async (world: World) => (await world.get('/clock')).time;
const corruptionOf = async (world: World, id = 'ra-ramses') =>
  (await world.get(`/history/characters/${id}`)).corruption;
const typesAfter = async (world: World, position: number) =>
  (await world.get(`/history/events?after=${position}`)).items.map(({ type }: any) => type);

async function setAfter(seconds: number, world: World, body: object) {
  await real.pass(seconds);
  return world.attempt('SetClock', body).then(({ body }) => body);
}

async function running(clock: object, choices?: object): Promise<World> {
  const world = await campaign(served.api, choices);
  await world.send('SetClock', clock);
  return world;
}

describe('the timekeeper', () => {
  it('appends nothing to an idle world in an hour, and does not look at it', async () => {
    const [idle, beating] = [await running({ rate: 12 }), await running({ rate: 12, tick: 5 })];
    const { position } = await idle.get();
    const { key } = await served.app.nest.get(Worlds).get(idle.id);
    await eventually(async () => !(await ringing(database)).includes(key));
    for (const seconds of [5, 3595]) {
      const before = (await beating.get()).position;
      await real.pass(seconds);
      expect(await ringing(database)).not.toContain(key);
      await eventually(async () => expect(await typesAfter(beating, before)).toEqual(['TimeAdvanced']));
    }
    expect(await idle.get()).toMatchObject({ position, time: 12 * 3600 });
  });

  it('records what falls due, also when a command has brought that nearer', async () => {
    const world = await running({ rate: 1 }, { pacing: 'clocked' });
    await eventually(async () => expect(await ringing(database)).toEqual([]));
    const { position, result } = await world.send('PerformCeremony', FAILING);
    await real.pass(result.completesAt + 7);
    await eventually(async () => expect((await typesAfter(world, position)).at(-1)).toBe('TimeAdvanced'));
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ stigma: 1, activity: null });
    expect(await timeOf(world)).toBe(result.completesAt + 7);
  });
});

describe('the present', () => {
  beforeAll(stopTimekeeper);

  it('is the same wherever it is read', async () => {
    const world = await running({ rate: 60 });
    const { position } = await world.get();
    await real.pass(10);
    for (const path of ['', '/clock', '/rules', '/history/rules'])
      expect((await world.get(path)).time).toBe(600);
    const listed = await (await world.as('spectator')).api.request('GET', '/v1/worlds');
    expect(listed.body.items).toMatchObject([{ position, time: 600 }]);
    expect(await world.post('/previews/AdvanceTime', { by: 5 })).toMatchObject({
      from: 600,
      to: 605,
      eventCount: 1,
    });
    const forecast = await world.post('/forecasts', {
      by: 5,
      runs: 1,
      watch: ['characters/balbus/corruption'],
    });
    expect(forecast.series[0].points).toMatchObject([{ time: 605 }]);
    expect((await world.request('GET', '/history/characters?atTime=600')).status).toBe(200);
    expect((await world.request('GET', '/history/characters?atTime=601')).status).toBe(400);
    const fork = await forkOf(world);
    await real.pass(10);
    expect(await timeOf(fork)).toBe(600);
    expect((await world.get()).position).toBe(position);
  });

  it('is when a command takes place, after all that fell due', async () => {
    const world = await running(DAILY);
    const { position } = await world.get();
    await real.pass(45);
    expect(await timeOf(world)).toBe(30 * DAY - 1);
    expect(await corrupt(world, 1, 'balbus')).toMatchObject({ time: 45 * DAY, events: [{ time: 45 * DAY }] });
    expect((await world.get(`/history/events?after=${position}`)).items).toMatchObject([
      { type: 'CorruptionGained', time: 30 * DAY },
      { type: 'TimeAdvanced', time: 45 * DAY },
      { type: 'CorruptionGained', time: 45 * DAY },
    ]);
    await real.pass(1);
    expect((await world.attempt('Reside', { ...RA, place: 'nowhere' })).status).toBe(404);
    expect(await typesAfter(world, position + 3)).toEqual([]);
    await expectSound(world);
  });

  it('is when a roster is imported, as one command', async () => {
    const world = await running(DAILY);
    await real.pass(45);
    const roster = (await world.get('/roster')).replace('Balbus', 'Balbus the Bold');
    const { commandId } = await world.post('/roster', roster, { 'content-type': 'text/csv' });
    expect((await world.get(`/history/commands/${commandId}`)).time).toBe(45 * DAY);
    expect((await undo(world, { commandId })).body.time).toBe(45 * DAY);
    expect(await corruptionOf(world)).toBe(1);
    await expectSound(world);
  });

  it('is when a character is erased', async () => {
    const world = await running(DAILY);
    await real.pass(5);
    expect((await world.send('EraseCharacter', { character: 'balbus', reason: 'Left' })).time).toBe(5 * DAY);
    await expectSound(world);
  });

  it('waits before a timer that throws, where commands go on', async () => {
    const world = await running(DAILY);
    await real.pass(45);
    const faulty = jest.spyOn(Simulation.prototype, 'fire').mockImplementation(() => {
      throw new Error('A faulty rule');
    });
    const { time } = await corrupt(world, 1, 'balbus').finally(() => faulty.mockRestore());
    expect(time).toBe(30 * DAY - 1);
    expect((await corrupt(world, 1, 'balbus')).time).toBe(45 * DAY);
    await expectSound(world);
  });

  it('lets an advance name the time that was read, unless another has come between', async () => {
    const world = await running({ rate: 60 });
    await real.pass(1);
    const from = await timeOf(world);
    await real.pass(1);
    expect((await world.attempt('AdvanceTime', { from: 121, by: 1000 })).body.code).toBe('time-moved');
    expect((await world.send('AdvanceTime', { from, by: 1000 })).result).toMatchObject({
      from: 120,
      to: 1120,
    });
    expect((await world.attempt('AdvanceTime', { from, by: 1000 })).body.code).toBe('time-moved');
  });

  it('goes on through an outage as far as catchUp, and never back', async () => {
    const world = await running({ rate: 1, catchUp: 60 });
    await real.pass(1000);
    await real.jump(50);
    expect(await timeOf(world)).toBe(1050);
    await real.jump(500);
    expect(await timeOf(world)).toBe(1060);
    await noteUptime(database);
    await real.pass(5);
    expect(await timeOf(world)).toBe(1065);
    await real.jump(-100);
    expect(await timeOf(world)).toBe(1065);
    await real.pass(101);
    expect((await corrupt(world, 1)).time).toBe(1066);
  });

  it.each([
    ['a pause', 'SetClock', PAUSE],
    ['a timer just ahead', 'PerformCeremony', FAILING],
  ])('does not go back when it is read while %s is being committed', async (_, command, body) => {
    const world = await running({ rate: 3600 }, { pacing: 'clocked' });
    const { append } = WorldLog.prototype;
    let seen = 0;
    const slow = jest.spyOn(WorldLog.prototype, 'append').mockImplementationOnce(async function (
      this: WorldLog,
      ...given
    ) {
      await real.pass(100);
      seen = await timeOf(world);
      return append.apply(this, given);
    });
    await world.send(command, body).finally(() => slow.mockRestore());
    expect([seen, await timeOf(world)]).toEqual([360_000, 360_000]);
  });

  it('travels with an export, and the journey is downtime', async () => {
    const world = await running({ rate: 1, catchUp: 60 });
    await real.pass(1000);
    const copy = await copyOf(world);
    expect(await timeOf(copy)).toBe(1000);
    await real.pass(500);
    await database.rows('UPDATE worlds SET staged_at = to_timestamp($1 / 1000.0) WHERE id = $2', [
      real.now,
      copy.id,
    ]);
    expect(await timeOf(copy)).toBe(1060);
    await expectSound(copy);
  });
});

describe('a correction under a running clock', () => {
  beforeAll(stopTimekeeper);

  it('undoes a command, and leaves the time and what else has happened', async () => {
    const world = await running(DAILY);
    const slip = await corrupt(world, 2, 'balbus');
    await real.pass(45);
    expect((await undo(world, slip)).body.time).toBe(45 * DAY);
    expect([await corruptionOf(world, 'balbus'), await corruptionOf(world)]).toEqual([0, 1]);
    await expectSound(world);
  });

  it('fires a timer that an undo restores at the time when it was due', async () => {
    const world = await running(DAILY);
    const slip = await world.send('LeavePlace', RA);
    await real.pass(70);
    const preview = await world.post('/previews/UndoCommand', { commandId: slip.commandId });
    expect(preview).toMatchObject({ from: 70 * DAY, to: 70 * DAY });
    expect((await undo(world, slip)).body.time).toBe(70 * DAY);
    const then = async (day: number) =>
      (await world.get(`/history/characters/ra-ramses?atTime=${day * DAY}`)).corruption;
    expect([await then(29), await then(30), await then(70)]).toEqual([0, 1, 2]);
    await real.pass(1);
    expect(await timeOf(world)).toBe(71 * DAY);
    await expectSound(world);
  });

  it('names the commands that came after such a timer, and no tick', async () => {
    const world = await running(DAILY);
    const slip = await world.send('LeavePlace', RA);
    await real.pass(10);
    await corrupt(world, 1, 'balbus');
    await real.pass(30);
    const later = await corrupt(world, 1, 'balbus');
    expect((await undo(world, slip)).body.dependents).toMatchObject([{ commandId: later.commandId }]);
    for (const each of [later, slip]) expect((await undo(world, each)).status).toBe(200);
    expect([await corruptionOf(world, 'balbus'), await corruptionOf(world)]).toEqual([1, 1]);
    await expectSound(world);
  });

  it('undoes an act with its outcome, which undoing the tick does not bring back', async () => {
    const world = await running({ rate: 1 }, { pacing: 'clocked' });
    const act = await world.send('PerformCeremony', FAILING);
    await real.pass(act.result.completesAt + 1);
    const other = await corrupt(world, 1, 'balbus');
    const tick = (await world.events()).findLast(({ type }) => type === 'TimeAdvanced');
    for (const each of [act, other, tick]) {
      expect((await undo(world, each)).status).toBe(200);
      expect(await world.read('/characters/ra-ramses')).toMatchObject({ stigma: 0, activity: null });
    }
    await expectSound(world);
  });

  it('undoes an advance with the ticks since, and runs on from where that began', async () => {
    const world = await running(DAILY);
    await real.pass(5);
    const slip = await world.send('AdvanceTime', { by: { days: 20 } });
    await real.pass(10);
    expect((await undo(world, slip)).body.time).toBe(5 * DAY);
    await real.pass(1);
    expect([await timeOf(world), await corruptionOf(world)]).toEqual([6 * DAY, 0]);
    const { items } = await world.get('/history/commands?ticks=true&command=AdvanceTime');
    expect(items.map(({ status }: any) => status)).toEqual(['stands', 'undone', 'undone']);
    await expectSound(world);
  });

  it('corrects the past up to the present, and keeps the time that passed by itself', async () => {
    const world = await running(DAILY);
    const leaving = await world.send('LeavePlace', RA);
    const advance = await world.send('AdvanceTime', { by: { days: 5 } });
    await real.pass(20);
    expect((await retcon(await forkOf(world), giving(advance, { by: DAY }))).time).toBe(21 * DAY);
    await real.pass(30);
    const changes = [dropping(leaving), giving(advance, { by: { days: 15 } })];
    const preview = await world.post('/previews/Retcon', { changes });
    expect(preview).toMatchObject({ from: 55 * DAY, to: 65 * DAY });
    expect(preview.differences[0]).toMatchObject({ after: { corruption: 2 } });
    expect((await retcon(world, ...changes)).result.differences).toEqual(preview.differences);
    await real.pass(1);
    expect(await timeOf(world)).toBe(66 * DAY);
    await expectSound(world);
  });

  it('keeps any mix of them sound', async () => {
    const steps = fc.array(fc.tuple(fc.nat(25), fc.nat(8), fc.nat()), { minLength: 25, maxLength: 25 });
    for (const game of fc.sample(steps, { seed: 1, numRuns: Number(process.env.GAMES ?? 3) })) {
      const world = await running(DAILY, { pacing: 'clocked' });
      const sent = [await corrupt(world, 1)];
      for (const [seconds, choice, pick] of game) {
        await real.pass(seconds);
        const character = pick % 2 ? 'balbus' : 'ra-ramses';
        const earlier = sent.at(-1 - (pick % Math.min(3, sent.length)));
        const before = await timeOf(world);
        const { status, body } = await ([
          () => world.attempt('Reside', { character, place: 'barrow' }),
          () => world.attempt('LeavePlace', { character }),
          () => world.attempt('PerformCeremony', FAILING),
          () => world.attempt('AdvanceTime', { by: { days: seconds } }),
          () => world.attempt('Retcon', { changes: [dropping(earlier)], reason: 'No', dropRefused: true }),
          async () =>
            undo(
              world,
              (await world.events()).findLast(({ data }) => 'keptUntil' in data),
            ),
        ].at(choice)?.() ?? undo(world, earlier));
        expect(status).toBeLessThan(500);
        if (status === 200 && choice < 5) sent.push(body);
        if (status === 200 && choice < 4) expect(body.time).toBeGreaterThanOrEqual(before);
      }
      await expectSound(world);
      // Were a tick that was taken back still counted, or one that stands missed, this would not come to a day.
      await world.send('SetClock', PAUSE);
      const [first] = (await world.get('/history/commands?command=Reside')).items;
      const changes = [{ before: first.commandId, command: 'AdvanceTime', body: { by: DAY } }];
      const { from, to } = await world.post('/previews/Retcon', { changes });
      expect(to - from).toBe(DAY);
    }
  });
});

describe('what 0.1.0 stored', () => {
  beforeAll(stopTimekeeper);

  it('has no heartbeat unless one was chosen', async () => {
    const world = await running({ rate: 1, tick: 5 });
    expect((await world.get('/clock')).clock.tick).toBe(5);
    const { key } = await served.app.nest.get(Worlds).get(world.id);
    await database.rows(`UPDATE receipts SET body = '{"rate": 1}' WHERE world = $1 AND name = 'SetClock'`, [
      key,
    ]);
    expect((await world.get('/clock')).clock).toEqual({ mode: 'running', rate: 1, catchUp: 3600 });
  });

  it('swamps no listing with its ticks, and stands in the way of no correction', async () => {
    const world = await running({ rate: 1 });
    const advance = await world.send('AdvanceTime', { by: 100 });
    const slip = await corrupt(world, 1, 'balbus');
    await appendFormerTicks((await served.app.nest.get(Worlds).get(world.id)).log, 600);
    await real.pass(3000);
    const { position } = await corrupt(world, 1);
    const page = await world.get(`/history/events?after=${slip.position}`);
    expect(page.items).toMatchObject([{ position: position - 1, time: 3100 }, { position }]);
    expect(
      (await world.get(`/history/events?after=${slip.position}&ticks=true&limit=1000`)).items,
    ).toHaveLength(601);
    const listener = await Listener.open(world, `?after=${slip.position}`);
    await eventually(() => expect(listener.ids).toEqual([position - 1, position]));
    await listener.close();
    const client = new Leyline({ url: served.api.url, token: OPERATOR_KEY }).world(world.id);
    expect((await eventsUpTo(client, position, 2)).events).toMatchObject([
      { position: slip.position },
      { position },
    ]);
    for (const query of ['', '&stream=world'])
      expect(
        (await world.get(`/history/commands?after=${slip.position}&command=AdvanceTime${query}`)).items,
      ).toEqual([]);

    expect((await undo(world, slip)).body.time).toBe(3100);
    expect((await retcon(world, giving(advance, { by: 200 }))).time).toBe(3200);
    expect((await retcon(world, giving(advance, { by: 50 }))).time).toBe(3050);
    await expectSound(world);
  });
});

describe('setting the clock', () => {
  beforeAll(stopTimekeeper);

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

  it('records no time if it is refused, or repeated', async () => {
    const world = await running(SLOW_TICKS);
    const { position } = await world.get();
    expect((await setAfter(10, world, { schedule: { cron: 'soon', by: 1 } })).status).toBe(400);
    expect(await world.get()).toMatchObject({ position, time: 600 });
    const set = () => world.send('SetClock', SLOW_TICKS, { 'idempotency-key': 'once' });
    const first = await set();
    await real.pass(10);
    expect(await set()).toEqual(first);
    expect(await world.get()).toMatchObject({ position: first.position, time: 1200 });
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
