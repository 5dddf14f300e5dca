import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { range } from '@leyline/kernel';
import { DatabaseUnavailable, WorldLog } from '@leyline/store';
import { WorldWriter } from '../../libs/engine/writer/world-writer.js';
import { BALBUS, PEASANT, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { eventually } from '../services/index.js';
import { finished, problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { barrowWorld, CEREMONY, corrupt, YEAR } from './barrow.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_LOG_LEVEL: 'silent' });
afterEach(() => void jest.restoreAllMocks());

const HOUR = 3600;
const diceIn = (events: any[]) => events.flatMap(({ data }) => data.dice ?? []);

describe('a command', () => {
  it('answers with its result and the very events that the log then holds', async () => {
    const world = await barrowWorld(served.api);
    await world.send('AdvanceTime', { by: 7 });
    const player = await world.as('player', 'ra-ramses');
    const before = await world.get();
    const { commandId, position, time, result, events } = await player.send('PerformCeremony', CEREMONY);

    expect([time, result]).toMatchObject([7, { outcome: expect.any(String), duration: expect.any(Number) }]);
    expect(events).toEqual((await world.events()).slice(before.position));
    expect(events[0]).toMatchObject({
      position: before.position + 1,
      time: 7,
      stream: 'character/ra-ramses',
      version: expect.any(Number),
      schemaVersion: 1,
      commandId,
      actor: player.tokenId,
      recordedAt: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/),
    });
    expect(await world.get()).toMatchObject({ position, time: 7 });
  });

  it('makes a free id from a name, for each of many at once', async () => {
    const world = await served.api.createWorld();
    const guards = range(1, 5).map(() => world.send('CreateCharacter', { ...PEASANT, name: 'Guard' }));
    const ids = (await Promise.all(guards)).map(({ result }) => result.id);
    expect(ids.sort()).toEqual(['guard', 'guard-2', 'guard-3', 'guard-4', 'guard-5']);
  });

  it('takes the words of the rules in any case, and by their printed names', async () => {
    const world = await barrowWorld(served.api);
    const body = { character: 'ra-ramses', spell: 'Choking GRIP', pace: 'Hasty', tradition: 'CHTHONIC' };
    const { events } = await world.send('PerformCeremony', body);
    expect(events.map(({ data }: any) => data)).toContainEqual(
      expect.objectContaining({ spell: 'choking-grip', pace: 'hasty' }),
    );
  });

  it.each([
    ['404 not-found', 'Fly', {}],
    ['404 not-found', 'PerformCeremony', { ...CEREMONY, character: 'nobody' }],
    ['404 not-found', 'PerformCeremony', { ...CEREMONY, spell: 'no such spell' }],
    ['404 not-found', 'Reside', { character: 'peasant', place: 'nowhere' }],
    ['409 already-exists', 'CreateCharacter', { ...PEASANT, id: 'peasant' }],
    ['409 time-moved', 'AdvanceTime', { by: 1, from: 0 }],
    ['422 time-reversed', 'AdvanceTime', { to: 0 }],
    ['422 not-a-ceremonialist', 'PerformCeremony', { ...CEREMONY, character: 'peasant' }],
    ['422 not-in-repertoire', 'PerformCeremony', { ...CEREMONY, spell: 'bane' }],
    ['422 implements-inadequate', 'PerformCeremony', { ...CEREMONY, tradition: 'liturgical' }],
    ['422 cannot-assist', 'PerformCeremony', { ...CEREMONY, assistants: ['peasant'] }],
    ['422 not-a-pinnacle', 'ResideInPinnacle', { character: 'peasant', place: 'barrow' }],
    ['422 not-advancing', 'CancelAdvance', {}],
  ])('is refused as %s and records nothing: %s %j', async (expected, name, body) => {
    const world = await barrowWorld(served.api);
    const { position } = await world.send('AdvanceTime', { by: 1 });
    expect(await problem(world.attempt(name, body))).toBe(expected);
    expect(await world.get()).toMatchObject({ position, time: 1 });
  });

  it('is refused as 422 for too many assistants, or for a place that is no sinkhole', async () => {
    const world = await barrowWorld(served.api);
    const assistants = ['a', 'b'];
    for (const id of assistants) await world.send('CreateCharacter', { ...RA_RAMSES, id });
    await world.send('CreatePlace', { name: 'Pasture', area: 10 });
    expect(await problem(world.attempt('PerformCeremony', { ...CEREMONY, assistants }))).toBe(
      '422 too-many-assistants',
    );
    expect(await problem(world.attempt('ResideInSinkhole', { character: 'a', place: 'pasture' }))).toBe(
      '422 not-a-sinkhole',
    );
  });

  it('is refused with the acts that would clear its way, of those that the caller may send', async () => {
    const world = await barrowWorld(served.api);
    const player = await world.as('player', 'ra-ramses');
    await world.send('UpdateCharacter', {
      character: 'ra-ramses',
      implements: { chthonic: 0 },
      reason: 'Robbed',
    });
    expect((await world.attempt('PerformCeremony', CEREMONY)).body.acts).toEqual([
      {
        command: 'AcquireImplements',
        title: expect.stringMatching(/implements$/),
        body: { character: 'ra-ramses' },
      },
    ]);
    const { body } = await player.attempt('PerformCeremony', CEREMONY);
    expect([body.code, body.acts]).toEqual(['implements-inadequate', undefined]);
  });

  it('has odds that record nothing, and that its twenty faces bear out', async () => {
    const world = await served.api.createWorld();
    for (const face of range(1, 20)) await world.send('CreateCharacter', { ...BALBUS, id: `b${face}` });
    const ceremony = (face: number) => ({ character: `b${face}`, spell: 'counterspell' });
    const before = await world.get();
    const odds = await (await world.as('player', 'b1')).post('/odds/PerformCeremony', ceremony(1));
    expect(await world.get()).toEqual(before);

    const thrown = (face: number) =>
      world.send('PerformCeremony', { ...ceremony(face), rolls: { ceremony: [face] } });
    const results = (await Promise.all(range(1, 20).map(thrown))).map(({ result }) => result);
    expect(odds.needed).toBe(results[0].needed);
    for (const outcome of ['success', 'failure', 'botch']) {
      expect(odds[outcome]).toBeCloseTo(results.filter((result) => result.outcome === outcome).length / 20);
    }
  });

  it('uses the Judge’s dice, rolls the rest, and records which were given', async () => {
    const world = await barrowWorld(served.api);
    const rolls = { ceremony: [1], mishap: [1], assist: [5] };
    const { result, events } = await world.send('PerformCeremony', { ...CEREMONY, rolls });
    expect(result).toMatchObject({ outcome: 'botch', roll: 1 });
    expect(diceIn(events).slice(0, 3)).toMatchObject([
      { purpose: 'ceremony', sides: 20, face: 1, given: true },
      { purpose: 'mishap', face: 1, given: true },
      { purpose: 'mishapTable', given: false },
    ]);
  });

  it('rolls the same dice in any world of the same seed, and others by default', async () => {
    const diceOf = async (seed?: string) => {
      const world = await barrowWorld(served.api, { seed });
      return diceIn((await world.send('AdjustCorruption', corrupt('peasant', 300))).events);
    };
    expect(await diceOf('one')).toEqual(await diceOf('one'));
    expect(await diceOf('one')).not.toEqual(await diceOf('two'));
    const unseeded = await Promise.all(range(1, 5).map(() => diceOf()));
    expect(new Set(unseeded.map((dice) => JSON.stringify(dice))).size).toBeGreaterThan(1);
  });

  it('stops at the stigma threshold when twenty ceremonies race on one character', async () => {
    const world = await served.api.createWorld();
    await world.send('CreateCharacter', BALBUS);
    const failure = { character: 'balbus', spell: 'counterspell', rolls: { ceremony: [2] } };
    const answers = await Promise.all(range(1, 20).map(() => world.attempt('PerformCeremony', failure)));
    const outcomes = answers.map(({ body }) => body.code ?? body.result.outcome);
    expect(outcomes.sort()).toEqual([...Array(2).fill('failure'), ...Array(18).fill('stigmatized')]);
    expect(await world.read('/characters/balbus')).toMatchObject({ stigma: 2, stigmaThreshold: 2 });
  });
});

describe('an Idempotency-Key', () => {
  const KEY = { 'idempotency-key': 'the "same" {key}, again' };

  it.each([
    ['PerformCeremony', CEREMONY],
    ['AdvanceTime', { by: { years: 1 } }],
    ['LeavePlace', { character: 'peasant' }],
  ])('gives the first reply to %s again, at once and later, and records nothing', async (name, body) => {
    const world = await barrowWorld(served.api);
    const [first, ...others] = await Promise.all(range(1, 10).map(() => world.send(name, body, KEY)));
    expect((await world.get()).position).toBe(first.position);

    const { position } = await world.send('AdvanceTime', { by: { years: 1 } });
    const reordered = Object.fromEntries(Object.entries(body).reverse());
    for (const reply of [...others, await world.send(name, reordered, KEY)]) expect(reply).toEqual(first);
    expect((await world.get()).position).toBe(position);
  });

  it('is not for another body or command, even in a race', async () => {
    const world = await barrowWorld(served.api);
    const racing = [1, 2].map((points) => world.attempt('AdjustCorruption', corrupt('peasant', points), KEY));
    expect((await Promise.all(racing)).map(({ status }) => status).sort()).toEqual([200, 409]);

    const [body, other] = [{ character: 'ra-ramses' }, { 'idempotency-key': 'other' }];
    await world.send('PurifyStigma', body, other);
    expect(await problem(world.attempt('LeavePlace', body, other))).toBe('409 idempotency-key-reused');
  });

  it('belongs to one caller in one world', async () => {
    const [world, other] = [await barrowWorld(served.api), await barrowWorld(served.api)];
    const senders = [world, await world.as('judge'), await world.as('judge'), other];
    await Promise.all(senders.map((sender) => sender.send('AdjustCorruption', corrupt('peasant'), KEY)));
    expect(await world.read('/characters/peasant')).toMatchObject({ corruption: 3 });
    expect(await other.read('/characters/peasant')).toMatchObject({ corruption: 1 });
  });

  it('is not used up by a refusal', async () => {
    const world = await barrowWorld(served.api);
    expect(await problem(world.attempt('AdjustCorruption', corrupt('nobody'), KEY))).toBe('404 not-found');
    expect((await world.attempt('AdjustCorruption', corrupt('peasant'), KEY)).status).toBe(200);
  });

  it('is 1 to 255 characters', async () => {
    const world = await served.api.createWorld();
    const keyed = (length: number) =>
      world.attempt('AdvanceTime', { by: 1 }, { 'idempotency-key': 'k'.repeat(length) });
    expect((await Promise.all([0, 255, 256].map(keyed))).map(({ status }) => status)).toEqual([
      400, 200, 400,
    ]);
  });
});

describe('in a clocked world', () => {
  const FIVE = ['a', 'b', 'c', 'd', 'e'];

  async function fivePurifying(): Promise<{ world: World; results: any[] }> {
    const world = await served.api.createWorld({ pacing: 'clocked' });
    for (const id of FIVE) await world.send('CreateCharacter', { ...RA_RAMSES, id, stigma: 2 });
    const replies = await Promise.all(FIVE.map((character) => world.send('PurifyStigma', { character })));
    return { world, results: replies.map(({ result }) => result) };
  }

  it('five who purify together take nine hours', async () => {
    const { world, results } = await fivePurifying();
    const pending = { outcome: 'pending', activityId: expect.any(String), completesAt: 9 * HOUR };
    expect(results).toEqual(FIVE.map(() => pending));

    await world.send('AdvanceTime', { by: 9 * HOUR - 1 });
    expect((await world.read('/characters')).items).toMatchObject(
      results.map(({ activityId }) => ({
        stigma: 2,
        activity: { activityId, command: 'PurifyStigma', completesAt: 9 * HOUR },
      })),
    );
    expect(await problem(world.attempt('PerformCeremony', { ...CEREMONY, character: 'a' }))).toBe('422 busy');

    await world.send('AdvanceTime', { by: 1 });
    expect((await world.read('/characters')).items).toMatchObject(
      FIVE.map(() => ({ stigma: 0, activity: null })),
    );
  });

  it('a ceremony rolls its dice at the end, in events that carry its activityId', async () => {
    const world = await barrowWorld(served.api, { pacing: 'clocked' });
    const begun = await world.send('PerformCeremony', { ...CEREMONY, rolls: { ceremony: [20] } });
    expect(diceIn(begun.events)).toEqual([]);

    const { activityId, completesAt } = begun.result;
    const resolving = (await world.send('AdvanceTime', { by: { days: 1 } })).events.slice(0, -1);
    expect(diceIn(resolving)[0]).toMatchObject({ purpose: 'ceremony', face: 20, given: true });
    for (const event of resolving) expect(event).toMatchObject({ time: completesAt, data: { activityId } });
  });

  it('an interrupted ceremony is botched, and does not resolve again', async () => {
    const world = await barrowWorld(served.api, { pacing: 'clocked' });
    await world.send('PerformCeremony', CEREMONY);
    const { events } = await world.send('InterruptActivity', {
      character: 'ra-ramses',
      rolls: { mishap: [20] },
    });
    expect(events.map(({ data }: any) => data.outcome)).toContain('botch');
    expect((await world.send('AdvanceTime', { by: { days: 1 } })).result.eventCount).toBe(1);
  });
});

describe('an advance', () => {
  it('answers with its span, its events at their own times, and a digest', async () => {
    const world = await barrowWorld(served.api);
    const { commandId, position, time, result, events } = await world.send('AdvanceTime', {
      to: YEAR,
      from: 0,
    });
    expect([time, result]).toMatchObject([YEAR, { from: 0, to: YEAR, eventCount: events.length }]);
    expect(result.digest).toMatchObject({
      changes: { characters: { 'ra-ramses': { corruptionGained: 12 } } },
      totals: { corruptionGained: 12 },
      complete: true,
    });
    const gains = events.filter(({ type }: any) => type === 'CorruptionGained');
    expect(gains.map((gain: any) => gain.time)).toEqual(range(1, 12).map((month) => (month * YEAR) / 12));
    expect(await world.get(`/jobs/${commandId}`)).toMatchObject({
      state: 'done',
      time,
      position,
      progress: 1,
    });
  });

  it('is previewed exactly, with nothing recorded, and shows its first 1,000 events', async () => {
    const world = await barrowWorld(served.api);
    const before = await world.get();
    const century = { by: { years: 100 } };
    const preview = await world.post('/previews/AdvanceTime', century);
    expect(await world.get()).toEqual(before);

    const { result, events, position } = (await finished(world, 'AdvanceTime', century)).body;
    expect(result).toEqual(preview);
    expect(result.eventCount).toBeGreaterThan(1200);
    expect(position).toBe(before.position + result.eventCount);
    expect(events).toEqual((await world.events()).slice(before.position, before.position + 1000));
  });

  it('is previewed with the refusal that it would meet', async () => {
    const world = await served.api.createWorld();
    const preview = (body: object) => problem(world.request('POST', '/previews/AdvanceTime', { body }));
    expect(await preview({ by: 1, from: 5 })).toBe('409 time-moved');
    expect(await preview({ by: { years: 1e9 } })).toBe('400 invalid-request');
  });

  it('happens once when many send it from the same time', async () => {
    const world = await served.api.createWorld();
    const answers = await Promise.all(
      range(1, 5).map(() => world.attempt('AdvanceTime', { by: 60, from: 0 })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409]);
    expect((await world.get()).time).toBe(60);
  });

  it('reaches the end of the clock, and goes no further', async () => {
    const world = await served.api.createWorld();
    await world.send('AdvanceTime', { by: { years: 100_000 } });
    expect(await world.get()).toMatchObject({ time: 100_000 * YEAR, date: { year: 100_001 } });
    expect(await problem(world.attempt('AdvanceTime', { by: 1 }))).toBe('400 invalid-request');
  });
});

describe('a long advance', () => {
  const SPAN = { by: { years: 100 } };
  const MONTH = YEAR / 12;
  const slowDown = () => shortenChunks(() => sleep(100));

  it('becomes a job, with commands decided between its chunks', async () => {
    const world = await barrowWorld(served.api);
    const speedUp = slowDown();
    const { status, headers, body } = await world.attempt('AdvanceTime', SPAN, { 'idempotency-key': 'long' });
    const path = `/jobs/${body.job.id}`;
    expect([status, headers.get('location')]).toEqual([202, `/v1/worlds/${world.id}${path}`]);

    const early = await world.get(path);
    expect(early).toMatchObject({ state: 'running', to: 100 * YEAR, progress: early.time / (100 * YEAR) });
    const between = await world.send('AdjustCorruption', corrupt('ra-ramses', 5));
    expect(between.time).toBeGreaterThanOrEqual(Math.max(MONTH, early.time));
    expect(between.events[0].data.total).toBe(between.time / MONTH + 5);
    expect(await problem(world.attempt('AdvanceTime', { by: 1 }))).toBe('409 advance-running');
    expect(await problem(world.attempt('CancelAdvance', { job: 'another' }))).toBe('422 not-advancing');
    const metrics = (await served.api.request('GET', '/metrics')).text;
    expect(/^leyline_job_progress_ratio\{world="(.*)"\} 0\.\d+$/m.exec(metrics)?.[1]).toBe(world.id);

    speedUp();
    const reply = (await finished(world, 'AdvanceTime', SPAN, 'long')).body;
    const own = (await world.events()).filter(({ commandId }) => commandId === body.job.id);
    const end = { time: 100 * YEAR, position: own.at(-1).position };
    expect(await world.get(path)).toMatchObject({ state: 'done', eventCount: own.length, ...end });
    expect(reply).toMatchObject({ result: { digest: { totals: { corruptionGained: 1200 } } }, ...end });
    expect(reply.events).toEqual(own.slice(0, 1000));
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 1205 });
  });

  it('is cancelled at the time that it has reached, from where another can go on', async () => {
    const world = await barrowWorld(served.api);
    const speedUp = slowDown();
    const advance = finished(world, 'AdvanceTime', SPAN);
    await eventually(async () => (await world.get()).time > 0);
    const { job, to } = (await world.send('CancelAdvance')).result;
    expect((await advance).body).toMatchObject({
      commandId: job,
      time: to,
      result: { from: 0, to, cancelled: true, digest: { totals: { corruptionGained: to / MONTH } } },
    });

    speedUp();
    await world.send('AdvanceTime', { from: to, by: MONTH });
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: to / MONTH + 1 });
  });

  it.each(['refused', 'lost', 'written without an answer'])(
    'fires each timer once though every third chunk is %s, with the next already decided',
    async (fate) => {
      const world = await barrowWorld(served.api);
      const { append } = WorldLog.prototype;
      let followers = 0;
      shortenChunks(() => undefined);
      jest.spyOn(WorldLog.prototype, 'append').mockImplementation(async function (
        this: WorldLog,
        commit,
        follows,
      ) {
        if (!follows || ++followers % 3 > 0) return append.call(this, commit, follows);
        if (fate === 'refused') return append.call(this, { ...commit, expectedRevision: -1 }, follows);
        await (fate === 'lost' ? follows : append.call(this, commit, follows));
        throw new DatabaseUnavailable(new Error('A fault that this test put in'));
      });
      const { body } = await finished(world, 'AdvanceTime', { by: { years: 2 } });

      expect(followers).toBeGreaterThan(6);
      expect(body.result.digest.totals).toMatchObject({ corruptionGained: 24 });
      expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 24 });
      expect(await world.get('/history/verify')).toMatchObject({ ok: true });
    },
  );

  it('takes shorter chunks after a command, and long ones again when no more come', async () => {
    const world = await barrowWorld(served.api);
    const commands = jest.spyOn(WorldWriter.prototype, 'submit');
    let between: Promise<unknown> | undefined;
    shortenChunks(async (due) => {
      if (due !== 3 * MONTH || between) return;
      between = world.send('AdjustCorruption', corrupt('ra-ramses', 5));
      await eventually(() => expect(commands).toHaveBeenCalledTimes(2));
    });
    await finished(world, 'AdvanceTime', { by: { years: 2 } });
    await between;

    const sizes = jest.mocked(WorldLog.prototype.dueTimers).mock.calls.map(([, , limit]) => limit);
    expect(sizes.slice(0, 14)).toEqual([1000, 1000, 1000, ...range(1, 10).map(() => 400), 1000]);
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 29 });
  });

  it('that fails keeps what it had done, and frees the clock', async () => {
    const world = await barrowWorld(served.api);
    const mend = shortenChunks((due) => {
      if (due === 3 * MONTH) throw new Error('A fault that this test put in');
    });
    expect(await problem(finished(world, 'AdvanceTime', SPAN))).toBe('500 internal-error');
    const { commandId } = (await world.events()).at(-1);
    expect(await world.get(`/jobs/${commandId}`)).toMatchObject({ state: 'failed', time: 2 * MONTH });

    mend();
    await world.send('AdvanceTime', { to: YEAR });
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 12 });
  });
});
