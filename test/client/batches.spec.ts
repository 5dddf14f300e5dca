import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { isRefusal, Refusal, Unreachable, type Connection, type Eldritch } from '@leyline/client';
import { range } from '@leyline/kernel';
import { servedForAll } from '../api/serve.fixture.js';
import { eventually } from '../services/index.js';
import { overBadNetwork, replyLost, requestLost, turnedAway, type Mishap } from './network.fixture.js';

const served = servedForAll();

const points = (count: number, character = 'ana') => ({ character, points: count, reason: 'A test' });
const adjust = (count: number, character?: string) =>
  ({ command: 'AdjustCorruption', body: points(count, character) }) as const;

async function table(connection?: Partial<Connection>) {
  const { leyline, mishaps, requests } = overBadNetwork(served.api.url, connection);
  const { id } = await leyline.createWorld({ name: 'Table', ruleset: 'eldritch' });
  const world = leyline.world<Eldritch>(id);
  await world.send('CreateCharacter', { name: 'Ana', kind: 'none', level: 1, alignment: 'neutral' });
  requests.length = 0;
  return {
    leyline,
    world,
    mishaps,
    routes: () => requests.map(({ url }) => url.pathname.split('/').at(-1)),
    corruption: async () => (await world.get('characters', 'ana')).corruption,
  };
}

/** Replaces the items of a reply, from one on, although the server has decided them. */
function answering(from: number, replace: (item: any, index: number) => object): Mishap {
  return async (pass) => {
    const { position, items } = (await (await pass()).json()) as any;
    return Response.json({ position, items: [...items.slice(0, from), ...items.slice(from).map(replace)] });
  };
}

const UNAVAILABLE = { status: 503, code: 'unavailable', detail: 'Not now.' };

describe('commands that are sent at the same time', () => {
  it('share a request, from any handle, and each has the answer that it would have alone', async () => {
    const { leyline, world, routes, corruption } = await table();
    const calls = () => [
      () => world.attempt('AdjustCorruption', points(1), { idempotencyKey: 'a' }),
      () => world.attempt('AdjustCorruption', points(2), { idempotencyKey: 'a' }),
      () => leyline.world(world.id).attempt('AdjustCorruption', { points: 'many' }, { idempotencyKey: 'b' }),
      () => world.attempt('AdjustCorruption', points(4), { idempotencyKey: 'c' }),
    ];
    const together = await Promise.all(calls().map((call) => call()));
    expect([routes(), world.position]).toEqual([['batches'], (together[3] as any).position]);
    const alone = [];
    for (const call of calls()) alone.push(await call());

    expect(routes().slice(1)).toEqual(Array(4).fill('AdjustCorruption'));
    expect(together.map((each) => ({ ...each }))).toEqual(alone.map((each) => ({ ...each })));
    expect(together.map((each) => isRefusal(each) && each.status)).toEqual([false, 409, 400, false]);
    expect(await corruption()).toBe(5);
  });

  it('are split to fit the limits, each with its body as it was when it was sent', async () => {
    const { world, routes } = await table();
    const body = { character: 'nobody', points: 1, reason: '' };
    const refusals = await Promise.all(
      range(1, 1200).map((number) => {
        Object.assign(body, { character: `c${number}`, reason: number > 1000 ? '€'.repeat(2000) : 'A test' });
        return world.attempt('AdjustCorruption', body);
      }),
    );
    expect(refusals.filter((each: any, index) => !each.detail.includes(`"c${index + 1}"`))).toEqual([]);
    expect(routes()).toEqual(['batches', 'batches', 'batches']);
  });

  it('are decided in the order of the calls, though they take several requests', async () => {
    const { world, mishaps, routes } = await table();
    mishaps.push((pass) => sleep(200).then(pass));
    const replies = await Promise.all(
      range(1, 1002).map((number) => world.send('AdjustCorruption', points(number % 2 === 1 ? 1 : -1))),
    );
    const positions = replies.map(({ position }) => position);
    expect([positions, routes()]).toEqual([positions.toSorted((a, b) => a - b), ['batches', 'batches']]);
  });

  it('go alone if they may be long, have other rights, or gathering is off', async () => {
    const { world, routes } = await table();
    const { id } = await world.tokens.issue({ role: 'spectator', name: 'Onlooker' });
    const [, , refusal] = await Promise.all([
      world.send('AdvanceTime', { by: 1 }),
      world.send('AdjustCorruption', points(1)),
      world.actingAs(id).attempt('AdjustCorruption', points(1)),
    ]);
    expect([routes().includes('batches'), refusal]).toMatchObject([false, { code: 'forbidden' }]);

    const off = await table({ gather: false });
    await Promise.all([1, 2].map((count) => off.world.send('AdjustCorruption', points(count))));
    expect(off.routes()).toEqual(['AdjustCorruption', 'AdjustCorruption']);
  });

  it.each([
    ['a lost reply', replyLost],
    ['an outage that met only some', answering(1, () => UNAVAILABLE)],
    ['a server that takes no batches', turnedAway(404, 'not-found')],
  ])('are each recorded once after %s', async (_, mishap) => {
    const { world, mishaps, corruption } = await table();
    mishaps.push(mishap);
    await Promise.all([1, 2, 4].map((count) => world.send('AdjustCorruption', points(count))));
    expect([mishaps, await corruption()]).toEqual([[], 7]);
  });

  it('each hand over their own key when the tries run out', async () => {
    const { world, mishaps } = await table({ retries: 0 });
    mishaps.push(requestLost);
    const errors = await Promise.all(
      ['a', 'b'].map((idempotencyKey) =>
        world.send('AdjustCorruption', points(1), { idempotencyKey }).catch((error) => error),
      ),
    );
    expect(errors.map((error) => error instanceof Unreachable && error.idempotencyKey)).toEqual(['a', 'b']);
  });

  it('are aborted one by one, and not held up by requests that hang', async () => {
    const { world, mishaps, routes, corruption } = await table();
    const releases: (() => void)[] = [];
    const held: Mishap = (pass) => new Promise<void>((resolve) => releases.push(resolve)).then(pass);
    const send = (count: number, signal?: AbortSignal) =>
      world.send('AdjustCorruption', points(count), { signal }).then(
        () => 'sent',
        (reason) => reason,
      );
    const [early, late] = [new AbortController(), new AbortController()];
    mishaps.push(held, held);

    const [unsent, left, kept] = [send(1, early.signal), send(2, late.signal), send(4)];
    early.abort('early');
    await eventually(() => releases.length === 1);
    const second = send(8);
    await eventually(() => releases.length === 2);
    late.abort('late');
    expect(await Promise.all([unsent, left, send(16), send(32)])).toEqual(['early', 'late', 'sent', 'sent']);
    for (const release of releases) release();
    expect(await Promise.all([kept, second])).toEqual(['sent', 'sent']);
    expect([routes(), await corruption()]).toEqual([['batches', 'AdjustCorruption', 'batches'], 62]);
  });
});

describe('a batch', () => {
  it('gives each command’s typed reply or refusal, once, though its reply is lost', async () => {
    const { world, mishaps, corruption } = await table();
    mishaps.push(replyLost);
    const [place, refused] = await world.batch([
      { command: 'CreatePlace', body: { name: 'Pasture', area: 10 } },
      adjust(1, 'nobody'),
      adjust(2),
    ]);
    expect(!isRefusal(place) && [place.result.id, place.events[0].type]).toEqual(['pasture', 'PlaceCreated']);
    expect([isRefusal(refused, 'not-found'), await corruption()]).toEqual([true, 2]);
    // @ts-expect-error The body is another command's.
    expect(await world.batch([{ command: 'CreatePlace', body: points(1) }])).toMatchObject([{ status: 400 }]);
  });

  it('asks by itself for a command whose events the reply had no room for, as a gathering does', async () => {
    const { world, mishaps, routes, corruption } = await table();
    const shortened = answering(1, ({ events, ...item }) => item);
    mishaps.push(shortened);
    const batched = await world.batch([adjust(1), adjust(2)]);
    mishaps.push(shortened);
    const gathered = await Promise.all([3, 3].map((count) => world.send('AdjustCorruption', points(count))));
    expect([...batched, ...gathered].map((reply: any) => reply.events[0].data.change)).toEqual([1, 2, 3, 3]);
    expect(routes()).toEqual(['batches', 'AdjustCorruption', 'batches', 'AdjustCorruption']);
    mishaps.push(shortened, turnedAway(401, 'unauthenticated'));
    expect(await world.batch([adjust(1), adjust(2)])).toMatchObject([
      { result: {} },
      { result: {}, events: [] },
    ]);
    expect(await corruption()).toBe(12);
  });

  it('throws the refusal of an atomic one, with its index', async () => {
    const { world, corruption } = await table();
    const error = await world
      .batch([adjust(1), adjust(1, 'nobody')], { atomic: true })
      .catch((thrown) => thrown);
    expect([error instanceof Refusal, error.index, await corruption()]).toEqual([true, 1, 0]);
  });

  it.each([
    ['an outage', answering(1, () => UNAVAILABLE), ['batches', 'batches']],
    [
      'a job',
      answering(1, ({ commandId: id }, index) =>
        index === 0 ? { status: 202, job: { id, state: 'running' } } : { status: 409, code: 'not-reached' },
      ),
      ['batches', 'AdvanceTime', 'batches'],
    ],
  ])('goes on from where %s has stopped it', async (_, mishap, expected) => {
    const { world, mishaps, routes, corruption } = await table();
    mishaps.push(mishap);
    const results = await world.batch([adjust(1), { command: 'AdvanceTime', body: { by: 60 } }, adjust(2)]);
    expect([results, routes()]).toMatchObject([[{ time: 0 }, { time: 60 }, { time: 60 }], expected]);
    expect(await corruption()).toBe(3);
  });

  it('can be finished with the key that it hands over when the tries run out', async () => {
    const { world, mishaps, corruption } = await table({ retries: 0 });
    const commands = [adjust(1), adjust(2)];
    mishaps.push(
      replyLost,
      answering(1, () => UNAVAILABLE),
      turnedAway(503, 'unavailable'),
    );
    const { idempotencyKey } = await world.batch(commands).catch((error) => error);
    expect(await world.batch(commands, { idempotencyKey })).toMatchObject([{ time: 0 }, UNAVAILABLE]);
    expect(await world.batch(commands, { idempotencyKey })).toMatchObject([{ time: 0 }, { time: 0 }]);
    expect(await corruption()).toBe(3);
  });
});
