import { connect } from 'node:net';
import { describe, expect, it, jest } from '@jest/globals';
import { range } from '@leyline/kernel';
import { eventually } from '../services/index.js';
import { Api, OPERATOR_KEY, type World } from './api.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import { campaign, corrupt, DAY, FAILING, Listener, RA } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_FEED_LIMIT: '120', LEYLINE_STALL_SECONDS: '2' });

const reaches = (listener: Listener, position: number) =>
  eventually(() => expect(listener.ids.at(-1)).toBe(position));
const openFeeds = (count: number) =>
  eventually(async () =>
    expect((await served.api.request('GET', '/metrics')).text).toContain(`leyline_open_feeds ${count}\n`),
  );

describe('the feed', () => {
  it('goes from the past into the present without gap or repeat, and resumes from an id', async () => {
    const world = await campaign(served.api);
    const writing = (async () => {
      for (let round = 0; round < 5; round++) await world.send('AdvanceTime', { by: { years: 10 } });
    })();
    const fromStart = await Listener.open(world, '?after=0');
    const resumed = await Listener.open(world, '?after=0', { 'last-event-id': '3' });
    await writing;
    const fromNow = await Listener.open(world);
    const { position, events } = await corrupt(world, 1, 'balbus');
    for (const listener of [fromStart, resumed, fromNow])
      await reaches(listener, position).then(() => listener.close());
    expect(fromStart.events).toEqual(await world.events());
    expect(resumed.ids).toEqual(range(4, position));
    expect(fromNow.events).toEqual(events);
  });

  it('says first where it starts, so that one which drops before any event loses none', async () => {
    const world = await campaign(served.api);
    const { position } = await world.post('/history/feed/tickets');
    const dropped = await Listener.open(world, '?type=CorruptionGained');
    await eventually(() => expect(dropped.text).toBe(`id: ${position}\n\n`));
    await dropped.close();
    const missed = await corrupt(world, 1);
    const resumed = await Listener.open(world, '?type=CorruptionGained', { 'last-event-id': `${position}` });
    await eventually(() => expect(resumed.events).toEqual(missed.events));
    await resumed.close();
  });

  it('moves its id past what the filter leaves out, while it has nothing to tell', async () => {
    const world = await campaign(served.api);
    const quiet = await Listener.open(world, '?type=PlaceCreated');
    const { now } = Date;
    const later = jest.spyOn(Date, 'now').mockImplementation(() => now() + 10_000);
    try {
      const { position } = await corrupt(world, 1);
      await eventually(() => expect(quiet.text).toContain(`id: ${position}\n\n`));
    } finally {
      later.mockRestore();
      await quiet.close();
    }
  });

  it('filters, tells, and shows each caller what the log would', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const player = await world.as('player', 'balbus');
    const own = await Listener.open(player, '?after=0');
    const filtered = await Listener.open(
      world,
      '?after=0&stream=character/balbus&type=CorruptionGained&sentences=true',
    );
    await corrupt(world, 2);
    const { position } = await corrupt(world, 1, 'balbus');
    for (const listener of [own, filtered]) await reaches(listener, position).then(() => listener.close());
    expect(own.events).toEqual(await player.events());
    expect(own.text).not.toMatch(/barrow|choking/i);
    expect(filtered.events).toMatchObject([
      { position, sentence: expect.stringMatching(/^Balbus .* corruption/) },
    ]);
  });

  it('opens by a ticket with the rights of its token, and ends when that is revoked', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const player = await world.as('player', 'ra-ramses');
    const browser = new Api(served.api.url, null).world(world.id);
    const tickets = [
      await player.post('/history/feed/tickets'),
      await world.post('/history/feed/tickets', undefined, { 'leyline-act-as': player.tokenId! }),
    ].map(({ ticket }) => ticket);
    const listeners = await Promise.all(
      tickets.map((ticket) => Listener.open(browser, `?after=0&ticket=${ticket}`)),
    );
    const { position } = await corrupt(world, 1);
    for (const listener of listeners) await reaches(listener, position);

    const acting = await served.api.request('GET', '/v1/caller', {
      headers: { 'leyline-act-as': player.tokenId! },
    });
    expect(acting.body).toMatchObject({ role: 'player', characters: ['ra-ramses'], world: world.id });

    const [ticket] = tickets;
    const status = async (who: World, path: string) => (await who.request('GET', path)).status;
    expect(await status(browser, `/history/events?ticket=${ticket}`)).toBe(401);
    expect(await status(browser, `/history/feed?ticket=${ticket.replace(player.tokenId, 'operator')}`)).toBe(
      401,
    );
    expect(
      await status(browser.api.world((await campaign(served.api)).id), `/history/feed?ticket=${ticket}`),
    ).toBe(401);

    await world.request('DELETE', `/tokens/${player.tokenId}`);
    await corrupt(world, 1);
    for (const listener of listeners) {
      await listener.ended;
      expect(listener.ids.at(-1)).toBe(position);
      expect(listener.text).not.toMatch(/barrow/i);
    }
    expect(await status(browser, `/history/feed?ticket=${ticket}`)).toBe(401);
  });

  it('serves many listeners up to its limits, and frees their places', async () => {
    const world = await campaign(served.api);
    const spectator = await world.as('spectator');
    const open = (who: World, count: number) => Promise.all(range(1, count).map(() => Listener.open(who)));
    const listeners = await open(spectator, 100);
    await expect(open(spectator, 1)).rejects.toThrow(/429.*A token may/);
    listeners.push(...(await open(world, 20)));
    await expect(open(world, 1)).rejects.toThrow(/429.*This server/);
    const { position } = await world.send('AdvanceTime', { by: 1 });
    for (const listener of listeners) await reaches(listener, position).then(() => listener.close());
    await openFeeds(0);
  });

  it('drops a listener that stops reading, and serves the others', async () => {
    const world = await campaign(served.api);
    const { hostname, port } = new URL(served.api.url);
    const stalled = connect(Number(port), hostname)
      .pause()
      .on('error', () => undefined);
    stalled.write(
      `GET /v1/worlds/${world.id}/history/feed HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer ${OPERATOR_KEY}\r\n\r\n`,
    );
    const keen = await Listener.open(world);
    await openFeeds(2);
    // Enough to fill the socket's buffers at both ends.
    const reason = '🜏'.repeat(2000);
    for (let round = 0; round < 8; round++) {
      await Promise.all(range(1, 200).map(() => world.send('UpdateCharacter', { ...RA, reason })));
    }
    await openFeeds(1);
    await reaches(keen, (await world.get()).position);
    await keen.close();
    stalled.destroy();
  });

  it.each(['?after=99', '?after=x', '?nonsense=1'])('refuses %s', async (query) => {
    expect((await (await campaign(served.api)).request('GET', `/history/feed${query}`)).status).toBe(400);
  });
});

describe('the clock', () => {
  it('follows real time at its rate, resolves what falls due, and stands still when paused', async () => {
    const world = await campaign(served.api, { pacing: 'clocked' });
    await world.send('PerformCeremony', FAILING);
    const set = await world.send('SetClock', { rate: 30 * DAY, tick: 3600 });
    await eventually(async () =>
      expect((await world.read('/characters/ra-ramses')).corruption).toBeGreaterThan(1),
    );
    const paused = await world.send('SetClock', { paused: true });
    expect(await world.read('/characters/ra-ramses')).toMatchObject({ stigma: 1, activity: null });
    expect((await world.get('/clock')).clock).toEqual({ mode: 'paused' });

    const last = (await world.events()).findLast(({ type }) => type === 'TimeAdvanced');
    expect(last.time).toBe(
      Math.round(((last.data.keptUntil - set.events[0].data.keptUntil) * 30 * DAY) / 1000),
    );
    const late = {
      from: paused.time,
      to: paused.time + 5,
      keeps: { from: last.data.keptUntil, to: Date.now() },
    };
    expect((await world.attempt('AdvanceTime', late)).body.code).toBe('time-moved');
  });

  it('advances by a span on a schedule, and not in a fork', async () => {
    const world = await campaign(served.api);
    await world.send('SetClock', { schedule: { cron: '* * * * * *', by: { seasons: 1 } } });
    await eventually(async () => expect((await world.get()).time).toBeGreaterThan(0));
    const fork = served.api.world((await world.post('/forks', { id: `${world.id}-fork` })).id);
    expect((await world.send('SetClock', { rate: 0 })).time % (90 * DAY)).toBe(0);
    expect((await fork.get('/clock')).clock).toEqual({ mode: 'paused' });
  });

  it('runs on in one world while the advance of another is held up', async () => {
    const [slow, other] = [await campaign(served.api), await served.api.createWorld()];
    let release: (() => void) | undefined;
    const restore = shortenChunks((due) => due === 30 * DAY && new Promise<void>((end) => (release = end)));
    try {
      await slow.send('SetClock', { rate: 30 * DAY, tick: 1 });
      await eventually(() => expect(release).toBeDefined());
      await other.send('SetClock', { rate: 100, tick: 1 });
      await eventually(async () => expect((await other.get()).time).toBeGreaterThan(0));
    } finally {
      restore();
      release?.();
    }
    for (const world of [slow, other]) await world.send('SetClock', { paused: true });
  });

  it('lets only one of two timekeepers settle the same real time', async () => {
    const world = await campaign(served.api);
    const { events } = await world.send('SetClock', { schedule: { cron: '0 0 29 2 *', by: 60 } });
    const { keptUntil } = events[0].data;
    const advance = () =>
      world.attempt('AdvanceTime', { by: 60, keeps: { from: keptUntil, to: keptUntil + 1 } });
    expect((await Promise.all([advance(), advance()])).map(({ status }) => status).sort()).toEqual([
      200, 409,
    ]);
    expect((await world.get()).time).toBe(60);
  });

  it.each([
    [{}, ''],
    [{ rate: 1, paused: true }, ''],
    [{ rate: -1 }, 'rate'],
    [{ schedule: { cron: 'on Sundays', by: 1 } }, 'schedule.cron'],
    [{ schedule: { cron: '0 0 31 2 *', by: 1 } }, 'schedule.cron'],
    [{ schedule: { cron: '@weekly', timezone: 'Auran', by: 1 } }, 'schedule.timezone'],
    [{ schedule: { cron: '@weekly', by: 0 } }, 'schedule.by'],
    [{ schedule: { cron: '@weekly', by: 1 }, catchUp: { years: 1 } }, 'catchUp'],
  ])('refuses %j', async (body, path) => {
    expect((await (await served.api.createWorld()).attempt('SetClock', body)).body.errors).toMatchObject([
      { path },
    ]);
  });
});
