import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { readConfig, routesOf, type RunningApp } from '@leyline/platform';
import { Counter, Gauge, Registry } from 'prom-client';
import { Api } from '../../test/api/api.fixture.js';
import { eventually } from '../../test/services/index.js';
import { startGateway } from './gateway.js';
import { SERVING_APPS } from './route-table.js';
import { answer, StandIn } from './stand-in.fixture.js';

const ORIGIN = 'https://game.example';
const WORLDS = Array.from({ length: 40 }, (_, n) => `w${n}`);

let commands: StandIn[];
let query: StandIn;
let chronicle: StandIn;
let worker: StandIn;
let gateway: RunningApp;
let api: Api;

const standIns = () => [...commands, query, chronicle, worker];

beforeEach(async () => {
  const names = ['query', 'chronicle', 'worker', 'command 0', 'command 1', 'command 2'];
  [query, chronicle, worker, ...commands] = await Promise.all(names.map((name) => StandIn.start(name)));
  gateway = await startGateway(
    readConfig({
      PORT: '0',
      LEYLINE_LOG_LEVEL: 'error',
      LEYLINE_STALL_SECONDS: '1',
      LEYLINE_CORS_ORIGINS: ORIGIN,
      LEYLINE_COMMAND_URLS: commands.map(({ url }) => url).join(','),
      LEYLINE_QUERY_URLS: query.url,
      LEYLINE_CHRONICLE_URLS: chronicle.url,
      LEYLINE_WORKER_URLS: worker.url,
    }),
  );
  api = new Api(gateway.url);
});

afterEach(async () => {
  await Promise.all([gateway, ...standIns()].map((each) => each.stop()));
});

const writerOf = async (world: string): Promise<string> => (await api.world(world).send('Reside')).by;
const standInOf = async (world: string) => {
  const name = await writerOf(world);
  return commands.find((each) => each.name === name)!;
};

/** A request whose body and connection the test controls. */
function open(method: string, path: string, headers = {}) {
  const request = httpRequest(gateway.url + path, { method, headers, agent: false });
  const response = new Promise<IncomingMessage>((resolve) => request.on('response', resolve));
  request.on('error', () => undefined).flushHeaders();
  return { request, response };
}

describe('routing', () => {
  it.each(['/health/live', '/health/ready', '/metrics', '/openapi.json'])(
    'refuses a parameter of %s, which it answers itself',
    async (path) => {
      expect((await api.request('GET', `${path}?verbose=1`)).body).toMatchObject({
        status: 400,
        errors: [{ path: 'verbose' }],
      });
    },
  );

  it('sends every route of every app to that app', async () => {
    for (const { name, modules } of SERVING_APPS) {
      for (const { method, path } of routesOf(modules)) {
        const url = `${path.replace(/:\w+/g, 'x')}?a=%2F&b`;
        const { body } = await api.request(method, url);
        expect(body).toMatchObject({ by: expect.stringContaining(name), method, url });
      }
    }
  });

  it('passes on a name in a path as it was written', async () => {
    for (const name of ['a%5Cb', 'a%2F..%2Fb', '100%25']) {
      const url = `/v1/worlds/w/spells/${name}?q=%zz`;
      expect((await api.request('GET', url)).body).toMatchObject({ url });
    }
  });

  it('passes back the length of a HEAD, and no body for a 204', async () => {
    query.handle = (_, response) => response.writeHead(200, { 'content-length': 12 }).end();
    expect((await api.request('HEAD', '/v1/worlds')).headers.get('content-length')).toBe('12');
    query.handle = (_, response) => response.writeHead(204).end();
    expect(await api.request('GET', '/v1/worlds')).toMatchObject({ status: 204, text: '' });
  });

  it('keeps each world with one command instance, and spreads the worlds', async () => {
    const first = await Promise.all(WORLDS.map(writerOf));
    expect(await Promise.all(WORLDS.map(writerOf))).toEqual(first);
    expect(new Set(first).size).toBe(3);
  });

  it('passes the body byte for byte, and the headers but for those of the connection', async () => {
    const { request, response } = open('POST', '/v1/worlds', {
      authorization: 'Bearer t',
      expect: '100-continue',
      connection: 'close, x-hop',
      'x-hop': '1',
      'x-forwarded-for': '203.0.113.9',
    });
    request.end(Buffer.from('{ "broken\xff', 'latin1'));
    const { body, headers } = JSON.parse(await text(await response));
    expect(body).toBe('{ "broken\xff');
    expect(headers).toMatchObject({ authorization: 'Bearer t', 'x-forwarded-for': '127.0.0.1' });
    expect(headers).not.toHaveProperty('x-hop');
  });

  it('passes an app’s own 503 back once, with its headers and those of CORS', async () => {
    query.handle = (_, response) =>
      response.writeHead(503, { 'retry-after': '1', 'leyline-position': '7' }).end();
    const { status, headers } = await api.request('GET', '/v1/worlds', { headers: { origin: ORIGIN } });
    expect([status, query.received.length]).toEqual([503, 1]);
    expect(Object.fromEntries(headers)).toMatchObject({
      'retry-after': '1',
      'leyline-position': '7',
      'access-control-allow-origin': ORIGIN,
    });
  });

  it('answers itself for an unknown route, and for a body that is too large', async () => {
    expect((await api.request('GET', '/v2/worlds')).body).toMatchObject({ status: 404, code: 'not-found' });
    for (const path of ['/v1/worlds', '/v1/worlds/w/roster']) {
      const { request, response } = open('POST', path, { 'content-length': 2 ** 20 + 1 });
      expect(JSON.parse(await text(await response))).toMatchObject({ status: 413, code: 'too-large' });
      request.destroy();
    }
  });

  it('documents the routes of all the apps', async () => {
    const { paths } = (await api.request('GET', '/openapi.json')).body;
    expect(Object.keys(paths)).toEqual(
      expect.arrayContaining([
        '/v1/worlds/{world}/commands/PerformCeremony',
        '/v1/worlds/{world}/characters',
        '/v1/worlds/{world}/history/events',
        '/health/ready',
      ]),
    );
    expect((await api.request('GET', '/docs')).text).toContain('swagger-ui');
  });
});

describe('failing over', () => {
  it('moves the worlds of an instance that is down, and no others', async () => {
    const before = await Promise.all(WORLDS.map(writerOf));
    await commands[0].stop();
    // A connection that was open as it stopped may break off one command.
    const after = await eventually(() => Promise.all(WORLDS.map(writerOf)));
    expect(after).not.toContain('command 0');
    expect(after.filter((_, n) => before[n] !== 'command 0')).toEqual(
      before.filter((by) => by !== 'command 0'),
    );
  });

  it('prefers an instance that is ready, and goes back when the first recovers', async () => {
    const first = await standInOf('auran');
    first.fault = 'The writer has work, and no progress for 15 s.';
    await eventually(async () => (await writerOf('auran')) !== first.name);
    first.fault = undefined;
    await eventually(async () => (await writerOf('auran')) === first.name);
  });

  it('sends a command that was broken off to another instance only if it has an idempotency key', async () => {
    const first = await standInOf('auran');
    first.handle = ({ socket }) => socket.destroy();

    const unkeyed = await api.world('auran').attempt('Reside', { a: 1 });
    expect(unkeyed.body).toMatchObject({
      status: 503,
      detail: expect.stringContaining('may have been recorded'),
    });
    expect(commands.filter((each) => each !== first).flatMap(({ received }) => received)).toHaveLength(0);

    const keyed = await api.world('auran').send('Reside', { a: 1 }, { 'idempotency-key': 'k' });
    expect(keyed).toMatchObject({ body: '{"a":1}' });
  });

  it('answers 503 for an app with no instance, and serves the others', async () => {
    await query.stop();
    const { status, headers, body } = await api.request('GET', '/v1/worlds');
    expect([status, headers.get('retry-after'), headers.get('content-type')]).toEqual([
      503,
      '1',
      expect.stringContaining('application/problem+json'),
    ]);
    expect(body).toMatchObject({ code: 'unavailable', detail: expect.stringContaining('query app') });
    expect((await api.request('GET', '/v1/rulesets')).body.by).toBe('chronicle');
  });

  it('gives up on an instance that is frozen', async () => {
    query.frozen = true;
    expect((await api.request('GET', '/v1/worlds')).body).toMatchObject({ code: 'unavailable' });
    query.frozen = false;
    await eventually(async () => (await api.request('GET', '/v1/worlds')).status === 200);
  });
});

describe('streams', () => {
  async function openFeed() {
    const arrived = chronicle.next();
    const client = open('GET', '/v1/worlds/w/history/feed');
    client.request.end();
    const { response: app } = await arrived;
    app.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    const feed = (await client.response).on('error', () => undefined);
    return { app, feed };
  }

  it('passes on a feed’s headers and each event as it comes, and the client’s leaving', async () => {
    const { app, feed } = await openFeed();
    for (const event of ['id: 1\n\n', 'id: 2\n\n']) {
      app.write(event);
      expect(String(await once(feed, 'data'))).toBe(event);
    }
    feed.destroy();
    await once(app, 'close');
  });

  it('tells the app of a client that leaves before the answer begins', async () => {
    const arrived = chronicle.next();
    const { request } = open('GET', '/v1/worlds/w/history/events');
    const { response } = await arrived;
    request.destroy();
    await once(response, 'close');
    expect(chronicle.received).toHaveLength(1);
  });

  it('does not let an answer that is cut short look whole', async () => {
    const arrived = chronicle.next();
    const exported = fetch(`${gateway.url}/v1/worlds/w/history/export`);
    const { response } = await arrived;
    response.write('{"line":1}\n');
    const body = (await exported).text();
    response.destroy();
    await expect(body).rejects.toThrow();
  });

  it('gives no status of its own to an answer that is cut short before its first byte', async () => {
    query.handle = ({ socket }) => socket.end('HTTP/1.1 200 OK\r\nContent-Length: 12\r\n\r\n');
    await expect(fetch(`${gateway.url}/v1/worlds`).then((cut) => cut.text())).rejects.toThrow();
  });

  it('finishes an answer that is under way when it stops', async () => {
    const arrived = chronicle.next();
    const exported = fetch(`${gateway.url}/v1/worlds/w/history/export`);
    const { response } = await arrived;
    response.write('first\n');
    const body = (await exported).text();
    const stopped = gateway.stop();
    await eventually(() => expect(fetch(`${gateway.url}/health/live`)).rejects.toThrow());
    response.end('last\n');
    expect(await body).toBe('first\nlast\n');
    await stopped;
  });

  it('ends its feeds when it stops', async () => {
    const { app } = await openFeed();
    await Promise.all([gateway.stop(), once(app, 'close')]);
    expect(app.writableFinished).toBe(false);
  });

  /** Whichever app has the route, and whichever of its instances is chosen. */
  const nextUpload = () => Promise.race(standIns().map((standIn) => standIn.next()));

  it.each([
    ['/v1/imports?id=w', 3 * 2 ** 20],
    ['/v1/worlds/w/roster', 1000],
  ])('passes on an upload to %s as it comes', async (path, bytes) => {
    const arrived = nextUpload();
    const client = open('POST', path);
    client.request.write('first\n');
    const { request, response } = await arrived;
    const received = text(request);
    client.request.end(Buffer.alloc(bytes, 'x'));
    expect((await received).length).toBe(6 + bytes);
    answer(response, 201, {});
    expect((await client.response).statusCode).toBe(201);
  });

  it('breaks off an upload whose client has left', async () => {
    const arrived = nextUpload();
    const client = open('POST', '/v1/imports?id=w');
    client.request.write('first\n');
    const { request } = await arrived;
    client.request.destroy();
    await expect(text(request)).rejects.toThrow('aborted');
  });

  it('passes back a refusal that comes before the upload has ended', async () => {
    for (const standIn of standIns()) standIn.handle = (_, response) => answer(response, 401, { code: 'no' });
    const { body } = await api.request('POST', '/v1/imports?id=w', { body: new Uint8Array(8 * 2 ** 20) });
    expect(body).toEqual({ code: 'no' });
  });

  it('keeps an upload whole for the next instance when one cannot be reached', async () => {
    await Promise.all([commands[0].stop(), commands[1].stop()]);
    for (const world of WORLDS.slice(0, 8)) {
      expect(await eventually(() => api.world(world).post('/roster', 'name,kind\n'))).toMatchObject({
        body: 'name,kind\n',
      });
    }
  });
});

describe('health and metrics', () => {
  const readiness = async () => (await api.request('GET', '/health/ready')).body;

  it('is ready while each app has a ready instance and every worker is ready', async () => {
    await commands[0].stop();
    commands[1].fault = 'The database does not answer.';
    expect(await readiness()).toEqual({ status: 'ready' });

    await query.stop();
    worker.fault = 'The relay has work, and no progress for 15 s.';
    await eventually(async () =>
      expect(await readiness()).toMatchObject({
        status: 503,
        detail: `The query app is not ready. It does not answer. Worker 1 is not ready. ${worker.fault}`,
      }),
    );
    expect((await api.request('GET', '/health/live')).status).toBe(200);
  });

  it('sums counters, takes the greatest of a lag, and says who did not answer', async () => {
    for (const [index, standIn] of standIns().entries()) {
      const registers = [new Registry()];
      new Counter({ name: 'commands_total', help: 'x', registers }).inc(10);
      new Gauge({ name: 'lag', help: 'x', aggregator: 'max', registers }).set(index);
      standIn.handle = async (_, response) => answer(response, 200, await registers[0].getMetricsAsJSON());
    }
    await worker.stop();
    expect((await api.request('GET', '/metrics')).text.split('\n')).toEqual(
      expect.arrayContaining([
        'commands_total 50',
        'lag 4',
        `leyline_instance_up{app="query",url="${query.url}"} 1`,
        `leyline_instance_up{app="worker",url="${worker.url}"} 0`,
      ]),
    );
  });

  it('shows no metrics to a caller whom the apps refuse, nor when none answers', async () => {
    const problem = { code: 'unauthenticated', detail: 'Send the key.' };
    for (const standIn of standIns()) standIn.handle = (_, response) => answer(response, 401, problem);
    expect((await api.request('GET', '/metrics')).body).toMatchObject({ status: 401, ...problem });
    await Promise.all(standIns().map((standIn) => standIn.stop()));
    expect((await api.request('GET', '/metrics')).status).toBe(503);
  });
});

it('does not start without the addresses of the apps, and names them', async () => {
  await expect(startGateway(readConfig({ PORT: '0', LEYLINE_QUERY_URLS: query.url }))).rejects.toThrow(
    'needs LEYLINE_CHRONICLE_URLS and LEYLINE_COMMAND_URLS',
  );
});
